"""What recurs in a date, and a count of days hides: its hour, weekday and month."""

from typing import Literal

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.spec.table import Kind

DatePart = Literal["hour", "weekday", "month"]

# Weekdays count from Monday, which is 1.
PART_NAMES: dict[DatePart, list[str]] = {
    "hour": ["sin(hour)", "cos(hour)"],
    "weekday": [f"weekday = {number}" for number in range(1, 8)],
    "month": [f"month = {number}" for number in range(1, 13)],
}
_ROWS_FOR_EACH_INPUT = 10
_THURSDAY = 3  # Day 0 is 1 January 1970.


def part_inputs(part: DatePart, days: Floats) -> Floats:
    """[row, input], from days since 1970. A gap is all zeros."""
    if part == "hour":
        # As a point on a clock face, so that 23:59 lies next to 00:00.
        angle = 2 * np.pi * (days % 1)
        inputs = np.column_stack([np.sin(angle), np.cos(angle)])
    else:
        dates = np.floor(np.nan_to_num(days)).astype("datetime64[D]")
        is_weekday = part == "weekday"
        count = (dates + _THURSDAY if is_weekday else dates.astype("datetime64[M]")).astype(int)
        period = len(PART_NAMES[part])
        inputs = np.eye(period)[count % period]
    return np.where(np.isnan(days)[:, None], 0.0, inputs)


def useful_parts(days: Floats, is_split_in_time: bool) -> list[DatePart]:
    """Those that vary among these training rows, and that there are rows enough to learn."""
    days = days[~np.isnan(days)]
    parts = [
        part
        for part, names in PART_NAMES.items()
        if len(days) >= _ROWS_FOR_EACH_INPUT * len(names)
        and np.ptp(part_inputs(part, days), axis=0).max() > 1e-6
    ]
    # Later rows would fall in months that the model has never seen.
    if "month" in parts and is_split_in_time and np.ptp(days) < 365:
        parts.remove("month")
    return parts


def as_written(value: float, kind: Kind | None) -> str | None:
    """A count of days or of hours, the way that a table writes a date or a time."""
    if kind == "date":
        moment = np.datetime64(round(value * 24 * 60), "m")
        return str(moment).replace("T", " ").removesuffix(" 00:00")
    if kind in ("time", "duration"):
        hours, seconds = divmod(round(value * 3600), 3600)
        return f"{hours}:{seconds // 60:02}:{seconds % 60:02}".removesuffix(":00")
    return None
