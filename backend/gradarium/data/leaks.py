"""Finding a column that gives the target away, as one recorded after the fact would."""

import numpy as np
from sklearn.metrics import r2_score, recall_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gradarium.data.arrays import Floats
from gradarium.data.prepare import Cells

_FEWEST_ROWS, _MOST_ROWS, _MOST_COLUMNS = 30, 2000, 60
_NEARLY_PERFECT = 0.97
_ROWS_TO_JUDGE_A_CLASS = 5


def giveaway_columns(train: Cells, y: Floats, classes: int) -> list[str]:
    """Those from which alone a small tree, fitted on half of the rows, predicts the other half."""
    values, y = train.values[:_MOST_ROWS], y[:_MOST_ROWS]
    if len(y) < _FEWEST_ROWS:
        return []
    values = values.clip(-1e30, 1e30)  # The trees work in float32.
    # Alternate rows, in order of target, so that both halves have every class and extreme.
    order = np.argsort(y, kind="stable")
    fitted, scored = order[::2], order[1::2]
    judged = [label for label in range(classes) if (y == label).sum() >= _ROWS_TO_JUDGE_A_CLASS]

    def score(column: int) -> float:
        kind = DecisionTreeClassifier if classes else DecisionTreeRegressor
        tree = kind(max_leaf_nodes=max(64, 2 * classes), random_state=0)
        predicted = tree.fit(values[fitted, column, None], y[fitted]).predict(
            values[scored, column, None]
        )
        if not classes:
            return float(r2_score(y[scored], predicted))
        return float(recall_score(y[scored], predicted, labels=judged, average="macro"))

    if classes and len(judged) < 2:
        return []
    names = list(train.kinds)
    likeliest = np.argsort(-_association(values, y), kind="stable")[:_MOST_COLUMNS]
    return [names[column] for column in sorted(likeliest) if score(column) >= _NEARLY_PERFECT]


def _association(values: Floats, y: Floats) -> Floats:
    """A quick screen for wide tables: sorted by a telling column, the target changes little
    from one row to the next."""
    return np.asarray(-np.abs(np.diff(y[np.argsort(values, axis=0)], axis=0)).mean(axis=0))
