"""A workbook (xlsx, xls or ods) into rows of cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from pydantic_core import to_json
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from gradarium.data.messages import refusal
from gradarium.data.tables.cells import Row, as_text
from gradarium.spec.table import TABLE_LIMITS

_ROWS_AT_ONCE = 100
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DECLARED_CORNER = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')


class Sheet(NamedTuple):
    name: str
    all_names: list[str]
    visible_names: list[str]
    rows: Iterator[Row]


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def open_sheet(content: bytes, name: str | None) -> Sheet:
    if content.startswith(_ZIP):
        _check_unpacked_size(content)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            sheets = [s for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            names = [sheet.name for sheet in sheets]
            if name is not None and name not in names:
                raise refusal("unknown_sheet", "sheet", sheet=name, sheets=names)
            visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            sheet = _first_table(workbook, visible if name is None else [name])
            return Sheet(sheet.name, names, visible, _rows(sheet))
    except PasswordError:
        raise refusal("locked_workbook") from None
    except CalamineError:
        raise refusal("damaged_workbook") from None


def _first_table(workbook: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """A sheet of a single row or column is usually a cover page, so it is the last resort."""
    slim = []
    for name in names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height > 1 and sheet.width > 1:
            return sheet
        slim.append(sheet)
    if not any(sheet.height for sheet in slim):
        raise refusal("empty_table")
    return max(slim, key=lambda sheet: sheet.height)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    rows, numbers = sheet.iter_rows(), count(1)
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        columns = map(_as_texts, zip(*batch, strict=True))
        for cells in zip(*columns, strict=True):
            yield Row(next(numbers), list(cells))


def _as_texts(values: tuple[object, ...]) -> list[str]:
    """As `as_text` gives them. A JSON encoder is five times faster at numbers and gaps, and
    spells only those under 0.0001 differently."""
    types = list(map(type, values))
    if types.count(float) + (values.count("") if str in types else 0) == len(values):
        text = to_json(values).decode()[1:-1].replace('""', "") + ","
        if "e-" not in text and "0.0000" not in text:
            return text.replace(".0,", ",").split(",")[:-1]
    return list(map(as_text, values))


def _check_unpacked_size(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > TABLE_LIMITS.unpacked_bytes:
                raise refusal("unpacked_too_large", megabytes=TABLE_LIMITS.unpacked_bytes // 10**6)
            for part in archive.namelist():
                if part.startswith("xl/worksheets/") and _span(archive, part) > TABLE_LIMITS.cells:
                    raise refusal("too_many_cells", limit=TABLE_LIMITS.cells)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise refusal("damaged_workbook") from None


def _span(archive: zipfile.ZipFile, part: str) -> int:
    """Rows × columns up to a sheet's far corner.

    Calamine sets memory aside for all of them, so a tiny file with one value in the last cell of
    a sheet would take hundreds of gigabytes.
    """
    with archive.open(part) as xml:
        opening = xml.read(4096)
        declared = _DECLARED_CORNER.search(opening)
        if declared and (span := _column(declared[1]) * int(declared[2])) <= TABLE_LIMITS.cells:
            return span
        # The declared corner also counts cells that are only formatted, so look at the values.
        letters, last_row = set(), 0
        for cell in _FILLED_CELL.finditer(opening + xml.read()):
            letters.add(cell[1])
            last_row = max(last_row, int(cell[2]))
    return max(map(_column, letters), default=0) * last_row


def _column(letters: bytes) -> int:
    """A is 1, Z is 26, AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
