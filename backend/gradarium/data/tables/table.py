"""A table that has been read, and its assembly from columns of text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gradarium.data.categories import is_na_a_code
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
from gradarium.data.tables.spellings import with_one_percent_scale, with_one_spelling
from gradarium.spec.table import Column, DecimalMark, Note, ReadOptions, TableDescription

_PREVIEW_ROWS = 12


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    description: TableDescription
    frame: pd.DataFrame
    """Numbers as float64, dates as datetime64, the rest as categoricals of strings, sorted."""
    row_numbers: NDArray[np.int64]
    """Where each row is in the user's file, counting from 1."""
    lines: dict[str, str]
    reread: Callable[[ReadOptions], "Table"]
    """The same rows and columns, with other options for their cells than those `given`."""
    given: ReadOptions

    def written(self, name: str) -> list[str | None]:
        """A column as the file has it (007, 2.50, TRUE), stripped. None where it is missing."""
        cells = zip(self.lines[name].split("\n"), self.frame[name].isna().tolist(), strict=True)
        return [None if missing else cell for cell, missing in cells]


def build_table(
    grid: Grid, options: ReadOptions, sheets: list[str], notes: list[Note], *, typed_source: bool
) -> Table:
    given, options, notes = options, options.model_copy(), list(notes)
    reread = partial(build_table, grid, sheets=sheets, notes=[], typed_source=typed_source)
    if options.keep_na is None and not options.literal and is_na_a_code(grid.columns.values()):
        options.keep_na = True
        notes.append(note("na_kept"))
    lines = {n: tidy(cells, options.missing, options.keep_na) for n, cells in grid.columns.items()}
    if absent := [name for name in options.kinds if name not in lines]:
        notes.append(note("columns_absent", columns=absent))
    if not options.literal:
        lines = {name: with_one_percent_scale(name, lines[name], notes) for name in lines}

    finder = KindFinder(grid.row_numbers, notes, options, typed_source=typed_source)
    readings = {name: finder.read(name, lines[name], options.kinds.get(name)) for name in lines}
    numbers = {name: read for name, read in readings.items() if isinstance(read, NumberReadings)}
    moments = {name: read for name, read in readings.items() if isinstance(read, DateReadings)}
    options.decimal = settle_decimal(numbers, options, notes)
    options.day_first = settle_day_first(moments, options, notes)

    values, columns = dict[str, pd.Series](), list[Column]()
    for name, read in readings.items():
        kind = read.kind if read else options.kinds.get(name)
        if isinstance(read, NumberReadings):
            lines[name], values[name] = read.lines, _finite(name, read, options.decimal, notes)
        elif read is not None:
            lines[name], values[name] = read.lines, _dated(name, read, options.day_first, notes)
        else:
            if not options.literal:
                lines[name], kind = with_one_spelling(name, lines[name], kind, notes)
            values[name] = profile.categorical(lines[name])
        counts_time = not options.literal and profile.UNIT_OF_TIME.search(name)
        leads = not columns and len(lines) > 2 and not counts_time
        columns.append(profile.describe(name, values[name], kind, leads=leads))
        if columns[-1].distinct == 2:
            firsts = values[name].dropna().drop_duplicates().sort_values().index
            columns[-1].labels = [lines[name].split("\n")[row] for row in firsts]

    options.kinds = {column.name: column.kind for column in columns}
    options.placeholders = finder.placeholders
    opening = [column.split("\n", _PREVIEW_ROWS)[:_PREVIEW_ROWS] for column in lines.values()]
    description = TableDescription(
        rows=len(grid.row_numbers),
        columns=columns,
        options=options,
        sheets=sheets,
        preview=[list(map(shortened, cells)) for cells in zip(*opening, strict=True)],
        notes=notes,
    )
    row_numbers = np.array(grid.row_numbers, np.int64)
    return Table(description, pd.DataFrame(values), row_numbers, lines, reread, given)


def _finite(name: str, read: NumberReadings, decimal: DecimalMark, notes: list[Note]) -> pd.Series:
    values = read.values.get(decimal, next(iter(read.values.values())))
    if (overflowed := np.flatnonzero(np.isinf(values))).size:
        example = shortened(read.lines.split("\n")[overflowed[0]])
        notes.append(note("read_as_missing", column=name, count=overflowed.size, values=[example]))
        values[overflowed] = np.nan
    return pd.Series(values)


def _dated(name: str, read: DateReadings, day_first: bool | None, notes: list[Note]) -> pd.Series:
    values = read.values.get(bool(day_first), next(iter(read.values.values())))
    if dates.has_short_year(example := first_value(read.lines)):
        date = str(values[~np.isnat(values)][0])[:10]
        notes.append(note("two_digit_years", column=name, value=example, date=date))
    return pd.Series(values)
