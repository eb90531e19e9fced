"""New rows as the cells that preparation works on, with a note on each doubtful one."""

from dataclasses import dataclass

import numpy as np

from gradarium.data.arrays import Flags, Floats
from gradarium.data.messages import refusal
from gradarium.data.new_rows.columns import NewColumns
from gradarium.data.new_rows.dates import read_dates
from gradarium.data.new_rows.labels import read_categories
from gradarium.data.new_rows.numbers import read_hours, read_numbers
from gradarium.data.outliers import Span
from gradarium.data.prepare import Cells, Encoding
from gradarium.spec.predictions import RowNote
from gradarium.spec.table import ReadOptions

# A column is taken to have been lost if the training rows' gaps would empty it less often.
_LEAST_CHANCE = 0.001


@dataclass(frozen=True)
class NewRows:
    cells: Cells
    row_numbers: list[int]
    is_empty: Flags
    """Rows with nothing to predict from."""
    identifiers: dict[str, list[str | None]]
    notes: list[list[RowNote]]
    options: ReadOptions
    """With the decimal mark and the order of dates that were settled on."""


@np.errstate(all="ignore")
def read_rows(columns: NewColumns, encoding: Encoding) -> NewRows:
    names = list(encoding.kinds)
    labels = {
        place: [label for label in kept if label is not None]
        for place, kept in encoding.categories.items()
    }
    values = read_numbers(columns)
    values |= read_dates(columns) | read_hours(columns)
    for place, known in labels.items():
        values[names[place]] = read_categories(columns, names[place], known)
    _note_far_out(columns, values, encoding)
    is_empty = _note_gaps(columns, values)

    unused = np.full(len(is_empty), np.nan)
    matrix = np.stack([values.get(name, unused) for name in names]).T
    # One more label, which training cannot have had, stands for every unknown one.
    cells = Cells(matrix, encoding.kinds, {place: [*known, ""] for place, known in labels.items()})
    identifiers = {
        name: [cell or None for cell in columns.cells(name)]
        for name in columns.training.identifiers
        if name in columns.lines
    }
    return NewRows(
        cells, columns.row_numbers, is_empty, identifiers, columns.notes, columns.options
    )


def refuse_empty_columns(columns: NewColumns) -> None:
    """In a file, such a column is a slip in exporting it, unless gaps are common in it."""
    rows, gap_shares = len(columns.row_numbers), columns.training.gap_shares
    empty = [name for name in columns.kinds if not columns.lines[name].strip()]
    if lost := [name for name in empty if gap_shares.get(name, 0) ** rows < _LEAST_CHANCE]:
        raise refusal("column_empty", "rows", columns=lost)


def _note_far_out(columns: NewColumns, values: dict[str, Floats], encoding: Encoding) -> None:
    """Beyond the bounds at which the model holds an input, or else beyond the training range by
    its width."""
    names = list(encoding.kinds)
    bounds = {
        names[place]: each.held_within
        for place, each in zip(encoding.numeric, encoding.bounds, strict=False)
    }
    for name, (low, high) in columns.training.ranges.items():
        if name in values:
            reach = bounds.get(name, Span(2 * low - high, 2 * high - low))
            is_far = (values[name] < reach.low) | (values[name] > reach.high)
            columns.note_cells(name, is_far, "far_out_value")


def _note_gaps(columns: NewColumns, values: dict[str, Floats]) -> Flags:
    """Gives the rows that are too empty to be answered."""
    is_gap = {name: np.isnan(column) for name, column in values.items()}
    never_empty = [name for name in is_gap if name not in columns.training.gap_shares]
    is_empty: Flags = np.all(list(is_gap.values()), axis=0) & bool(never_empty)
    for name in never_empty:
        columns.note_cells(name, is_gap[name] & ~is_empty, "unexpected_gap")
    for row in np.flatnonzero(is_empty).tolist():
        columns.note(row, "empty_row")
    return is_empty
