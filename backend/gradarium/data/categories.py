"""When two spellings are one category, and when NA is one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

_CODE = re.compile(r"(?!(YES|NO|TRUE|FALSE|MALE|FEMALE)$)[A-Z]{2,6}")


def category_key(text: str) -> str:
    """What is left of a spelling without its case, width, spacing or a trailing full stop."""
    plain = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    return plain.rstrip(".。") or plain


def usual_spellings(cells: Iterable[str]) -> dict[str, str]:
    """For each spelling that is not its category's commonest, the one that is."""
    usual: dict[str, str] = {}
    commonest_first = [cell for cell, _ in Counter(cells).most_common() if cell]
    spellings = {cell: usual.setdefault(category_key(cell), cell) for cell in commonest_first}
    return {cell: spelling for cell, spelling in spellings.items() if cell != spelling}


def is_na_a_code(columns: Iterable[str]) -> bool:
    """Whether NA is North America or Namibia: it only ever stands among codes such as EU or APAC.
    Each column is one string, with a cell on each line."""
    cells = (set(column.split("\n")) for column in columns if "NA" in column)
    beside = [each - {"NA", ""} for each in cells if "NA" in each]
    return bool(beside) and all(each and all(map(_CODE.fullmatch, each)) for each in beside)
