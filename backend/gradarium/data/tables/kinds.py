"""Deciding whether a column holds numbers, dates or words."""

import re
from collections import Counter
from collections.abc import Callable

from gradarium.data.tables import dates, numbers
from gradarium.data.tables.cells import PLACEHOLDERS, first_value, without_placeholders
from gradarium.data.tables.conventions import DateReadings, NumberReadings, read_dates, read_numbers
from gradarium.data.tables.messages import TableError, note, refusal, shortened
from gradarium.spec.table import Kind, Note

_PROBED_CELLS = 200
_MOSTLY = 0.8
_DATE_NAME = re.compile(r"date|datum|fecha|日期|时间", re.IGNORECASE)


class KindFinder:
    """Reads the columns of one table. None stands for a column of words."""

    def __init__(self, row_numbers: list[int], notes: list[Note], *, typed_source: bool) -> None:
        self._row_numbers = row_numbers
        self._notes = notes
        self._typed_source = typed_source

    def read(
        self, name: str, lines: str, kind: Kind | None
    ) -> NumberReadings | DateReadings | None:
        if kind in ("category", "text"):
            return None
        readings = self._try(lines, kind)
        if readings is None and (bare := without_placeholders(lines)) != lines:
            readings = self._try(bare, kind)
        if readings is None:
            if kind is not None:
                raise self._misfit(name, without_placeholders(lines), kind)
            self._note_strays(name, without_placeholders(lines))
            return None
        guessed_numbers = kind is None and isinstance(readings, NumberReadings)
        if guessed_numbers and (code := numbers.code_in(readings.lines)):
            self._notes.append(note("codes_not_numbers", column=name, value=shortened(code)))
            return None
        if guessed_numbers and _DATE_NAME.search(name) and dates.is_serial(first_value(lines)):
            self._notes.append(note("serial_dates", column=name))
        if readings.lines != lines:
            found = Counter(cell for cell in lines.split("\n") if cell in PLACEHOLDERS)
            self._notes.append(
                note("read_as_missing", column=name, count=found.total(), values=list(found))
            )
        return readings

    def _try(self, lines: str, kind: Kind | None) -> NumberReadings | DateReadings | None:
        if kind == "date":
            return read_dates(lines)
        if kind == "number":
            return read_numbers(lines, typed_source=self._typed_source)
        # The first value spares a column of words from being scanned.
        first = first_value(lines)
        if numbers.is_number(first):
            return self._try(lines, "number") or read_dates(lines)
        return read_dates(lines) if dates.is_date(first) else None

    def _misfit(self, name: str, lines: str, kind: Kind) -> TableError:
        code: str = "not_a_number" if kind == "number" else "not_a_date"
        at = _first_misfit(lines, kind)
        value = shortened(lines.split("\n")[at])
        return refusal(code, row=self._row_numbers[at], column=name, value=value)

    def _note_strays(self, name: str, lines: str) -> None:
        """Say why a column that is mostly numbers or dates was left as words."""
        cells = lines.split("\n")
        filled = [cell for cell in cells if cell]
        probes = Counter(filled[:: len(filled) // _PROBED_CELLS + 1])
        tests: dict[Kind, Callable[[str], bool]] = {
            "number": numbers.is_number,
            "date": dates.is_date,
        }
        for kind, fits in tests.items():
            fitting = sum(count for cell, count in probes.items() if fits(cell))
            # A single stray is worth a note however short the table is.
            if fitting and fitting >= min(_MOSTLY * probes.total(), probes.total() - 1):
                at = _first_misfit(lines, kind)
                count = sum(count for cell, count in Counter(filled).items() if not fits(cell))
                row, value = self._row_numbers[at], shortened(cells[at])
                self._notes.append(
                    note("stray_cell", column=name, row=row, value=value, count=max(count, 1))
                )
                return


def _first_misfit(lines: str, kind: Kind) -> int:
    """Where the column stops making sense, by the convention under which it gets furthest."""
    if kind == "number":
        misfits = [numbers.first_non_number(lines, "."), numbers.first_non_number(lines, ",")]
    else:
        misfits = [dates.first_non_date(lines, True), dates.first_non_date(lines, False)]
    return max(at or 0 for at in misfits)
