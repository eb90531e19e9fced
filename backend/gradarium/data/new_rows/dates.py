"""What 11/02/2024 stands for in new rows."""

import re

import numpy as np
from numpy.typing import NDArray

from gradarium.data.arrays import Floats
from gradarium.data.messages import refusal
from gradarium.data.new_rows.columns import NewColumns, first_difference
from gradarium.data.tables.conventions import Readings, ways_shown
from gradarium.data.tables.dates import has_day_order

DOTTED_DATE = re.compile(r"^\d\d?\.\d\d?\.", re.MULTILINE)


def as_days(moments: NDArray[np.datetime64]) -> Floats:
    return np.asarray((moments - np.datetime64("1970-01-01")) / np.timedelta64(1, "D"))


def read_dates(columns: NewColumns) -> dict[str, Floats]:
    """Dates with dots have a custom of their own, so they are settled apart from the rest."""
    names, chosen = columns.of_kind("date"), columns.options.day_first
    found: dict[str, Floats] = {name: np.full(len(columns.row_numbers), np.nan) for name in names}
    for is_dotted in (True, False):
        readings = {name: _readings(columns, name, is_dotted) for name in names}
        shown = ways_shown(readings.values(), "date")
        clues = (chosen, shown.pop() if len(shown) == 1 else None, _usual_order(columns, is_dotted))
        day_first = next((clue for clue in clues if clue is not None), None)
        for name, column in readings.items():
            found[name] = np.fmax(found[name], _days(columns, name, column, day_first))
    return found


def _readings(columns: NewColumns, name: str, is_dotted: bool) -> Readings:
    """Of the dates with dots, or of the others. The rest are left as gaps."""
    cells = [c if bool(DOTTED_DATE.match(c)) == is_dotted else "" for c in columns.cells(name)]
    return columns.readings(name, "\n".join(cells))


def _usual_order(columns: NewColumns, is_dotted: bool) -> bool | None:
    """The training table's, if it wrote dates in this form. Otherwise dots put the day first."""
    trained = columns.training.options
    # A spreadsheet that rewrote the decimal points as commas may have turned the dates round too.
    is_resaved = not trained.day_first and columns.options.decimal == "," != trained.decimal
    is_same_form = trained.day_first is not None and is_dotted == columns.training.dotted_dates
    if is_same_form and not is_resaved:
        return trained.day_first
    return True if is_dotted else None


def _days(columns: NewColumns, name: str, column: Readings, day_first: bool | None) -> Floats:
    if not has_day_order(column.lines):
        return as_days(column.by(None))
    if len(column.values) == 1:
        (day_first,) = column.values
    if day_first is not None:
        columns.options.day_first = day_first
        return as_days(column.values[day_first])
    first, second = column.values.values()
    if np.array_equal(first, second, equal_nan=True):
        return as_days(first)
    row = first_difference(as_days(first), as_days(second))
    both = {"first": str(first[row])[:10], "second": str(second[row])[:10]}
    raise refusal("day_order_undecided", "day_first", **columns.where(name, row), **both)
