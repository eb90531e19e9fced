"""Rows of cells into named columns, leaving out whatever surrounds the data."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from gradarium.data.messages import excerpt, note, refusal
from gradarium.data.tables.cells import Row, as_text, pack, tidy_name
from gradarium.data.tables.footer import without_footer
from gradarium.data.tables.header import Layout, Opening
from gradarium.data.tables.numbers import is_number
from gradarium.data.tables.reading import Source
from gradarium.spec.table import TABLE_LIMITS, Note, ReadOptions

_OPENING_ROWS = 100
_LONGEST_NAME = 200
# Rows are packed into columns a batch at a time, while the processor still has them in cache.
_BATCH_CELLS = 20_000


class Grid(NamedTuple):
    columns: dict[str, str]
    """Each column's lines, by name."""
    row_numbers: list[int]
    options: ReadOptions
    sheets: list[str]
    notes: list[Note]


def build_grid(source: Source, labels: Collection[str] = ()) -> Grid:
    """A last row that opens with one of the known `labels` is data, even if that is “Average”."""
    all_rows, options, sheets, notes = source
    rows = (row for row in all_rows if any(map(str.strip, row.cells)))
    opening = _take_opening(rows, options)
    layout, names = _find_names(opening, options, notes)
    first_rows = opening[layout.first_data :]
    check_size(len(first_rows), columns=1)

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
    # In a file separated by spaces an empty cell leaves no trace, so a short row cannot be read.
    spaced = options.separator in ("spaces", "aligned")
    data = _of_width(without_footer(data, first_rows, labels, notes), len(names), spaced, notes)
    columns, row_numbers = _pack_columns(data, len(names))

    kept = [at for at, name in enumerate(names) if name or columns[at].strip()]
    check_size(len(row_numbers), len(kept))
    names = _unique([names[at] for at in kept], notes if header else [])
    options.header = header.number if header else "none"
    named = {name: columns[at] for name, at in zip(names, kept, strict=True)}
    return Grid(named, row_numbers, options, sheets, notes)


def grid_of_records(rows: Sequence[Mapping[str, object]], options: ReadOptions) -> Grid:
    names = {key: tidy_name(key) for key in dict.fromkeys(key for row in rows for key in row)}
    records = [{names[key]: value for key, value in row.items()} for row in rows]
    columns = [name for name in dict.fromkeys(names.values()) if name]
    check_size(len(records), len(columns))
    lines = {name: pack(as_text(record.get(name)) for record in records) for name in columns}
    return Grid(lines, list(range(1, len(records) + 1)), options, [], [])


def check_size(rows: int, columns: int) -> None:
    if rows == 0 or columns == 0:
        raise refusal("empty_table")
    if rows > TABLE_LIMITS.rows:
        raise refusal("too_many_rows", limit=TABLE_LIMITS.rows)
    if columns > TABLE_LIMITS.columns:
        raise refusal("too_many_columns", limit=TABLE_LIMITS.columns)
    if rows * columns > TABLE_LIMITS.cells:
        raise refusal("too_many_cells", limit=TABLE_LIMITS.cells)


def _take_opening(rows: Iterator[Row], options: ReadOptions) -> list[Row]:
    """The first rows, up to a good way past the header."""
    header_row = options.header if isinstance(options.header, int) else 0
    opening: list[Row] = []
    for row in rows:
        opening.append(row)
        check_size(len(opening), len(row.cells) - row.cells.count(""))
        if len(opening) >= _OPENING_ROWS and row.number >= header_row + _OPENING_ROWS:
            break
    check_size(len(opening), columns=1)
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
    elif options.header in (numbers := [row.number for row in rows]):
        layout = opening.layout_under(numbers.index(options.header))
    else:
        raise refusal("no_such_header", "header", row=options.header)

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
    batches: list[list[str]] = []
    row_numbers: list[int] = []
    while batch := list(islice(rows, max(50, _BATCH_CELLS // width))):
        row_numbers.extend(row.number for row in batch)
        check_size(len(row_numbers), min(width, TABLE_LIMITS.columns))
        batches.append(list(map(pack, zip(*(row.cells for row in batch), strict=True))))
    return ["\n".join(batch[at] for batch in batches) for at in range(width)], row_numbers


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
