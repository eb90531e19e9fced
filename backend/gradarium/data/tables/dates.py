"""Dates as people write them: 2024-01-31, 2024年1月31日, 31/01/2024, Jan 31, 2024 9:30 PM."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    spelling: number
    for number, name in enumerate(_NAMES.split(), start=1)
    for spelling in (name, name[:3], name[:4])
}
_CLOCK = r"(?:,?[ T]+(?P<clock>\d\d?:\d\d[\d:.]*) ?(?P<half>[AP]M)?(?P<zone>Z|[-+][\d:]+| ?UTC)?)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_FORMS = [
    re.compile(form + _CLOCK, re.IGNORECASE | re.ASCII)
    for form in (
        # `first` and `second` are the day and the month, in an order that the cell may not show.
        rf"(?P<first>\d\d?)(?P<mark>[-/])(?P<second>\d\d?)(?P=mark){_YEAR}",
        r"(?P<first>\d\d?)\.(?P<second>\d\d?)\.(?P<year>\d{4})",
        r"(?P<first>\d\d)\.(?P<second>\d\d)\.(?P<year>\d\d)",
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<year>\d{4})年(?P<month>\d\d?)月(?:(?P<day>\d\d?)[日号])?",
        r"(?P<year>(?:19|20)\d\d)[-/](?P<month>\d\d?)",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<day>\d\d?)[- /](?P<name>[a-z]{{3,9}})\.?[- /]{_YEAR}",
        r"(?P<name>[a-z]{3,9})\.?[- ](?:(?P<day>\d\d?),? )?(?P<year>\d{4})",
    )
]
# A spreadsheet counts days from this one, and shows the count when a cell loses its format.
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_SERIAL = re.compile(r"[2-5]\d{4}(\.\d+)?", re.ASCII)  # 1954 to 2064
_PLAIN_ISO = re.compile(r"(?:(?:[1-9]\d{3}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?)?\n)*+", re.ASCII)
_DAY_AND_MONTH = re.compile(r"^\d\d?[-/.]\d", re.MULTILINE)


def parse_date(cell: str, day_first: bool) -> datetime | None:
    """A time with a zone comes back in UTC."""
    if (parts := _parts(cell)) is None:
        return _SPREADSHEET_EPOCH + timedelta(days=float(cell)) if is_serial(cell) else None
    if "first" in parts:
        order = ("first", "second") if day_first else ("second", "first")
        parts["day"], parts["month"] = parts[order[0]], parts[order[1]]
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 1900 if year >= 69 else 2000
    month = _MONTHS.get(parts["name"].lower(), 0) if "name" in parts else int(parts["month"])
    try:
        moment = datetime(year, month, int(parts.get("day") or 1))
        if parts["clock"]:
            moment = datetime.combine(moment, _time(parts["clock"], parts["half"], parts["zone"]))
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return None


def is_date(cell: str) -> bool:
    return any(parse_date(cell.strip(), day_first) for day_first in (True, False))


def is_serial(cell: str) -> bool:
    return bool(_SERIAL.fullmatch(cell))


def has_day_order(lines: str) -> bool:
    """Whether any of a column's dates opens with two numbers that could be a day and a month."""
    return bool(_DAY_AND_MONTH.search(lines))


def has_short_year(cell: str) -> bool:
    return len((_parts(cell) or {}).get("year", "")) == 2


def parse_dates(lines: str, day_first: bool) -> NDArray[np.datetime64] | None:
    """The column's values, NaT where it is empty. None unless every cell is a date."""
    cells = lines.split("\n")
    if _PLAIN_ISO.fullmatch(lines + "\n"):  # the usual case, which NumPy reads far faster
        with suppress(ValueError):
            return np.array(cells, dtype="datetime64[us]")
    moments: dict[str, datetime | None] = {"": None}
    for cell in cells:
        if cell not in moments:
            moments[cell] = parse_date(cell, day_first)
            if moments[cell] is None:
                return None
    return pd.DatetimeIndex([moments[cell] for cell in cells], dtype="datetime64[us]").to_numpy()


def first_non_date(lines: str, day_first: bool) -> int | None:
    cells = enumerate(lines.split("\n"))
    return next((at for at, cell in cells if cell and not parse_date(cell, day_first)), None)


def _parts(cell: str) -> dict[str, str] | None:
    matches = (form.fullmatch(cell) for form in _FORMS)
    return next((match.groupdict(default="") for match in matches if match), None)


def _time(clock: str, half: str, zone: str) -> time:
    hours, _, rest = clock.partition(":")
    hour = int(hours)
    if half:
        hour = hour % 12 + (12 if half.upper() == "PM" else 0)
    return time.fromisoformat(f"{hour:02}:{rest}{zone if zone.startswith(('+', '-')) else ''}")
