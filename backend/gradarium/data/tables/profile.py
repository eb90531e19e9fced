"""Describing a column: categories or free text, and whether it only names the rows."""

import re

import numpy as np
import pandas as pd

from gradarium.data.tables.numbers import has_marks, is_number
from gradarium.spec.table import WORD_KINDS, Column, Kind

_FEW_VALUES, _MOST_CATEGORIES, _LONGEST_LABEL = 20, 1_000, 40
# In a shorter table, values that all differ may do so by chance.
_ENOUGH_ROWS = 10
_TRUTH_VALUES = {"True": "true", "TRUE": "true", "False": "false", "FALSE": "false"}
_IDENTIFIER_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|guid)([\W_]|$)|name$|^(no\.?|nr\.?|#|index|row|unnamed: 0)$"
    r"|^(row|serial|sl|s|record|case|account|order|phone)[\W_]*(no\.?|number|num)$)"
    r"|(Id|ID)$|(编号|編號|序号|序號|学号|工号|单号|卡号|账号|证号|号码|手机号|姓名|名称)$"
)
UNIT_OF_TIME = re.compile(
    r"(?i)^(t|time|period|second|minute|hour|day|week|month|quarter|year)s?([\W_].*|no|num\w*)?$"
    r"|^第?几?(秒|分钟|小时|天|日|周|星期|月|季度|年|时间)[次数份]?$"
)


def categorical(lines: str) -> pd.Series:
    """Each program that saves a file spells true and false its own way, so they are made alike."""
    cells = [_TRUTH_VALUES.get(cell, cell) or None for cell in lines.split("\n")]
    return pd.Series(cells, dtype="str").astype("category")


def describe(name: str, values: pd.Series, kind: Kind | None, *, leads: bool = False) -> Column:
    """No `kind` is for words. `leads` is for the first column, the usual place for row numbers."""
    present, distinct = int(values.count()), values.nunique()
    is_named_so, identifier = bool(_IDENTIFIER_NAME.search(name)), False
    if kind == "number" and distinct > max(2, 0.9 * present) and not np.any(values.dropna() % 1):
        counts_rows = values.min() in (0, 1) and np.ptp(values) + 1 == len(values) == distinct
        identifier = is_named_so or bool(leads and counts_rows and distinct >= _ENOUGH_ROWS)
    elif kind is None or kind in WORD_KINDS:
        labels = values.cat.categories.tolist()
        short = sum(map(len, labels)) <= _LONGEST_LABEL * distinct
        # Measurements also all differ, and end up here when stray words are among them.
        measured = any(has_marks(cell) and is_number(cell) for cell in labels[:5])
        unique = present >= _ENOUGH_ROWS and distinct >= 0.98 * present and short and not measured
        identifier = distinct > max(2, present / 2) if is_named_so else unique
        few = distinct <= _FEW_VALUES and (short or distinct < present)
        recurring = distinct <= min(_MOST_CATEGORIES, present / 2)
        kind = kind or ("category" if present and not identifier and (few or recurring) else "text")
    missing = len(values) - present
    return Column(name=name, kind=kind, missing=missing, identifier=identifier, distinct=distinct)
