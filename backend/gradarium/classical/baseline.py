"""A plain linear model on a table's training rows: the score that any other has to beat."""

import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from gradarium.classical.fitting import linear_model_of
from gradarium.classical.models import LinearModel
from gradarium.data.prepare import Scale
from gradarium.data.rows import Dataset, even_weights

# Rows × inputs × outputs. It is fitted before the first frame, which should not wait for it.
_MOST_WORK, _FEWEST_ROWS = 2_000_000, 1000


def linear_baseline(dataset: Dataset) -> LinearModel | None:
    """scikit-learn's logistic or ridge regression, untuned. None if there is only one class."""
    data, classes = dataset.data, len(dataset.class_names)
    # It stops by itself, so it needs no rows held out for that.
    rows = dataset.train + dataset.holdout if dataset.holdout else dataset.train
    rows = rows[: max(_FEWEST_ROWS, _MOST_WORK // (rows.x.shape[1] * data.output_width))]
    if classes and np.ptp(rows.y) == 0:
        return None
    x = rows.x.astype(float)
    scale = Scale() if data.standardize else Scale.standardizing(x)
    # Beside a model that learns from evened-out classes, so does this one.
    is_evened = data.balance not in (None, "none", "threshold") and classes
    weights = even_weights(rows.y) if is_evened else None
    with warnings.catch_warnings(action="ignore"):  # It need not converge to the last digit.
        estimator = LogisticRegression(max_iter=200) if classes else Ridge()
        estimator.fit(scale.apply(x), rows.y, sample_weight=weights)
    if classes:
        fitted = linear_model_of(estimator, classes)
    else:
        fitted = LinearModel(estimator.coef_[None], np.array([estimator.intercept_]))
    # w · (x − mean) / spread + b, as weights on x itself.
    weight = fitted.weight / scale.spread
    return LinearModel(weight, fitted.bias - (weight * scale.mean).sum(axis=1))
