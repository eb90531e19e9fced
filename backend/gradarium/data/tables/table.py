"""A table that has been read, and its assembly from columns of text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gradarium.data.categories import is_na_a_code
from gradarium.data.messages import note, refusals_of_rows, shortened
from gradarium.data.tables import dates, profile
from gradarium.data.tables.cells import first_value, tidy
from gradarium.data.tables.conventions import Readings, settle_day_first, settle_decimal
from gradarium.data.tables.grid import Grid, build_grid, grid_of_records
from gradarium.data.tables.kinds import KindFinder
from gradarium.data.tables.reading import open_rows
from gradarium.data.tables.spellings import with_one_percent_scale, with_one_spelling
from gradarium.spec.table import Column, DecimalMark, Kind, Note, ReadOptions, TableDescription

_PREVIEW_ROWS = 12


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    description: TableDescription
    frame: pd.DataFrame
    """Numbers as float64, dates as datetime64, the rest as categoricals of strings, sorted."""
    row_numbers: NDArray[np.int64]
    """Where each row is in the user's file, counting from 1."""
    lines: dict[str, str]
    grid: Grid

    def reread(self, options: ReadOptions) -> "Table":
        """The same rows and columns, with other options for their cells."""
        return _build_table(self.grid._replace(options=options, notes=[]))

    def written(self, name: str) -> list[str | None]:
        """A column as the file has it (007, 2.50, TRUE), stripped. None where it is missing."""
        cells = zip(self.lines[name].split("\n"), self.frame[name].isna().tolist(), strict=True)
        return [None if missing else cell for cell, missing in cells]


def read_table(content: bytes, options: ReadOptions) -> Table:
    """Read delimited text or a workbook, whichever the content is. Raises TableError."""
    return _build_table(build_grid(open_rows(content, options)))


def read_records(
    rows: Sequence[Mapping[str, object]],
    kinds: Mapping[str, Kind],
    *,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
    missing: Sequence[str] = (),
) -> Table:
    """Read JSON objects as a file's rows would be read, keeping every one. Raises TableError."""
    options = ReadOptions(
        kinds=dict(kinds), decimal=decimal, day_first=day_first, missing=list(missing)
    )
    with refusals_of_rows():
        return _build_table(grid_of_records(rows, options))


def _build_table(grid: Grid) -> Table:
    options, notes = grid.options.model_copy(), list(grid.notes)
    if options.keep_na is None and not options.literal and is_na_a_code(grid.columns.values()):
        options.keep_na = True
        notes.append(note("na_kept"))
    lines = {n: tidy(cells, options.missing, options.keep_na) for n, cells in grid.columns.items()}
    if absent := [name for name in options.kinds if name not in lines]:
        notes.append(note("columns_absent", columns=absent))
    if not options.literal:
        lines = {name: with_one_percent_scale(name, lines[name], notes) for name in lines}

    finder = KindFinder(grid.row_numbers, notes, options, typed_source=options.separator is None)
    readings = {name: finder.read(name, lines[name], options.kinds.get(name)) for name in lines}
    quantities = {name: read for name, read in readings.items() if read}
    options.decimal = options.decimal or settle_decimal(quantities, options, notes)
    if options.day_first is None:
        options.day_first = settle_day_first(quantities, options, notes)

    values, columns = dict[str, pd.Series](), list[Column]()
    for name, read in readings.items():
        kind = read.kind if read else options.kinds.get(name)
        if read and kind != "date":
            lines[name], values[name] = read.lines, _finite(name, read, options.decimal, notes)
        elif read:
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
        sheets=grid.sheets,
        preview=[list(map(shortened, cells)) for cells in zip(*opening, strict=True)],
        notes=notes,
    )
    return Table(description, pd.DataFrame(values), np.array(grid.row_numbers), lines, grid)


def _finite(name: str, read: Readings, decimal: DecimalMark, notes: list[Note]) -> pd.Series:
    values = read.by(decimal)
    if (overflowed := np.flatnonzero(np.isinf(values))).size:
        example = shortened(read.lines.split("\n")[overflowed[0]])
        notes.append(note("read_as_missing", column=name, count=overflowed.size, values=[example]))
        values[overflowed] = np.nan
    return pd.Series(values)


def _dated(name: str, read: Readings, day_first: bool | None, notes: list[Note]) -> pd.Series:
    values = read.by(bool(day_first))
    if dates.has_short_year(example := first_value(read.lines)):
        date = str(values[~np.isnat(values)][0])[:10]
        notes.append(note("two_digit_years", column=name, value=example, date=date))
    return pd.Series(values)
