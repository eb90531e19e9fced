"""Rows of cells into named columns, leaving out whatever surrounds the data."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from gradarium.data.tables.cells import Row, as_text, pack, tidy_name
from gradarium.data.tables.footer import without_footer
from gradarium.data.tables.header import Layout, Opening
from gradarium.data.tables.messages import excerpt, note, refusal
from gradarium.data.tables.numbers import is_number
from gradarium.spec.table import TABLE_LIMITS, Note, ReadOptions

_OPENING_ROWS = 100
_LONGEST_NAME = 200
# Rows are packed into columns a batch at a time, while the processor still has them in cache.
_BATCH_CELLS = 20_000


@dataclass(frozen=True)
class Grid:
    columns: dict[str, str]
    """Each column's lines, by name."""
    row_numbers: list[int]
    header_row: int | None
    blank_rows: list[int]
    """Those among the data whose cells are all empty."""


def build_grid(
    all_rows: Iterable[Row],
    options: ReadOptions,
    notes: list[Note],
    labels: Collection[str],
    *,
    spaced: bool = False,
) -> Grid:
    """In a `spaced` file an empty cell leaves no trace, so a short row cannot be read."""
    blanks: list[Row] = []
    rows = _without_blanks(all_rows, blanks)
    opening = _take_opening(rows, options)
    layout, names = _find_names(opening, options, notes)
    first_rows = opening[layout.first_data :]
    if not first_rows:
        raise refusal("empty_table")

    data: Iterable[Row] = chain(first_rows, rows)
    header = None if layout.header is None else opening[layout.header]
    if header is None:
        names = [""] * max(len(row.cells) for row in first_rows)
    else:
        data = _without_repeats(data, header, notes)
        # A separator after the last name is not a column, unless the rows have it too.
        while not names[-1] and all(len(row.cells) < len(names) for row in first_rows):
            names.pop()
        if _has_row_names(first_rows, len(names)):
            names.insert(0, "")
            notes.append(note("row_names"))
    data = _of_width(without_footer(data, first_rows, labels, notes), len(names), spaced, notes)
    columns, row_numbers = _pack_columns(data, len(names))

    kept = [
        (name, lines) for name, lines in zip(names, columns, strict=True) if name or lines.strip()
    ]
    check_size(len(row_numbers), len(kept))
    names = _unique([name for name, _ in kept], notes if header else [])
    # An empty line is a row only where one cell is all that a row has.
    blank_rows = [row.number for row in blanks if len(row.cells) > 1 or len(kept) == 1]
    above = opening[layout.first_data - 1].number if header else row_numbers[0]
    return Grid(
        columns=dict(zip(names, (lines for _, lines in kept), strict=True)),
        row_numbers=row_numbers,
        header_row=header.number if header else None,
        blank_rows=[number for number in blank_rows if above < number < row_numbers[-1]],
    )


def grid_of_records(rows: Sequence[Mapping[str, object]]) -> Grid:
    names = {key: tidy_name(key) for key in dict.fromkeys(key for row in rows for key in row)}
    records = [{names[key]: value for key, value in row.items()} for row in rows]
    columns = [name for name in dict.fromkeys(names.values()) if name]
    check_size(len(records), len(columns))
    lines = {name: pack(as_text(record.get(name)) for record in records) for name in columns}
    return Grid(lines, list(range(1, len(records) + 1)), header_row=None, blank_rows=[])


def check_size(rows: int, columns: int) -> None:
    if rows == 0 or columns == 0:
        raise refusal("empty_table")
    if rows > TABLE_LIMITS.rows:
        raise refusal("too_many_rows", limit=TABLE_LIMITS.rows)
    if columns > TABLE_LIMITS.columns:
        raise refusal("too_many_columns", limit=TABLE_LIMITS.columns)
    if rows * columns > TABLE_LIMITS.cells:
        raise refusal("too_many_cells", limit=TABLE_LIMITS.cells)


def _without_blanks(rows: Iterable[Row], blanks: list[Row]) -> Iterator[Row]:
    for row in rows:
        if any(map(str.strip, row.cells)):
            yield row
        else:
            blanks.append(Row(row.number, row.cells[:2]))


