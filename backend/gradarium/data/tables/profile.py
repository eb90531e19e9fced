"""Describing a column: categories or free text, and whether it only names the rows."""

import re
import unicodedata

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gradarium.data.tables.numbers import has_marks, is_number
from gradarium.spec.table import Column, Kind

_FEW_VALUES = 20
_MOST_CATEGORIES = 1_000
_LONGEST_LABEL = 40
# In a shorter table, values that all differ may do so by chance.
_ENOUGH_ROWS = 10
_IDENTIFIER_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|guid)([\W_]|$)|name$|^(no\.?|nr\.?|#|index|row|unnamed: 0)$"
    r"|^(row|serial|sl|s|record|case|account|order|phone)[\W_]*(no\.?|number|num)$)"
    r"|(Id|ID)$|(编号|編號|序号|序號|学号|工号|单号|卡号|账号|证号|号码|手机号|姓名|名称)$"
)


def describe_numbers(name: str, values: NDArray[np.float64], *, leads: bool) -> Column:
    """`leads` is for the first of several columns, the usual place for row numbers."""
    present = np.sort(values[~np.isnan(values)])
    distinct = int(np.count_nonzero(present[1:] != present[:-1])) + bool(present.size)
    identifier = False
    if distinct > max(2, 0.9 * present.size) and np.array_equal(present, np.round(present)):
        counts_rows = present[0] in (0, 1) and present[-1] == present[0] + values.size - 1
        identifier = bool(
            _IDENTIFIER_NAME.search(name)
            or (leads and counts_rows and distinct == values.size >= _ENOUGH_ROWS)
        )
    missing = values.size - present.size
    return Column(
        name=name, kind="number", missing=missing, identifier=identifier, distinct=distinct
    )


def describe_dates(name: str, values: NDArray[np.datetime64]) -> Column:
    present = values[~np.isnat(values)]
    missing, distinct = values.size - present.size, len(pd.unique(present))
    return Column(name=name, kind="date", missing=missing, identifier=False, distinct=distinct)


def describe_words(name: str, values: pd.Categorical, kind: Kind | None) -> Column:
    missing, distinct = int(values.isna().sum()), len(values.categories)
    present = len(values) - missing
    short = sum(map(len, values.categories.tolist())) <= _LONGEST_LABEL * distinct
    if _IDENTIFIER_NAME.search(name):
        identifier = distinct > max(2, present / 2)
    else:
        # Measurements also all differ, and end up here when a stray word is among them.
        measured = any(has_marks(cell) and is_number(cell) for cell in values.categories[:5])
        unique = present >= _ENOUGH_ROWS and distinct >= 0.98 * present
        identifier = short and unique and not measured
    if kind is None:
        few = distinct <= _FEW_VALUES and (short or distinct < present)
        recurring = distinct <= min(_MOST_CATEGORIES, present / 2)
        kind = "category" if present and not identifier and (few or recurring) else "text"
    return Column(name=name, kind=kind, missing=missing, identifier=identifier, distinct=distinct)


def look_alikes(values: pd.Categorical) -> list[str]:
    """Two categories that differ only in case, width, spacing or a full stop, if there are any."""
    seen: dict[str, str] = {}
    for category in values.categories.tolist():
        plain = unicodedata.normalize("NFKC", category).casefold().replace(" ", "").rstrip(".。")
        if seen.setdefault(plain, category) != category:
            return [seen[plain], category]
    return []
