"""Numbers as people write them: 1,234.5 or 1 234,5 or (12) or 5% or ¥３."""

import re
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from gradarium.data.tables.cells import made_of
from gradarium.spec.table import DecimalMark

_CURRENCIES = "$€£¥₹₩元"
_TO_ASCII = str.maketrans("０１２３４５６７８９．，＋－％（）￥−–’", "0123456789.,+-%()¥--'")
_OTHER: dict[DecimalMark, DecimalMark] = {".": ",", ",": "."}


def _pattern(mark: DecimalMark) -> str:
    point, other = re.escape(mark), re.escape(_OTHER[mark])
    # Thousands come in threes, or in India in twos and then a three.
    grouped = rf"[1-9]\d{{0,2}}(?:[{other} ']\d{{3}})+|[1-9]\d?(?:{other}\d\d)+{other}\d{{3}}"
    digits = rf"(?:(?:{grouped}|\d++)(?:{point}\d*+)?|{point}\d++)"
    money = rf"(?:[{_CURRENCIES}] ?{digits}|{digits}(?: ?[{_CURRENCIES}%])?)"
    return (
        rf"[-+]?(?:\d++{point}?\d*+|{point}\d++)(?:[eE][-+]?\d++)?"
        rf"|[-+]?{money}|[{_CURRENCIES}] ?-{digits}|\({money}\)|{digits}-"
    )


_FLAGS = re.MULTILINE | re.ASCII
_NOT_A_NUMBER = {mark: re.compile(rf"^(?!(?:{_pattern(mark)})$).+", _FLAGS) for mark in _OTHER}
_NEGATIVE = re.compile(r"^\((.+)\)$|^(.+)-$", _FLAGS)
# Anything but 1.234 or 1,234, which are numbers with either decimal mark.
_TELLING = re.compile(r"^(?![^\d.,\n]*[1-9]\d{0,2}[.,]\d{3}[^\d.,eE\n]*$).*[.,]", _FLAGS)
_LOSES_DIGITS = re.compile(r"^(?:0\d+|\d{16,})$", _FLAGS)


def is_number(cell: str) -> bool:
    cell = _in_ascii(cell.strip())
    return bool(cell) and not all(pattern.match(cell) for pattern in _NOT_A_NUMBER.values())


def parse_numbers(lines: str, mark: DecimalMark) -> NDArray[np.float64] | None:
    """The column's values, NaN where it is empty. None unless every cell is a number."""
    if made_of(lines, b"0123456789eE+-" + mark.encode()):
        with suppress(ValueError):
            return _floats(lines.replace(mark, "."))
    if first_non_number(lines, mark) is not None:
        return None
    lines = _in_ascii(lines)
    if "(" in lines or "-\n" in lines or lines.endswith("-"):
        lines = _NEGATIVE.sub(r"-\1\2", lines)
    for decoration in f"{_CURRENCIES} '{_OTHER[mark]}":
        lines = lines.replace(decoration, "")
    # 5% is 0.05, which is also what a spreadsheet stores for it.
    return _floats(lines.replace(mark, ".").replace("%", "e-2"))


def first_non_number(lines: str, mark: DecimalMark) -> int | None:
    """The position of the first cell that is no number, or is in a second currency."""
    lines = _in_ascii(lines)
    if stray := _NOT_A_NUMBER[mark].search(lines):
        return lines.count("\n", 0, stray.start())
    lines = lines.replace("元", "¥")
    currencies = sorted(lines.index(sign) for sign in _CURRENCIES if sign in lines)
    return lines.count("\n", 0, currencies[1]) if len(currencies) > 1 else None


def two_way_number(lines: str) -> str | None:
    """A cell like 1,234, if no other in its column shows which mark is the decimal one."""
    if not has_marks(lines) or _TELLING.search(_in_ascii(lines)):
        return None
    return next(cell for cell in lines.split("\n") if has_marks(cell))


def has_marks(lines: str) -> bool:
    return any(mark in lines for mark in ".,．，")


def code_in(lines: str) -> str | None:
    """In a column of whole numbers, one like 007 or a card's number, which a float would change."""
    found = None if has_marks(lines) else _LOSES_DIGITS.search(lines)
    return found[0] if found else None


def _in_ascii(lines: str) -> str:
    return lines if lines.isascii() else lines.translate(_TO_ASCII)


def _floats(lines: str) -> NDArray[np.float64]:
    return np.array([cell or "nan" for cell in lines.split("\n")], dtype=np.float64)
