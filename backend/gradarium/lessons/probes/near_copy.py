"""What L1 keeps when a column that causes nothing is almost the same as one that does."""

from typing import Any

import numpy as np
from sklearn.linear_model import LassoLars

from gradarium.spec.experiment import Experiment
from gradarium.training.preparing import prepare


def measure(experiment: Experiment, data_sets: int, blur: float) -> dict[str, Any]:
    """For a linear regression whose first column is a cause. Its copy is that column plus noise
    of standard deviation `blur`, and is made after the targets."""
    # Descent would take very long to choose between near copies; least angle regression is exact.
    # scikit-learn halves the squared error, so its penalty is half of ours.
    lasso = LassoLars(alpha=experiment.training.l1 / 2)
    rng = np.random.default_rng(experiment.seed)
    alone, cause, copy = [], [], []
    for seed in rng.integers(2**32, size=data_sets).tolist():
        rows = prepare(experiment.with_settings({"seed": seed})).dataset.train
        x, y = rows.x.astype(float), rows.y.astype(float)
        near_copy = x[:, 0] + blur * rng.standard_normal(len(x))
        alone.append(lasso.fit(x, y).coef_[0])
        weights = lasso.fit(np.column_stack([x, near_copy]), y).coef_
        cause.append(weights[0])
        copy.append(weights[-1])
    return {"alone": alone, "cause": cause, "copy": copy}
