"""Finding training rows that are better left out. Each function flags the rows to drop."""

import warnings

import numpy as np

from gradarium.data.arrays import Flags, Floats, Integers
from gradarium.data.prepare import Cells

_NEIGHBOURS = 7
_ABSURD = 10


def duplicates(cells: Cells, y: Floats) -> Flags:
    """All but the first of each set of rows that agree in every input and in the target."""
    rows = np.nan_to_num(np.column_stack([cells.values, y]), nan=np.inf)
    repeats = np.ones(len(y), dtype=bool)
    repeats[np.unique(rows, axis=0, return_index=True)[1]] = False
    return repeats


def invalid(cells: Cells) -> Flags:
    """Rows with a gap, or with a number that lies outside the middle 80% of its column by ten
    times the width of that middle."""
    is_gap = np.isnan(cells.values)
    # A column that is mostly gaps says nothing about any one row, and would leave few of them.
    has_gap = is_gap[:, is_gap.mean(axis=0) < 0.5].any(axis=1)
    numbers = np.delete(cells.values, list(cells.labels), axis=1)
    with warnings.catch_warnings(action="ignore"):  # A column may be empty.
        low, high = np.nanquantile(numbers, [0.1, 0.9], axis=0).reshape(2, -1)
    reach = np.where(high > low, _ABSURD * (high - low), np.inf)
    return np.asarray(has_gap | ((numbers < low - reach) | (numbers > high + reach)).any(axis=1))


def suspect_labels(x: Floats, y: Floats, most_compared: int | None = None) -> Flags:
    """Edited nearest neighbours: rows whose class is not the commonest among their neighbours.
    Comparing all pairs takes rows² steps. Within blocks of like rows, it takes rows × a block."""
    suspect = np.zeros(len(y), dtype=bool)
    for block in _blocks_of_like_rows(x, np.arange(len(y)), most_compared or len(y)):
        suspect[block] = _outvoted(x[block], y[block])
    return suspect


def _blocks_of_like_rows(x: Floats, rows: Integers, most: int) -> list[Integers]:
    """Halves the rows again and again, across the direction in which they vary most."""
    if len(rows) <= most:
        return [rows]
    from sklearn.decomposition import PCA  # Slow to import; seldom used.

    along = PCA(1, svd_solver="randomized", random_state=0).fit(x[rows[:: len(rows) // 1000 + 1]])
    halves = np.array_split(rows[np.argsort(x[rows] @ along.components_[0], kind="stable")], 2)
    return [block for half in halves for block in _blocks_of_like_rows(x, np.sort(half), most)]


def _outvoted(x: Floats, y: Floats) -> Flags:
    from imblearn.under_sampling import EditedNearestNeighbours  # Slow to import; seldom used.

    if len(y) <= _NEIGHBOURS or np.ptp(y) == 0:
        return np.zeros(len(y), dtype=bool)
    editor = EditedNearestNeighbours(
        sampling_strategy="all", n_neighbors=_NEIGHBOURS, kind_sel="mode"
    )
    editor.fit_resample(x, y.astype(int))
    return ~np.isin(np.arange(len(y)), editor.sample_indices_)
