"""Finding what makes a score flatter: a column that gives the target away, as one recorded after
the fact would, and rows in time order whose neighbours do."""

import numpy as np
from sklearn.metrics import r2_score, recall_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gradarium.data.arrays import Floats
from gradarium.data.prepare import Cells

_FEWEST_ROWS, _MOST_ROWS, _MOST_COLUMNS = 30, 2000, 60
_NEARLY_PERFECT = 0.97
_ROWS_TO_JUDGE_A_CLASS = 5
_FEWEST_DATES = 10
_ALIKE = 0.5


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


def time_order_column(cells: Cells, y: Floats, classes: int) -> str | None:
    """The column of dates by which these rows are in order, if neighbours have like targets.
    A random split then validates on rows whose neighbours were learned from."""
    for (name, kind), days in zip(cells.kinds.items(), cells.values.T, strict=True):
        if kind == "date" and len(y) >= _FEWEST_ROWS:
            steps = np.diff(days)  # A gap makes both of these false.
            is_in_order = (steps >= 0).all() or (steps <= 0).all()
            has_dates = is_in_order and np.count_nonzero(steps) >= _FEWEST_DATES
            if has_dates and _likeness_of_neighbours(days, y, classes) > _ALIKE:
                return name
    return None


def _likeness_of_neighbours(days: Floats, y: Floats, classes: int) -> float:
    """1 if each row's target is its neighbour's, and 0 if they agree only by chance."""
    if classes:
        by_chance = np.sum((np.bincount(y.astype(int)) / len(y)) ** 2)
        return float((np.mean(y[1:] == y[:-1]) - by_chance) / (1 - by_chance))
    # A steady trend is no leak: it would be learned from any of the rows.
    rest = y - np.polynomial.Polynomial.fit(days, y, deg=1)(days)
    if rest.var() < 0.001 * y.var():
        return 0.0
    return float(rest[1:] @ rest[:-1] / (rest @ rest))


def _association(values: Floats, y: Floats) -> Floats:
    """A quick screen for wide tables: sorted by a telling column, the target changes little
    from one row to the next."""
    return np.asarray(-np.abs(np.diff(y[np.argsort(values, axis=0)], axis=0)).mean(axis=0))
