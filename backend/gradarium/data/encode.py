"""Choosing how to turn a table's columns into numbers, from its training rows."""

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.data.messages import column_notes, data_error
from gradarium.data.prepare import Cells, Encoding
from gradarium.spec.preparing import DataNote

MOST_CATEGORIES = 50


def plain_encoding(cells: Cells) -> Encoding:
    """For built-in data, which is all numbers and has no gaps."""
    means = cells.values.mean(axis=0).tolist()
    return Encoding(cells.kinds, list(range(len(means))), means, [], {})


def fit_encoding(train: Cells) -> Encoding:
    is_gap = np.isnan(train.values)
    varies = np.fmin.reduce(train.values) < np.fmax.reduce(train.values)
    has_some_gaps = np.asarray(is_gap.any(axis=0) & ~is_gap.all(axis=0))
    useful = np.flatnonzero(varies | has_some_gaps).tolist()
    if not useful:
        raise data_error("no_usable_column", "data.columns")
    numeric = [column for column in useful if column not in train.labels]
    return Encoding(
        kinds=train.kinds,
        numeric=numeric,
        fills=[float(np.nanmedian(train.values[:, column])) for column in numeric],
        flagged=[column for column in numeric if has_some_gaps[column]],
        categories={
            column: _commonest(train.values[:, column], train.labels[column])
            for column in useful
            if column in train.labels
        },
    )


def _commonest(codes: Floats, labels: list[str]) -> list[str | None]:
    named: list[str | None] = [*labels, None]
    counts = np.bincount(np.nan_to_num(codes, nan=len(labels)).astype(int))
    commonest = np.argsort(-counts, kind="stable")[:MOST_CATEGORIES]
    return [named[code] for code in sorted(commonest) if counts[code]]


def encoding_notes(encoding: Encoding, train: Cells, validation: Cells) -> list[DataNote]:
    names = list(encoding.kinds)
    used = encoding.needed()
    has_gaps = np.isnan(train.values.sum(axis=0) + validation.values.sum(axis=0))

    def codes(cells: Cells, column: int) -> set[float]:
        return set(np.unique(np.nan_to_num(cells.values[:, column], nan=-1)).tolist())

    trained = {column: codes(train, column) for column in encoding.categories}
    rare = [names[column] for column in trained if len(trained[column]) > MOST_CATEGORIES]
    return column_notes(
        {
            "constant_left_out": [name for name in names if name not in used],
            "gaps_filled": [names[column] for column in encoding.numeric if has_gaps[column]],
            "dates_as_numbers": [
                names[column] for column in encoding.numeric if train.kinds[names[column]] == "date"
            ],
            "categories_encoded": [names[column] for column in trained],
            "unseen_categories": [
                names[column] for column in trained if codes(validation, column) - trained[column]
            ],
        }
    ) + column_notes({"rare_categories": rare}, limit=MOST_CATEGORIES)
