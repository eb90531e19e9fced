"""The two things that a column may not show by itself: the decimal mark, and the order of a date.

Such a column follows the user's option, or else the table's other columns. Failing both it
follows the custom that goes with the separator, and a note says so.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gradarium.data.messages import note
from gradarium.data.tables import dates, numbers
from gradarium.data.tables.cells import first_value
from gradarium.spec.table import DecimalMark, Kind, Note, ReadOptions

_PADDED_FRACTION = re.compile(r"\.\d*0$", re.MULTILINE)


class Readings(NamedTuple):
    """A column's values in each way that fits it, or in just one if both give the same. A way is
    a decimal mark or, for dates, whether the day comes first."""

    lines: str
    values: dict[Any, NDArray[Any]]
    kind: Kind

    def by(self, way: DecimalMark | bool | None) -> NDArray[Any]:
        """That way, unless only the other fits."""
        return self.values.get(way, next(iter(self.values.values())))


def ways_shown(columns: Iterable[Readings], kind: Kind) -> set[Any]:
    """By the columns of numbers, or of dates, that can be read in only one way."""
    tells = numbers.has_marks if kind == "number" else dates.has_day_order
    clear = (each for each in columns if each.kind == kind and len(each.values) == 1)
    return {way for column in clear if tells(column.lines) for way in column.values}


def read_numbers(lines: str, *, typed_source: bool) -> Readings | None:
    """A `typed_source`, a workbook or JSON, has real numbers, and those come with a point."""
    values = {".": numbers.parse_numbers(lines, ".")}
    # A real number is never spelled 1.200, so a cell like that was typed in as text.
    is_real = typed_source and "." in lines and not _PADDED_FRACTION.search(lines)
    if values["."] is None or (not is_real and numbers.two_way_number(lines)):
        values[","] = numbers.parse_numbers(lines, ",")
    return _fitting(lines, values, "number")


def read_dates(lines: str) -> Readings | None:
    values = {True: dates.parse_dates(lines, True)}
    if values[True] is None or dates.has_day_order(lines):
        values[False] = dates.parse_dates(lines, False)
    return _fitting(lines, values, "date")


def _fitting(lines: str, tried: dict[Any, NDArray[Any] | None], kind: Kind) -> Readings | None:
    values = {way: each for way, each in tried.items() if each is not None}
    return Readings(lines, values, kind) if values else None


def settle_decimal(
    columns: dict[str, Readings], options: ReadOptions, notes: list[Note]
) -> DecimalMark:
    shown: set[DecimalMark] = ways_shown(columns.values(), "number")
    if len(shown) == 1:
        return shown.pop()
    open_columns = {
        name: numbers.two_way_number(column.lines) or ""
        for name, column in columns.items()
        if column.kind == "number" and len(column.values) == 2
    }
    # Semicolons are what spreadsheets use where the comma is taken by decimals.
    commas = options.separator == ";" and any("," in value for value in open_columns.values())
    mark: DecimalMark = "," if commas else "."
    for name, value in open_columns.items():
        # In a comma-separated file, 1.234 is what it seems.
        if shown or options.separator != "," or "," in value:
            notes.append(note("decimal_assumed", column=name, value=value, decimal=mark))
    return mark


def settle_day_first(
    columns: dict[str, Readings], options: ReadOptions, notes: list[Note]
) -> bool | None:
    """None if no column has dates in which the order matters."""
    shown: set[bool] = ways_shown(columns.values(), "date")
    ordered = {
        n: c for n, c in columns.items() if c.kind == "date" and dates.has_day_order(c.lines)
    }
    if len(shown) == 1 or not ordered:
        return shown.pop() if shown else None
    dotted = any("." in first_value(column.lines)[:3] for column in ordered.values())
    day_first = dotted or options.separator == ";" or options.decimal == ","
    for name, column in ordered.items():
        chosen, other = column.by(day_first), column.by(not day_first)
        for at in np.flatnonzero((chosen != other) & ~np.isnat(chosen))[:1]:
            value, date = column.lines.split("\n")[at], str(chosen[at])[:10]
            notes.append(note("day_order_assumed", column=name, value=value, date=date))
    return day_first
