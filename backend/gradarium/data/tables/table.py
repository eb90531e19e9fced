"""A table that has been read, and its assembly from columns of text."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gradarium.data.tables import dates, profile
from gradarium.data.tables.cells import first_value, tidy
from gradarium.data.tables.conventions import (
    DateReadings,
    NumberReadings,
    settle_day_first,
    settle_decimal,
)
from gradarium.data.tables.grid import Grid
from gradarium.data.tables.kinds import KindFinder
from gradarium.data.tables.messages import note, shortened
from gradarium.spec.table import Column, DecimalMark, Note, ReadOptions, TableDescription

_PREVIEW_ROWS = 12
_TRUTH_VALUES = {"True": "true", "TRUE": "true", "False": "false", "FALSE": "false"}

_Values = NDArray[np.float64] | NDArray[np.datetime64] | pd.Categorical


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    description: TableDescription
    frame: pd.DataFrame
    """Numbers as float64, dates as datetime64, the rest as categoricals of strings, sorted."""
    row_numbers: NDArray[np.int64]
    """Where each row is in the user's file, counting from 1."""
    lines: dict[str, str]

    def written(self, name: str) -> list[str | None]:
        """A column as the file has it (007, 2.50, TRUE), stripped. None where it is missing."""
        cells = zip(self.lines[name].split("\n"), self.frame[name].isna().tolist(), strict=True)
        return [None if missing else cell for cell, missing in cells]


def build_table(
    grid: Grid, options: ReadOptions, sheets: list[str], notes: list[Note], *, typed_source: bool
) -> Table:
    lines = {name: tidy(column, options.missing) for name, column in grid.columns.items()}
    if absent := [name for name in options.kinds if name not in lines]:
        notes.append(note("columns_absent", columns=absent))

    finder = KindFinder(grid.row_numbers, notes, typed_source=typed_source)
    readings = {name: finder.read(name, lines[name], options.kinds.get(name)) for name in lines}
    numbers = {name: read for name, read in readings.items() if isinstance(read, NumberReadings)}
    moments = {name: read for name, read in readings.items() if isinstance(read, DateReadings)}
    decimal = settle_decimal(numbers, options, notes)
    options = options.model_copy(update={"decimal": decimal})
    day_first = settle_day_first(moments, options, notes)

    values: dict[str, _Values] = {}
    columns: list[Column] = []
    for name in lines:
        if name in numbers:
            lines[name] = numbers[name].lines
            values[name] = floats = _finite(name, numbers[name], decimal, notes)
            leads = not columns and len(lines) > 2
            columns.append(profile.describe_numbers(name, floats, leads=leads))
        elif name in moments:
            lines[name] = moments[name].lines
            values[name] = times = _dated(name, moments[name], bool(day_first), notes)
            columns.append(profile.describe_dates(name, times))
        else:
            values[name] = words = _categorical(lines[name])
            columns.append(profile.describe_words(name, words, options.kinds.get(name)))
            if columns[-1].kind == "category" and (alike := profile.look_alikes(words)):
                alike = list(map(shortened, alike))
                notes.append(note("similar_categories", column=name, values=alike))
        if columns[-1].distinct == 2:
            columns[-1].labels = _labels(lines[name], values[name])

    kinds = {column.name: column.kind for column in columns}
    description = TableDescription(
        rows=len(grid.row_numbers),
        columns=columns,
        options=options.model_copy(update={"day_first": day_first, "kinds": kinds}),
        sheets=sheets,
        preview=_preview(lines),
        notes=notes,
    )
    return Table(description, pd.DataFrame(values), np.array(grid.row_numbers, np.int64), lines)


def _finite(
    name: str, readings: NumberReadings, decimal: DecimalMark, notes: list[Note]
) -> NDArray[np.float64]:
    values = readings.values.get(decimal, next(iter(readings.values.values())))
    if (overflowed := np.flatnonzero(np.isinf(values))).size:
        example = shortened(readings.lines.split("\n")[overflowed[0]])
        notes.append(note("read_as_missing", column=name, count=overflowed.size, values=[example]))
        values[overflowed] = np.nan
    return values


def _dated(
    name: str, readings: DateReadings, day_first: bool, notes: list[Note]
) -> NDArray[np.datetime64]:
    values = readings.values.get(day_first, next(iter(readings.values.values())))
    if dates.has_short_year(example := first_value(readings.lines)):
        date = str(values[~np.isnat(values)][0])[:10]
        notes.append(note("two_digit_years", column=name, value=example, date=date))
    return values


def _categorical(lines: str) -> pd.Categorical:
    """Each program that saves a file spells true and false its own way, so they are made alike."""
    cells = lines.split("\n")
    labels = {cell: _TRUTH_VALUES.get(cell, cell) for cell in dict.fromkeys(cells)}
    categories = sorted(set(labels.values()) - {""})
    positions = {category: position for position, category in enumerate(categories)}
    codes = {cell: positions.get(label, -1) for cell, label in labels.items()}
    return pd.Categorical.from_codes(
        np.fromiter(map(codes.__getitem__, cells), np.int32), pd.Index(categories, dtype="str")
    )


def _labels(lines: str, values: _Values) -> list[str]:
    cells = lines.split("\n")
    return [cells[row] for row in pd.Series(values).dropna().drop_duplicates().sort_values().index]


def _preview(lines: dict[str, str]) -> list[list[str]]:
    columns = [column.split("\n", _PREVIEW_ROWS)[:_PREVIEW_ROWS] for column in lines.values()]
    return [list(map(shortened, cells)) for cells in zip(*columns, strict=True)]
