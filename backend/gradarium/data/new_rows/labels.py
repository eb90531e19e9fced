"""Which trained category a new cell stands for, however it is spelled."""

import re
import unicodedata
from collections.abc import Callable, Hashable
from decimal import Decimal

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.data.categories import category_key
from gradarium.data.messages import refusal
from gradarium.data.new_rows.columns import NewColumns

_YES = ["true", "yes", "y", "t", "是", "真", "wahr", "vrai"]
_NO = ["false", "no", "n", "f", "否", "假", "falsch", "faux"]
_TRUTHS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
# A spreadsheet turns 007 into 7, and pandas turns 7 into 7.0. But 7,000 may be thousands.
_NUMBER = re.compile(r"[-+]?\d+(?:[.,](?!\d{3}$)\d+)?", re.ASCII)


def read_categories(columns: NewColumns, name: str, known: list[str]) -> Floats:
    """Each cell's place among the `known` labels. An unknown one comes after the last."""
    cells, labels = columns.cells(name), _Labels(known, is_exact=columns.kinds[name] == "exact")
    places = {"": np.nan}
    for cell in dict.fromkeys(filter(None, cells)):
        matching = labels.matching(cell)
        if len(matching) > 1:
            where = columns.where(name, cells.index(cell))
            raise refusal("category_undecided", values=matching, **where)
        places[cell] = known.index(matching[0]) if matching else len(known)
    codes = np.array([places[cell] for cell in cells], dtype=float)
    columns.note_cells(name, codes == len(known), "unknown_category")
    return codes


class _Labels:
    """One column's trained categories."""

    def __init__(self, labels: list[str], is_exact: bool) -> None:
        # From the strictest likeness to the loosest. Each gives None where it does not apply.
        keys: list[Callable[[str], Hashable]] = [str, _with_its_case]
        # Where training kept Aa apart from aa, case has a meaning, and AA is a third category.
        has_case = len(set(map(category_key, labels))) < len(set(map(_with_its_case, labels)))
        if not (is_exact or has_case):
            keys.append(category_key)
        keys.append(_as_number)
        if _is_yes_or_no(labels):
            keys.append(as_truth)
        self._indexes: list[tuple[Callable[[str], Hashable], dict[Hashable, list[str]]]] = []
        for key in keys:
            index: dict[Hashable, list[str]] = {}
            for label in labels:
                index.setdefault(key(label), []).append(label)
            index.pop(None, None)
            self._indexes.append((key, index))

    def matching(self, cell: str) -> list[str]:
        """None for an unknown category, and several for a cell that could be any of them."""
        return next((index[key(cell)] for key, index in self._indexes if key(cell) in index), [])


def as_truth(text: str) -> bool | None:
    number = _as_number(text)
    return bool(number) if number in (0, 1) else _TRUTHS.get(category_key(text))


def _is_yes_or_no(labels: list[str]) -> bool:
    """A third category, such as “unknown”, may go with the two. F beside M is no “false”."""
    truths = [as_truth(label) for label in labels]
    return truths.count(True) == truths.count(False) == 1 and len(labels) <= 3


def _with_its_case(text: str) -> str:
    plain = "".join(unicodedata.normalize("NFKC", text).split())
    return plain.rstrip(".。") or plain


def _as_number(text: str) -> Decimal | None:
    plain = category_key(text)
    return Decimal(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None
