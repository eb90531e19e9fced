"""The two things that a column may not show by itself: the decimal mark, and the order of a date.

Such a column follows the user's option, or else the table's other columns. Failing both it
follows the custom that goes with the separator, and a note says so.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradarium.data.tables import dates, numbers
from gradarium.data.tables.cells import first_value
from gradarium.data.tables.messages import note
from gradarium.spec.table import DecimalMark, Kind, Note, ReadOptions

_PADDED_FRACTION = re.compile(r"\.\d*0$", re.MULTILINE)


@dataclass(frozen=True)
class NumberReadings:
    """A column's values under each decimal mark that fits it. One, if both give the same."""

    lines: str
    values: dict[DecimalMark, NDArray[np.float64]]
    kind: Kind = "number"


@dataclass(frozen=True)
class DateReadings:
    """A column's values with the day first (True) or the month first, wherever that fits."""

    lines: str
    values: dict[bool, NDArray[np.datetime64]]
    kind: Kind = "date"


def read_numbers(lines: str, *, typed_source: bool) -> NumberReadings | None:
    """A `typed_source`, a workbook or JSON, has real numbers, and those come with a point."""
    values: dict[DecimalMark, NDArray[np.float64]] = {}
    if (with_point := numbers.parse_numbers(lines, ".")) is not None:
        values["."] = with_point
    # A real number is never spelled 1.200, so a cell like that was typed in as text.
    settled = values and (
        not numbers.two_way_number(lines)
        or (typed_source and "." in lines and not _PADDED_FRACTION.search(lines))
    )
    if not settled and (with_comma := numbers.parse_numbers(lines, ",")) is not None:
        values[","] = with_comma
    return NumberReadings(lines, values) if values else None


def read_dates(lines: str) -> DateReadings | None:
    values: dict[bool, NDArray[np.datetime64]] = {}
    if (day_first := dates.parse_dates(lines, True)) is not None:
        values[True] = day_first
    settled = values and not dates.has_day_order(lines)
    if not settled and (month_first := dates.parse_dates(lines, False)) is not None:
        values[False] = month_first
    return DateReadings(lines, values) if values else None


def settle_decimal(
    columns: Mapping[str, NumberReadings], options: ReadOptions, notes: list[Note]
) -> DecimalMark:
    if options.decimal is not None:
        return options.decimal
    shown = {
        mark
        for column in columns.values()
        if len(column.values) == 1 and numbers.has_marks(column.lines)
        for mark in column.values
    }
    if len(shown) == 1:
        return shown.pop()
    open_columns = {
        name: numbers.two_way_number(column.lines) or ""
        for name, column in columns.items()
        if len(column.values) == 2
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
    columns: Mapping[str, DateReadings], options: ReadOptions, notes: list[Note]
) -> bool | None:
    """None if no column has dates in which the order matters."""
    if options.day_first is not None:
        return options.day_first
    ordered = {
        name: column for name, column in columns.items() if dates.has_day_order(column.lines)
    }
    if not ordered:
        return None
    shown = {
        order for column in ordered.values() if len(column.values) == 1 for order in column.values
    }
    if len(shown) == 1:
        return shown.pop()
    dotted = any("." in first_value(column.lines)[:3] for column in ordered.values())
    day_first = dotted or options.separator == ";" or options.decimal == ","
    for name, column in ordered.items():
        if len(column.values) == 2:
            chosen, other = column.values[day_first], column.values[not day_first]
            for at in np.flatnonzero((chosen != other) & ~np.isnat(chosen))[:1]:
                value, date = column.lines.split("\n")[at], str(chosen[at])[:10]
                notes.append(note("day_order_assumed", column=name, value=value, date=date))
    return day_first