def _take_opening(rows: Iterator[Row], options: ReadOptions) -> list[Row]:
    """The first rows, up to a good way past the header."""
    header_row = options.header if isinstance(options.header, int) else 0
    opening: list[Row] = []
    for row in rows:
        opening.append(row)
        check_size(len(opening), len(row.cells) - row.cells.count(""))
        if len(opening) >= _OPENING_ROWS and row.number >= header_row + _OPENING_ROWS:
            break
    if not opening:
        raise refusal("empty_table")
    return opening


def _find_names(
    rows: list[Row], options: ReadOptions, notes: list[Note]
) -> tuple[Layout, list[str]]:
    opening = Opening(rows, options.missing)
    if options.header is None:
        layout = opening.find_layout(options.kinds)
        if layout.header is None:
            notes.append(note("no_header"))
        elif all(map(is_number, rows[layout.header].cells)):
            notes.append(note("numbers_as_names", row=rows[layout.header].number))
    elif options.header == "none":
        layout = opening.layout_without_header()
    else:
        numbers = [row.number for row in rows]
        if options.header not in numbers:
            raise refusal("no_such_header", "header", row=options.header)
        layout = opening.layout_under(numbers.index(options.header))

    top = layout.first_data if layout.header is None else layout.header
    if top:
        notes.append(note("title_skipped", count=top, text=excerpt(rows[0].cells)))
    for row in rows[top + 1 : layout.first_data]:
        notes.append(note("subheader_skipped", row=row.number, text=excerpt(row.cells)))
    return layout, [] if layout.header is None else opening.names(layout.header)


def _has_row_names(rows: list[Row], names: int) -> bool:
    """R and pandas write a label before each row, and no name above those labels."""
    labels = {row.cells[0] for row in rows}
    return (
        all(len(row.cells) == names + 1 for row in rows)
        and any(row.cells[-1].strip() for row in rows)
        and len(labels) == len(rows)
        and not any(is_number(label) and not label.isdigit() for label in labels)
    )


def _without_repeats(rows: Iterable[Row], header: Row, notes: list[Note]) -> Iterator[Row]:
    """Files that were joined end to end keep their headers. A header of numbers may be data."""
    can_repeat = not all(map(is_number, header.cells))
    repeats = []
    for row in rows:
        if can_repeat and row.cells == header.cells:
            repeats.append(row.number)
        else:
            yield row
    if repeats:
        notes.append(note("header_repeated", count=len(repeats), row=repeats[0]))


def _of_width(rows: Iterable[Row], width: int, spaced: bool, notes: list[Note]) -> Iterator[Row]:
    short_rows = []
    for row in rows:
        found = len(row.cells)
        if found != width:
            if spaced or any(map(str.strip, row.cells[width:])):
                text = excerpt(row.cells)
                raise refusal("ragged_row", row=row.number, found=found, expected=width, text=text)
            if found < width:
                short_rows.append(row.number)
            row = Row(row.number, row.cells[:width] + [""] * (width - found))
        yield row
    if short_rows:
        notes.append(note("short_rows", count=len(short_rows), row=short_rows[0]))


def _pack_columns(rows: Iterator[Row], width: int) -> tuple[list[str], list[int]]:
    pieces: list[list[str]] = [[] for _ in range(width)]
    row_numbers: list[int] = []
    while batch := list(islice(rows, max(50, _BATCH_CELLS // width))):
        row_numbers.extend(row.number for row in batch)
        check_size(len(row_numbers), min(width, TABLE_LIMITS.columns))
        columns = zip(*(row.cells for row in batch), strict=True)
        for column_pieces, cells in zip(pieces, columns, strict=True):
            column_pieces.append(pack(cells))
    return ["\n".join(column_pieces) for column_pieces in pieces], row_numbers


def _unique(names: list[str], notes: list[Note]) -> list[str]:
    """A name that the file uses once is never changed to make room for another."""
    names = [name[:_LONGEST_NAME].rstrip() for name in names]
    reserved = set(names)
    unique: dict[str, None] = {}
    for position, name in enumerate(names, start=1):
        candidate, copy = name or f"column_{position}", 1
        while candidate in unique or (candidate != name and candidate in reserved):
            copy += 1
            candidate = f"{name or f'column_{position}'}_{copy}"
        unique[candidate] = None
    if renamed := [name for name in unique if name not in reserved]:
        notes.append(note("columns_renamed", columns=renamed))
    return list(unique)
