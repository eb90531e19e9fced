"""A file's bytes into rows of text."""

from collections.abc import Iterator

from gradarium.data.messages import note, refusal
from gradarium.data.tables.cells import Row
from gradarium.data.tables.delimited import split_lines, split_rows
from gradarium.data.tables.separator import find_dialect
from gradarium.data.tables.text import decode
from gradarium.data.tables.workbook import is_workbook, open_sheet
from gradarium.spec.table import TABLE_LIMITS, Note, ReadOptions

Source = tuple[Iterator[Row], ReadOptions, list[str], list[Note]]


def open_rows(content: bytes, options: ReadOptions) -> Source:
    """The rows, the options as far as they are settled, a workbook's sheets, and the notes."""
    if len(content) > TABLE_LIMITS.file_bytes:
        raise refusal("file_too_large", megabytes=TABLE_LIMITS.file_bytes // 10**6)
    if not content:
        raise refusal("empty_table")
    notes: list[Note] = []
    found = options.model_copy(update={"encoding": None, "separator": None, "sheet": None})
    if is_workbook(content):
        sheet = open_sheet(content, options.sheet)
        rows, sheets, found.sheet = sheet.rows, sheet.all_names, sheet.name
        if options.sheet is None and (others := [name for name in sheets if name != sheet.name]):
            notes.append(note("other_sheets", sheet=sheet.name, sheets=others))
    else:
        text, found.encoding = decode(content, options)
        if options.encoding is None and not found.encoding.startswith("utf") and not text.isascii():
            notes.append(note("encoding_guessed", encoding=found.encoding))
        lines = split_lines(text)
        dialect = find_dialect(lines, options.separator)
        rows, sheets, found.separator = split_rows(lines, dialect), [], dialect.separator
    return rows, found, sheets, notes
