"""Finding the model's columns in a file: its encoding, its sheet, and the columns' names."""

from collections.abc import Collection, Iterator
from contextlib import suppress

import numpy as np

from gradarium.data.categories import category_key
from gradarium.data.messages import TableError, note, refusal
from gradarium.data.tables.cells import Row, name_key
from gradarium.data.tables.grid import Grid, build_grid, check_size
from gradarium.data.tables.reading import open_rows
from gradarium.data.tables.workbook import is_workbook, open_sheet
from gradarium.spec.table import Encoding, Kind, ReadOptions

_SEARCHED_BYTES = 50_000


def read_file(
    content: bytes,
    options: ReadOptions,
    needed: dict[str, Kind],
    labels: list[str],
    trained_with: ReadOptions,
) -> Grid:
    """`options` are the user's corrections. `labels` are the categories that the model knows."""
    options = options.model_copy(update={"kinds": needed})  # The header is found by these names.
    if trained_with.encoding == "gb18030":
        options.language = options.language or "zh"
    if is_workbook(content):
        return _sheet_with(content, options, labels)
    words = [*needed, *labels]
    options.encoding = options.encoding or _encoding_of(words, content, trained_with.encoding)
    return _read_grid(content, options, labels)


def find_columns(wanted: Collection[str], present: Collection[str]) -> dict[str, str]:
    """For each wanted name, the file's spelling of it. One that two columns could be is absent."""
    by_key: dict[str, list[str]] = {}
    for name in present:
        if name not in wanted:
            by_key.setdefault(name_key(name), []).append(name)
    found = {name: name for name in wanted if name in present}
    others = [name for name in wanted if name not in found]
    keys = list(map(name_key, others))
    for name, key in zip(others, keys, strict=True):
        if len(by_key.get(key, ())) == 1 and keys.count(key) == 1:
            found[name] = by_key[key][0]
    return found


def _encoding_of(
    words: list[str], content: bytes, training_encoding: Encoding | None
) -> Encoding | None:
    """One in which the file holds more of the training table's words than it does as UTF-8.
    Failing that, it is guessed as for an upload, though a few rows give little to go by."""
    opening = content[:_SEARCHED_BYTES]
    # UTF-16 shows itself by its NULs, and its bytes could spell anything by chance.
    if opening.isascii() or b"\0" in opening:
        return None
    keys = set(map(category_key, words))
    likely: list[Encoding] = ["utf-8", training_encoding or "utf-8", "gb18030", "cp1252"]
    words_found = {}
    for encoding in likely:
        text = category_key(opening.decode(encoding, errors="replace"))
        words_found[encoding] = sum(key in text for key in keys)
    best = max(words_found, key=words_found.__getitem__)
    return best if words_found[best] > words_found["utf-8"] else None


def _sheet_with(content: bytes, options: ReadOptions, labels: list[str]) -> Grid:
    """The sheet that was chosen, or else the only one that has the model's columns."""
    if options.sheet is not None:
        return _read_grid(content, options, labels)
    fitting: dict[str, Grid] = {}
    for name in open_sheet(content, None).visible_names:
        with suppress(TableError):  # A cover page need not be a table.
            sheet = _read_grid(content, options.model_copy(update={"sheet": name}), labels)
            if len(find_columns(options.kinds, sheet.columns)) == len(options.kinds):
                fitting[name] = sheet
    if len(fitting) > 1:
        raise refusal("sheet_undecided", "sheet", sheets=list(fitting))
    if not fitting:  # The usual sheet is read, so that the refusal can say what it lacks.
        return _read_grid(content, options, labels)
    name, sheet = fitting.popitem()
    if others := [other for other in sheet.sheets if other != name]:
        sheet.notes.append(note("other_sheets", sheet=name, sheets=others))
    return sheet


def _read_grid(content: bytes, options: ReadOptions, labels: list[str]) -> Grid:
    """Training leaves blank rows out. Here each keeps its place, so that the answers line up."""
    rows, found, sheets, notes = open_rows(content, options)
    blank_widths: dict[int, int] = {}

    def watched() -> Iterator[Row]:
        for row in rows:
            if not any(map(str.strip, row.cells)):
                blank_widths[row.number] = len(row.cells)
            yield row

    grid = build_grid((watched(), found, sheets, notes), labels)
    header = grid.options.header
    above = header if isinstance(header, int) else grid.row_numbers[0]
    # An empty line is a row only where one cell is all that a row has.
    blanks = [
        number
        for number, width in blank_widths.items()
        if above < number < grid.row_numbers[-1] and (width > 1 or len(grid.columns) == 1)
    ]
    return _with_blank_rows(grid, blanks) if blanks else grid


def _with_blank_rows(grid: Grid, blanks: list[int]) -> Grid:
    numbers = [*grid.row_numbers, *blanks]
    check_size(len(numbers), len(grid.columns))
    order = np.argsort(numbers).tolist()
    columns = {}
    for name, lines in grid.columns.items():
        cells = lines.split("\n") + [""] * len(blanks)
        columns[name] = "\n".join([cells[place] for place in order])
    return grid._replace(columns=columns, row_numbers=sorted(numbers))
