"""A quick look at a table's training rows: does a straight line leave anything to be found?"""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import cross_val_predict

from gradarium.data.rows import Rows

FEWEST_ROWS = 20


@dataclass(frozen=True)
class Findings:
    gain: float = -1.0
    """The share of a linear model's squared error that goes when it is averaged with a forest."""
    unexplained: float = 1.0
    """The least squared error of the two, as a share of the target's variance."""


def probe(rows: Rows, classes: int) -> Findings:
    """Each row is predicted by models that were not fitted on it."""
    if len(rows) < FEWEST_ROWS or np.ptp(rows.y) == 0:
        return Findings()
    truth = rows.y[:, None] == np.unique(rows.y) if classes else rows.y[:, None]
    # Dealing out rows that are in order of target leaves every fold with two classes, if it can.
    order = np.argsort(rows.y, kind="stable")
    folds = [(np.delete(order, slice(n, None, 4)), order[n::4]) for n in range(4)]
    if classes and any(np.ptp(rows.y[fitted]) == 0 for fitted, _ in folds):
        return Findings()
    forest = ExtraTreesRegressor(
        40, min_samples_leaf=2, max_features=0.5, bootstrap=True, oob_score=True, random_state=0
    )
    with warnings.catch_warnings(action="ignore"):  # Of classes that a fold lacks, and the like.
        by_line = cross_val_predict(
            LogisticRegression() if classes else Ridge(),
            rows.x,
            rows.y,
            cv=folds,
            method="predict_proba" if classes else "predict",
        ).reshape(truth.shape)
        by_forest = forest.fit(rows.x, truth).oob_prediction_.reshape(truth.shape)
    of_line, of_forest, of_both = (
        float(np.mean((each - truth) ** 2) / truth.var(axis=0).mean())
        for each in (by_line, by_forest, (by_line + by_forest) / 2)
    )
    return Findings(1 - of_both / of_line, min(of_line, of_forest))
