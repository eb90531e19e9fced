"""One L1 problem solved three ways: by proximal steps, by subgradient steps, and by Lasso."""

from typing import Any

from sklearn.linear_model import Lasso

from gradarium.lessons.probes._training import trained
from gradarium.spec.experiment import Experiment


def measure(experiment: Experiment) -> dict[str, Any]:
    """The weights that each way ends with, for a linear regression."""
    strength = experiment.training.l1
    proximal = trained(experiment)

    stack = trained(experiment.with_settings({"training.l1": 0.0, "training.steps": 0})).stack
    for _ in range(experiment.training.steps):
        stack.find_gradients()
        stack.gradients.all_weights.add_(stack.parameters.all_weights.sign(), alpha=strength)
        stack.train(1)  # It uses the gradients that it finds already there.

    rows = proximal.datasets[0].train
    # scikit-learn halves the squared error, so its penalty is half of ours.
    lasso = Lasso(alpha=strength / 2, tol=1e-10).fit(rows.x.astype(float), rows.y.astype(float))
    return {
        "proximal": proximal.stack.parameters.all_weights,
        "subgradient": stack.parameters.all_weights,
        "lasso": lasso.coef_,
    }
