"""How a user's table is read, and what was found in it."""

from typing import Annotated, Literal

from pydantic import Field

from gradarium.spec.base import Input, Output

Kind = Literal["number", "category", "exact", "date", "time", "duration", "text"]
"""`exact` is a category whose spellings are kept apart, as Aa is from aa."""
WORD_KINDS: tuple[Kind, ...] = ("category", "exact", "text")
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
    language: Literal["en", "zh"] | None = Field(default=None, exclude_if=lambda name: not name)
    """The reader's. For `zh`, text that is not Unicode is taken for GBK, and the notes in
    predictions.csv are in Chinese. For an upload, Accept-Language gives the default."""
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
    placeholders: list[Annotated[str, Field(max_length=200)]] = Field(default=[], max_length=10_000)
    """Words that are gaps among numbers, dates and times, and categories elsewhere. Those that
    the reader finds are added."""
    keep_na: bool | None = None
    """Whether NA is a category, not a gap. By default, if it only stands among codes like EU."""
    literal: bool = False
    """Mend nothing: merge no spellings, supply no percent sign, find no placeholders, and guess
    neither times, durations, a kept NA, nor that a first column counts time."""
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


# Their texts, and those of the refusals, are in messages/en.json and messages/zh.json.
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
    "spellings_merged",
    "percent_mended",
    "na_kept",
]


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
