"""Deciding whether a column holds numbers, dates, times or words."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

import numpy as np

from gradarium.data.messages import note, refusal, shortened
from gradarium.data.tables import dates, numbers, times
from gradarium.data.tables.cells import PLACEHOLDERS, first_value, without
from gradarium.data.tables.conventions import Readings, read_dates, read_numbers
from gradarium.spec.table import WORD_KINDS, Kind, Note, ReadOptions

_PROBED_CELLS, _MOSTLY = 200, 0.8
_MOST_STRAYS, _MANY_VALUES = 3, 20
_DATE_NAME = re.compile(r"date|datum|fecha|日期|时间", re.IGNORECASE)
_FITS: dict[Kind, Callable[[str], bool]] = {
    "number": numbers.is_number,
    "date": dates.is_date,
    "time": lambda cell: times.parse_time(cell) is not None,
    "duration": lambda cell: times.parse_duration(cell) is not None,
}
_MISFITS = {"number": "not_a_number", "date": "not_a_date"}
_MISFITS |= {"time": "not_a_time", "duration": "not_a_duration"}


class KindFinder:
    """Reads the columns of one table. None stands for a column of words."""

    def __init__(
        self, row_numbers: list[int], notes: list[Note], options: ReadOptions, *, typed_source: bool
    ) -> None:
        self._row_numbers, self._notes, self._typed_source = row_numbers, notes, typed_source
        self._is_literal = options.literal
        self.placeholders = list(options.placeholders)

    def read(self, name: str, lines: str, kind: Kind | None) -> Readings | None:
        if kind in WORD_KINDS:
            return None
        gaps = PLACEHOLDERS.union(self.placeholders)
        readings = None if self.placeholders else self._try(lines, kind)
        bare = lines if readings else without(lines, gaps)
        if readings is None and (readings := self._try(bare, kind)) is None and kind is not None:
            raise refusal(_MISFITS[kind], **self._first_misfit(name, bare, kind))
        if (readings := readings or self._despite_strays(name, bare)) is None:
            return None
        if kind is None and readings.kind == "number":
            if code := numbers.code_in(readings.lines):
                self._notes.append(note("codes_not_numbers", column=name, value=shortened(code)))
                return None
            if _DATE_NAME.search(name) and dates.is_serial(first_value(lines)):
                self._notes.append(note("serial_dates", column=name))
        if readings.lines != lines:
            pairs = zip(lines.split("\n"), readings.lines.split("\n"), strict=True)
            found = Counter(cell for cell, kept in pairs if cell != kept)
            self.placeholders += [cell for cell in found if cell not in gaps]
            self._notes.append(
                note("read_as_missing", column=name, count=found.total(), values=list(found))
            )
        return readings

    def _try(self, lines: str, kind: Kind | None) -> Readings | None:
        if kind == "date":
            return read_dates(lines)
        if kind == "number":
            return read_numbers(lines, typed_source=self._typed_source)
        if kind is not None:
            return _read_hours(lines, kind)
        # The first value spares a column of words from being scanned.
        first = first_value(lines)
        if numbers.is_number(first):
            return self._try(lines, "number") or read_dates(lines)
        if dates.is_date(first):
            return read_dates(lines)
        if self._is_literal or not first[:1].isdigit() or not times.SURELY_TIME.search(lines):
            return None
        # Beside 1:02:10, 19:30 may be minutes and seconds.
        is_even = len({cell.count(":") for cell in lines.split("\n")} - {0}) < 2
        return (_read_hours(lines, "time") or _read_hours(lines, "duration")) if is_even else None

    def _despite_strays(self, name: str, lines: str) -> Readings | None:
        """Among many different values, a few odd spellings are gaps. Among few, they may be
        categories like the rest, so the column stays words, and a note says why."""
        cells = Counter(filter(None, lines.split("\n")))
        probes = list(islice(cells.elements(), 0, None, cells.total() // _PROBED_CELLS + 1))
        has_many = len(cells) - _MOST_STRAYS > min(_MANY_VALUES, max(8, cells.total() / 2))
        for kind, fits in islice(_FITS.items(), 2 if self._is_literal else None):
            fitting = sum(map(fits, probes))
            if has_many and fitting and not self._is_literal:
                strays = list(islice((c for c in cells if not fits(c)), _MOST_STRAYS + 1))
                are_few = len(strays) <= _MOST_STRAYS and strays == list(map(shortened, strays))
                if are_few and (readings := self._try(without(lines, set(strays)), None)):
                    return readings
            # A single stray is worth a note however short the table is.
            is_mostly = fitting and fitting >= min(_MOSTLY * len(probes), len(probes) - 1)
            if is_mostly and kind in ("number", "date"):
                count = max(1, sum(count for cell, count in cells.items() if not fits(cell)))
                facts = self._first_misfit(name, lines, kind)
                self._notes.append(note("stray_cell", count=count, **facts))
                break
        return None

    def _first_misfit(self, name: str, lines: str, kind: Kind) -> dict[str, str | int]:
        """Where the column stops making sense, by the convention under which it gets furthest."""
        cells = lines.split("\n")
        if kind == "number":
            misfits = [numbers.first_non_number(lines, "."), numbers.first_non_number(lines, ",")]
        elif kind == "date":
            misfits = [dates.first_non_date(lines, True), dates.first_non_date(lines, False)]
        else:
            misfits = [next(at for at, cell in enumerate(cells) if cell and not _FITS[kind](cell))]
        at = max(at or 0 for at in misfits)
        return {"column": name, "row": self._row_numbers[at], "value": shortened(cells[at])}


def _read_hours(lines: str, kind: Kind) -> Readings | None:
    parse, cells = times.parse_time if kind == "time" else times.parse_duration, lines.split("\n")
    hours = {cell: parse(cell) if cell else np.nan for cell in set(cells)}
    values = np.array([hours[cell] for cell in cells], dtype=float)
    return None if None in hours.values() else Readings(lines, {".": values}, kind)
