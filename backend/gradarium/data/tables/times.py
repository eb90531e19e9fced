"""Times of day (08:30, 8:30 PM) and durations (2h 50m, 26:15, 2小时50分), in hours."""

import re

import pandas as pd

from gradarium.data.tables.dates import parse_date

_UNITS = {"天": "days", "小时": "h", "分钟": "m", "分": "m", "秒": "s", "hrs": "h", "mins": "m"}
_DURATION = re.compile(r"(\d[\d.]* ?[a-z]+,? ?)*(\d+:[0-5]\d:[0-5]\d[\d.]*)?", re.ASCII)
# By themselves 5m may be metres, 20s an age, and 85分 a mark.
SURELY_TIME = re.compile(r"\d(:\d\d| ?(h|min|sec|day|天|小时|分钟|秒)|m ?\d)")


def parse_time(cell: str) -> float | None:
    moment = parse_date(f"2000-01-01 {cell}", day_first=True)
    return moment.hour + moment.minute / 60 + moment.second / 3600 if moment else None


def parse_duration(cell: str) -> float | None:
    text = cell.lower() + (":00" if cell.count(":") == 1 else "")
    for unit, spelling in _UNITS.items():
        text = text.replace(unit, spelling)
    try:
        return pd.Timedelta(text) / pd.Timedelta("1h") if _DURATION.fullmatch(text) else None
    except (ValueError, OverflowError):
        return None
