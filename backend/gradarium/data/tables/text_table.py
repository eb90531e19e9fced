"""A file's bytes into named columns of text."""

from collections.abc import Collection
from typing import NamedTuple

from gradarium.data.tables.delimited import split_lines, split_rows
from gradarium.data.tables.grid import Grid, build_grid
from gradarium.data.tables.messages import note, refusal
from gradarium.data.tables.separator import find_dialect
from gradarium.data.tables.text import decode
from gradarium.data.tables.workbook import is_workbook, open_sheet
from gradarium.spec.table import TABLE_LIMITS, Note, ReadOptions


class TextTable(NamedTuple):
    grid: Grid
    options: ReadOptions
    sheets: list[str]
    notes: list[Note]


def read_as_text(content: bytes, options: ReadOptions, labels: Collection[str] = ()) -> TextTable:
    """A last row that opens with one of the known `labels` is data, even if that is “Average”."""
    if len(content) > TABLE_LIMITS.file_bytes:
        raise refusal("file_too_large", megabytes=TABLE_LIMITS.file_bytes // 10**6)
    if not content:
        raise refusal("empty_table")
    notes: list[Note] = []
    found: dict[str, object] = dict.fromkeys(["encoding", "separator", "sheet"])
    if is_workbook(content):
        sheet = open_sheet(content, options.sheet)
        others = [name for name in sheet.all_names if name != sheet.name]
        if others and options.sheet is None:
            notes.append(note("other_sheets", sheet=sheet.name, sheets=others))
        grid = build_grid(sheet.rows, options, notes, labels)
        found["sheet"], sheets = sheet.name, sheet.all_names
    else:
        text, encoding = decode(content, options)
        if options.encoding is None and not encoding.startswith("utf") and not text.isascii():
            notes.append(note("encoding_guessed", encoding=encoding))
        lines = split_lines(text)
        dialect = find_dialect(lines, options.separator)
        grid = build_grid(split_rows(lines, dialect), options, notes, labels, spaced=dialect.spaced)
        found["encoding"], found["separator"], sheets = encoding, dialect.separator, []
    found["header"] = grid.header_row or "none"
    return TextTable(grid, options.model_copy(update=found), sheets, notes)
