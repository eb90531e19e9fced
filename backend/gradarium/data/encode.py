"""Choosing how to turn a table's columns into numbers, from its training rows."""

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.data.date_parts import DatePart, useful_parts
from gradarium.data.messages import column_notes, data_error
from gradarium.data.outliers import bounds_of
from gradarium.data.prepare import Cells, Encoding
from gradarium.spec.data import Data
from gradarium.spec.preparing import DataNote
from gradarium.spec.table import Kind

MOST_CATEGORIES = 50


def plain_encoding(cells: Cells) -> Encoding:
    """For built-in data, which is all numbers and has no gaps."""
    means = cells.values.mean(axis=0).tolist()
    return Encoding(cells.kinds, list(range(len(means))), means, [], {})


def fit_encoding(train: Cells, y: Floats, data: Data) -> Encoding:
    is_gap = np.isnan(train.values)
    varies = np.fmin.reduce(train.values) < np.fmax.reduce(train.values)
    has_some_gaps = np.asarray(is_gap.any(axis=0) & ~is_gap.all(axis=0))
    useful = np.flatnonzero(varies | has_some_gaps).tolist()
    if not useful:
        raise data_error("no_usable_column", "data.columns")
    numeric = [column for column in useful if column not in train.labels]
    labels = y if data.task == "classification" else None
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
        bounds=[bounds_of(train.values[:, column], labels) for column in numeric if data.bounded],
        date_parts=_date_parts(train, numeric, data) if data.date_parts else [],
    )


def _date_parts(train: Cells, numeric: list[int], data: Data) -> list[tuple[int, DatePart]]:
    kinds, is_split_in_time = list(train.kinds.values()), data.split in ("date", "ordered")
    return [
        (column, part)
        for column in numeric
        if kinds[column] in ("date", "time")
        for part in useful_parts(train.days(column), is_split_in_time)
    ]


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

    def of_kind(*kinds: Kind) -> list[str]:
        return [name for name, kind in used.items() if kind in kinds]

    def with_part(wanted: DatePart) -> list[str]:
        return [names[column] for column, part in encoding.date_parts if part == wanted]

    rare = [names[column] for column in trained if len(trained[column]) > MOST_CATEGORIES]
    return column_notes(
        {
            "constant_left_out": [name for name in names if name not in used],
            "gaps_filled": [names[column] for column in encoding.numeric if has_gaps[column]],
            "dates_as_numbers": of_kind("date"),
            "times_as_numbers": of_kind("time", "duration"),
            "hours_added": with_part("hour"),
            "weekdays_added": with_part("weekday"),
            "months_added": with_part("month"),
            "categories_encoded": [names[column] for column in trained],
            "unseen_categories": [
                names[column] for column in trained if codes(validation, column) - trained[column]
            ],
        }
    ) + column_notes({"rare_categories": rare}, limit=MOST_CATEGORIES)
