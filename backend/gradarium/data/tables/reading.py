"""The two ways in: a file's bytes, and rows of JSON."""

from collections.abc import Mapping, Sequence

from gradarium.data.tables.cells import as_text, pack, tidy_name
from gradarium.data.tables.delimited import split_lines, split_rows
from gradarium.data.tables.grid import Grid, build_grid, check_size
from gradarium.data.tables.messages import TableError, note, refusal
from gradarium.data.tables.separator import find_dialect
from gradarium.data.tables.table import Table, build_table
from gradarium.data.tables.text import decode
from gradarium.data.tables.workbook import is_workbook, open_sheet
from gradarium.spec.table import TABLE_LIMITS, DecimalMark, Kind, Note, ReadOptions


def read_table(content: bytes, options: ReadOptions) -> Table:
    """Read delimited text or a workbook, whichever the content is. Raises TableError."""
    if len(content) > TABLE_LIMITS.file_bytes:
        raise refusal("file_too_large", megabytes=TABLE_LIMITS.file_bytes // 10**6)
    if not content:
        raise refusal("empty_table")
    return (_read_workbook if is_workbook(content) else _read_text)(content, options)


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
    names = {key: tidy_name(key) for key in dict.fromkeys(key for row in rows for key in row)}
    records = [{names[key]: value for key, value in row.items()} for row in rows]
    columns = [name for name in dict.fromkeys(names.values()) if name]
    try:
        check_size(len(records), len(columns))
        lines = {name: pack(as_text(record.get(name)) for record in records) for name in columns}
        grid = Grid(lines, list(range(1, len(records) + 1)), header_row=None)
        return build_table(grid, options, [], [], typed_source=True)
    except TableError as error:
        raise TableError(error.code, error.message, "rows", error.facts) from None


def _read_text(content: bytes, options: ReadOptions) -> Table:
    notes: list[Note] = []
    text, encoding = decode(content, options.encoding)
    if options.encoding is None and not encoding.startswith("utf") and not text.isascii():
        notes.append(note("encoding_guessed", encoding=encoding))
    lines = split_lines(text)
    dialect = find_dialect(lines, options.separator)
    grid = build_grid(split_rows(lines, dialect), options, notes, spaced=dialect.spaced)
    found = {"encoding": encoding, "separator": dialect.separator, "sheet": None}
    options = options.model_copy(update=found | {"header": grid.header_row or "none"})
    return build_table(grid, options, [], notes, typed_source=False)


def _read_workbook(content: bytes, options: ReadOptions) -> Table:
    notes: list[Note] = []
    sheet = open_sheet(content, options.sheet)
    others = [name for name in sheet.all_names if name != sheet.name]
    if others and options.sheet is None:
        notes.append(note("other_sheets", sheet=sheet.name, sheets=others))
    grid = build_grid(sheet.rows, options, notes)
    found = {"encoding": None, "separator": None, "sheet": sheet.name}
    options = options.model_copy(update=found | {"header": grid.header_row or "none"})
    return build_table(grid, options, sheet.all_names, notes, typed_source=True)
