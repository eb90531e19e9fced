"""What 1,250 or 12 stands for in new rows, when it could be two numbers.

An upload has hundreds of cells to go by. A new row may have only the training rows' range.
"""

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.data.messages import refusal
from gradarium.data.new_rows.columns import NewColumns, first_difference
from gradarium.data.new_rows.labels import as_truth
from gradarium.data.tables.conventions import Readings, ways_shown
from gradarium.spec.table import DecimalMark, Separator

# Two readings lie 100 or 1,000 times apart, so this margin still tells them apart.
_NEAR = 3
_CUSTOMARY_MARK: dict[Separator | None, DecimalMark] = {None: ".", ",": ".", ";": ","}


def has_percent_sign(text: str) -> bool:
    return "%" in text or "％" in text


def read_numbers(columns: NewColumns) -> dict[str, Floats]:
    readings = {name: _readings(columns, name) for name in columns.of_kind("number")}
    # A real number has a point in any country.
    texts = [
        each for name, each in readings.items() if name not in columns.typed or "," in each.values
    ]
    shown = ways_shown(texts, "number")
    given = columns.options.decimal or (shown.pop() if len(shown) == 1 else None)
    columns.options.decimal = given
    found: dict[str, Floats] = {}
    for name, column in readings.items():
        values = column.by(None)
        if len(column.values) == 2:
            mark = _decimal_mark(columns, name, column, given)
            values, columns.options.decimal = column.values[mark], given or mark
        if np.isinf(values).any():
            raise refusal("not_a_number", **columns.where(name, int(np.isinf(values).argmax())))
        found[name] = _in_trained_units(columns, name, values)
    return found


def read_hours(columns: NewColumns) -> dict[str, Floats]:
    """Times of day and durations, which have one reading each."""
    names = columns.of_kind("time") + columns.of_kind("duration")
    return {name: columns.readings(name, columns.lines[name]).by(None) for name in names}


def _readings(columns: NewColumns, name: str) -> Readings:
    lines = columns.lines[name]
    if columns.training.ranges.get(name) == (0, 1):  # Its 1 and 0 may come as yes and no.
        cells = columns.cells(name)
        truths = {cell: as_truth(cell) for cell in set(cells) if cell.isalpha()}
        digits = {cell: str(int(truth)) for cell, truth in truths.items() if truth is not None}
        lines = "\n".join([digits.get(cell, cell) for cell in cells])
    return columns.readings(name, lines)


def _decimal_mark(
    columns: NewColumns, name: str, column: Readings, given: DecimalMark | None
) -> DecimalMark:
    """For a column such as 1,250. `given` is by the user, or by the file's other columns."""
    trained = columns.training.ranges.get(name)
    near = {
        m for m, each in column.values.items() if (_times_outside(each, trained) <= _NEAR).all()
    }
    has_commas = "," in column.lines or "，" in column.lines
    # A real number has a point. But a workbook's cell may be text that only looks like one.
    may_be_text = columns.options.sheet is not None and near == {","}
    if name in columns.typed and not has_commas and not may_be_text:
        return "."
    if given:
        return given
    usual, separator = columns.training.options.decimal or ".", columns.options.separator
    is_like_training = separator == columns.training.options.separator
    expected = {usual} if is_like_training else {usual, _CUSTOMARY_MARK.get(separator, usual)}
    # Where only a reading that nobody expected is near, neither can be trusted.
    fitting = expected & near if near else expected
    if len(fitting) == 1:
        return fitting.pop()
    first, second = column.values.values()
    row = first_difference(first, second)
    both = {"first": f"{first[row]:g}", "second": f"{second[row]:g}"}
    raise refusal("decimal_undecided", "decimal", **columns.where(name, row), **both)


def _in_trained_units(columns: NewColumns, name: str, values: Floats) -> Floats:
    """12 may be 12% where training had percent signs, and 60% may be 60 where it had none."""
    is_percentage = name in columns.training.percentages
    if not is_percentage and not has_percent_sign(columns.lines[name]):
        return values
    cells, trained = columns.cells(name), columns.training.ranges.get(name)
    has_sign = np.array(list(map(has_percent_sign, cells)))
    is_respelled = (has_sign != is_percentage) & (np.nan_to_num(values) != 0)
    other = values / 100 if is_percentage else values * 100
    outside, other_outside = _times_outside(values, trained), _times_outside(other, trained)
    fits_both = is_respelled & (outside <= _NEAR) & (other_outside <= _NEAR)
    takes_other = is_respelled & ~fits_both & (other_outside < outside)
    # A cell that fits both ways follows the column's other cells, or a name like “humidity (%)”.
    votes = set(takes_other[is_respelled & ~fits_both].tolist())
    if not votes and has_percent_sign(name) and not is_percentage:
        votes = {True}
    if len(votes) == 1:
        takes_other[fits_both] = votes.pop()
    else:
        for row in np.flatnonzero(fits_both).tolist():
            number = f"{values[row]:g}"
            columns.note(row, "percent_read", column=name, value=cells[row], number=number)
    return np.where(takes_other, other, values)


def _times_outside(values: Floats, trained: tuple[float, float] | None) -> Floats:
    """By what factor each value is larger or smaller than all of the trained ones: 1 within."""
    if trained is None:
        return np.ones(len(values))
    low, high = trained
    smallest = 0 if low <= 0 <= high else min(abs(low), abs(high))
    largest = max(abs(low), abs(high))
    return np.asarray(np.fmax(1, np.fmax(abs(values) / largest, smallest / abs(values))))
