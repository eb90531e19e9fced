"""How a user's table is read, what was found in it, and all that can be said about it."""

from typing import Annotated, Literal

from pydantic import Field

from gradarium.spec.base import Input, Output

Kind = Literal["number", "category", "date", "text"]
Separator = Literal[",", ";", "\t", "|", "，", "spaces", "aligned"]
DecimalMark = Literal[".", ","]
Encoding = Literal[
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",  # Simplified Chinese; includes GBK
    "big5hkscs",  # Traditional Chinese
    "cp932",  # Japanese
    "cp949",  # Korean
    "cp1250",  # Central European
    "cp1251",  # Cyrillic
    "cp1252",  # Western European
    "mac-roman",
]
Fact = str | int | list[str]


class TableLimits(Output):
    """The largest table that is read."""

    file_bytes: int = 100_000_000
    unpacked_bytes: int = 300_000_000
    """A workbook is a zip archive of XML, which takes about 40 bytes a cell."""
    rows: int = 200_000
    columns: int = 2_000
    cells: int = 25_000_000
    line_characters: int = 1_000_000


TABLE_LIMITS = TableLimits()


class ReadOptions(Input):
    """Corrections to how a file is read. Whatever is null is worked out from the content."""

    separator: Separator | None = None
    """`spaces` is any run of spaces or tabs. `aligned` is a tab, or two spaces or more."""
    encoding: Encoding | None = None
    """How a text file's bytes stand for characters."""
    header: Annotated[int, Field(ge=1)] | Literal["none"] | None = None
    """The row with the column names, counting from 1 as a spreadsheet or an editor does."""
    sheet: Annotated[str, Field(max_length=255)] | None = None
    """A workbook's sheet. By default, the first visible one that holds a table."""
    decimal: DecimalMark | None = None
    """The decimal mark in a column that can be read both ways, such as one of 1,234."""
    day_first: bool | None = None
    """Whether 01/02/2024 is in February, in a column that can be read both ways."""
    missing: list[Annotated[str, Field(max_length=200)]] = Field(default=[], max_length=100)
    """More ways in which this file writes a missing value, such as -999."""
    kinds: dict[str, Kind] = Field(default={}, max_length=TABLE_LIMITS.columns)
    """Kinds by column name. A cell that does not fit the kind given here is an error."""


class Column(Output):
    """One column of a table."""

    name: str
    """Never empty, and unique in its table."""
    kind: Kind
    missing: int
    """Cells with no value."""
    identifier: bool
    """Whether it seems to name the rows rather than describe them."""
    distinct: int
    """Different values, not counting missing ones."""
    labels: list[str] = Field(default_factory=list)
    """If there are just two: both, as the file first writes them. One can be `data.positive`."""


NoteCode = Literal[
    "encoding_guessed",
    "other_sheets",
    "title_skipped",
    "no_header",
    "numbers_as_names",
    "subheader_skipped",
    "header_repeated",
    "footer_skipped",
    "short_rows",
    "row_names",
    "columns_renamed",
    "columns_absent",
    "decimal_assumed",
    "day_order_assumed",
    "two_digit_years",
    "read_as_missing",
    "stray_cell",
    "codes_not_numbers",
    "serial_dates",
    "similar_categories",
]
ErrorCode = Literal[
    "file_too_large",
    "unpacked_too_large",
    "too_many_rows",
    "too_many_columns",
    "too_many_cells",
    "line_too_long",
    "not_a_table",
    "damaged_workbook",
    "locked_workbook",
    "unknown_sheet",
    "wrong_encoding",
    "empty_table",
    "no_such_header",
    "unclosed_quote",
    "ragged_row",
    "not_a_number",
    "not_a_date",
]

