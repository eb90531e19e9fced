"""Cells as text.

A column travels as one string with a cell on each line, called `lines`. That takes an eighth of
the memory of a list, pickles at once, and lets one regular expression check every cell.
"""

import unicodedata
from collections.abc import Collection, Iterable
from datetime import datetime, time
from typing import NamedTuple

from gradarium.data.categories import category_key

_SPREADSHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
MISSING = _SPREADSHEET_ERRORS.union(
    ["", "?", "？", "NA", "N/A", "n/a", "NaN", "nan", "NaT", "<NA>", "NULL", "null", "\\N"]
)
# These are missing among numbers or dates. Elsewhere they may be categories, such as "None".
PLACEHOLDERS = frozenset(
    "- -- --- – — —— − . .. / None none na NA Null NAN".split()  # noqa: SIM905
    + [sign + word for sign in ("", "+", "-") for word in ("inf", "Inf", "INF", "Infinity", "∞")]
)
_INVISIBLE = {"\ufeff": "", "\u200b": "", "\u00a0": " ", "\u202f": " "}


class Row(NamedTuple):
    number: int
    """Counting from 1, as the user's spreadsheet or editor does."""
    cells: list[str]


def as_text(value: object) -> str:
    """A workbook's cell or a JSON value, as a CSV file would have it."""
    if isinstance(value, str):
        return value.replace("\0", "")
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def pack(cells: Iterable[str]) -> str:
    """Cells as lines. A line break inside a cell becomes a space. No cell holds a NUL."""
    return "\0".join(cells).replace("\r", "").replace("\n", " ").replace("\0", "\n")


def column_of(rows: list[list[str]], column: int) -> list[str]:
    return [cells[column].strip() for cells in rows if column < len(cells)]


def made_of(lines: str, characters: bytes) -> bool:
    return lines.isascii() and not lines.encode().translate(None, characters + b"\n")


def normalized(text: str) -> str:
    """Text that looks the same made the same: macOS, for one, stores é as two characters."""
    if text.isascii():
        return text
    for character, replacement in _INVISIBLE.items():
        text = text.replace(character, replacement)
    # JSON can carry half of a surrogate pair, which no reply could then encode.
    return unicodedata.normalize("NFC", text).encode(errors="replace").decode()


def tidy_name(name: str) -> str:
    return " ".join(normalized(name).split())


def name_key(name: str) -> str:
    """The same for “Monthly charges”, “monthly_charges” and “MonthlyCharges”."""
    return category_key(tidy_name(name)).replace("_", "")


def tidy(lines: str, also_missing: Collection[str], keep_na: bool | None) -> str:
    """Every cell stripped, and the missing ones empty."""
    if not also_missing and made_of(lines, b"0123456789.,eE+-"):
        return lines
    missing = (MISSING - {"NA"} if keep_na else MISSING).union(map(tidy_name, also_missing))
    cells = map(str.strip, normalized(lines).split("\n"))
    return "\n".join(["" if cell in missing else cell for cell in cells])


def without(lines: str, gaps: Collection[str]) -> str:
    return "\n".join(["" if cell in gaps else cell for cell in lines.split("\n")])


def first_value(lines: str) -> str:
    return lines.lstrip("\n").partition("\n")[0]