# The English wording of each code. The names in braces are exactly its facts. `columns`,
# `sheets` and `values` are lists. Rows count from 1, as in the user's spreadsheet or editor.
NOTES: dict[NoteCode, str] = {
    "encoding_guessed": "The text was read as {encoding}. If letters look wrong, choose "
    "another encoding.",
    "other_sheets": "The sheet “{sheet}” was read. The workbook also has: {sheets}.",
    "title_skipped": "Rows above the table were skipped ({count}), starting with “{text}”.",
    "no_header": "No row looks like column names, so the columns were numbered.",
    "numbers_as_names": "Row {row} was taken as the column names, though it holds only numbers. "
    "If it is data, choose no header.",
    "subheader_skipped": "Row {row} was skipped, as it seems to belong to the header: “{text}”.",
    "header_repeated": "Rows that repeat the header were skipped ({count}), first row {row}.",
    "footer_skipped": "Row {row} was skipped, as it seems to be a total or a remark: “{text}”.",
    "short_rows": "Some rows end early ({count}), first row {row}. Their last cells were "
    "taken to be missing.",
    "row_names": "The header is one name short, so the first column was taken to name the rows.",
    "columns_renamed": "Columns with no name, or a repeated one, were named: {columns}.",
    "columns_absent": "The table does not have these columns: {columns}.",
    "decimal_assumed": "“{value}” in “{column}” can be read two ways. The decimal mark was "
    "taken to be “{decimal}”. If that is wrong, choose the other.",
    "day_order_assumed": "“{value}” in “{column}” can be read two ways, and was read as {date}. "
    "If that is wrong, change whether the day comes first.",
    "two_digit_years": "“{value}” in “{column}” has a short year, and was read as {date}. If "
    "that is wrong, save the dates with all four digits.",
    "read_as_missing": "In “{column}”, some cells ({count}) were taken to be missing: {values}.",
    "stray_cell": "“{column}” was not read as numbers or dates, because row {row} holds "
    "“{value}”. Correct such cells ({count}), or list them as missing values.",
    "codes_not_numbers": "“{column}” was kept as written, because a value like “{value}” would "
    "lose digits as a number. If it is a quantity, set its kind to number.",
    "serial_dates": "“{column}” was read as numbers, which may be a spreadsheet's count of days. "
    "If so, set its kind to date.",
    "similar_categories": "“{column}” has categories that look alike and were kept apart: "
    "{values}. If they mean the same, make them the same in the file.",
}
ERRORS: dict[ErrorCode, str] = {
    "file_too_large": "The file is larger than {megabytes} MB. Save fewer rows or columns.",
    "unpacked_too_large": "The workbook unpacks to more than {megabytes} MB. Save the sheet "
    "as CSV, or save fewer rows.",
    "too_many_rows": "The table has more than {limit} rows. Save a sample of them.",
    "too_many_columns": "The table has more than {limit} columns. Save fewer of them.",
    "too_many_cells": "The table spans more than {limit} cells. Save fewer rows or columns, "
    "and clear any stray cell far from the rest.",
    "line_too_long": "Row {row} is too long to be a row of a table. Save the table as CSV or xlsx.",
    "not_a_table": "This file is not a table that can be read (it looks like {format}). Save "
    "the table as CSV or xlsx.",
    "damaged_workbook": "This file is damaged, or is an archive or a document and not a "
    "workbook. Unpack it, or save the table again as xlsx or CSV.",
    "locked_workbook": "The workbook has a password. Save a copy without one.",
    "unknown_sheet": "There is no sheet “{sheet}”. Choose one of: {sheets}.",
    "wrong_encoding": "The file is not {encoding} text. Choose another encoding, or save it "
    "as CSV UTF-8.",
    "empty_table": "There are no rows of data. Check that the file was saved whole, and the "
    "choice of sheet and header.",
    "no_such_header": "Row {row} is empty or past the end, so it cannot be the header.",
    "unclosed_quote": "Row {row} opens a quotation mark that is not closed. Close it or remove it.",
    "ragged_row": "Row {row} has {found} cells where the table has {expected}: “{text}”. Put "
    "quotes around a value that holds the separator, write NA for a missing one, or choose "
    "another separator or header.",
    "not_a_number": "Row {row} of “{column}” holds “{value}”, which does not read as a number "
    "like the others. Correct it or leave it empty.",
    "not_a_date": "Row {row} of “{column}” holds “{value}”, which does not read as a date like "
    "the others. Write dates like 2024-01-31.",
}


class Note(Output):
    """Something that was skipped or assumed while reading."""

    code: NoteCode
    facts: dict[str, Fact]
    message: str
    """The same in English, for scripts."""


class TableDescription(Output):
    """What a file holds, and how it was read."""

    rows: int
    """Not counting the header, empty rows, or any that `notes` reports as skipped."""
    columns: list[Column]
    options: ReadOptions
    """The options as they were resolved. Those that do not apply to this file are null."""
    sheets: list[str]
    """A workbook's sheets. Empty for a text file."""
    preview: list[list[str]]
    """The first rows as they were written, long cells cut short. A missing cell is empty."""
    notes: list[Note]
