"""Finding, among a file's first rows, the column names and the place where the data starts.

The clue is that a column of numbers or dates has a word at its top.
"""

import re
from collections.abc import Callable, Collection
from functools import partialmethod
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from gradarium.data.tables.cells import MISSING, PLACEHOLDERS, Row, column_of, name_key, tidy_name
from gradarium.data.tables.dates import is_date
from gradarium.data.tables.numbers import is_number

_UNIT = re.compile(r"[(\[（].*[)\]）]|-*")
_RULE = re.compile(r":?[-=+]{3,}:?|")
_YEAR = re.compile(r"(19|20)\d\d")
_PLAIN_NUMBER = re.compile(r"\d+(\.\d+)?", re.ASCII)
# These many rows and columns are enough to judge by, and keep a wide table quick.
_JUDGED_ROWS = 30
_JUDGED_COLUMNS = 200


class Layout(NamedTuple):
    """Positions are among the rows that were looked at."""

    header: int | None
    first_data: int


class Opening:
    """The first rows of a file that are not empty."""

    def __init__(self, rows: list[Row], also_missing: Collection[str]) -> None:
        self._source = rows
        self._rows = [[cell.strip() for cell in row.cells[:_JUDGED_COLUMNS]] for row in rows]
        self._absent = MISSING | PLACEHOLDERS | set(also_missing)
        # Titles are at the top, so the later half shows what a row of data is like.
        later = self._rows[len(rows) // 2 :][-_JUDGED_ROWS:]
        self._usual_filled = median_high(map(_filled, later))
        self._usual_width = median_high(map(len, later))
        self._tests: dict[int, Callable[[str], bool]] = {}
        """For each column of numbers or dates, the test that its values pass."""
        for column in range(self._usual_width):
            values = [cell for cell in column_of(later, column) if cell not in self._absent]
            for test in (is_number, is_date):
                if values and 2 * sum(map(test, values)) >= len(values):
                    self._tests.setdefault(column, test)

    def find_layout(self, known_names: Collection[str]) -> Layout:
        header = self._row_naming(set(map(name_key, known_names))) if known_names else None
        if header is None:
            header = self._likeliest_header()
        return self.layout_without_header() if header is None else self.layout_under(header)

    def layout_without_header(self) -> Layout:
        titles = (self._is_title(at) for at in range(len(self._rows)))
        return Layout(None, next((at for at, title in enumerate(titles) if not title), 0))

    def layout_under(self, header: int) -> Layout:
        first_data = header + 1
        while first_data < min(header + 3, len(self._rows) - 1) and self._is_subheader(first_data):
            first_data += 1
        return Layout(header, first_data)

    def names(self, header: int) -> list[str]:
        """A name that is merged over two header rows is stored in the upper one."""
        row = self._source[header]
        names = list(map(tidy_name, row.cells))
        above = self._source[header - 1]
        if above.number == row.number - 1 and len(above.cells) == len(names):
            upper = list(map(tidy_name, above.cells))
            if _filled(upper) > 1:
                return [name or group for name, group in zip(names, upper, strict=True)]
        return names

    def _row_naming(self, known: Collection[str]) -> int | None:
        """When the columns are known, as in a file to predict from, look for them by name."""
        counts = [sum(name_key(cell) in known for cell in row.cells) for row in self._source]
        best = counts.index(max(counts))
        has_most = 2 * counts[best] > min(len(known), _filled(self._source[best].cells))
        return best if has_most else None

    def _likeliest_header(self) -> int | None:
        """The best row of names above the first full row of data."""
        candidates: list[int] = []
        for at, cells in enumerate(self._rows):
            if self._ends_preamble(at):
                candidates.clear()
            elif not self._is_title(at):
                named = self._reads_as_names(at)
                if named:
                    candidates.append(at)
                if _filled(cells) >= self._usual_filled and not (named and self._tests):
                    break
        return max(candidates, key=self._merit, default=None)

    def _merit(self, at: int) -> tuple[int, bool, bool, bool]:
        """A row of group names has gaps or repeats. A row of units loses by coming later."""
        cells = self._rows[at]
        return (
            len(set(self._words(at))),
            len(cells) == self._usual_width,
            _filled(cells) >= self._usual_filled,
            _filled(cells) == len(set(cells) - {""}),
        )

    def _ends_preamble(self, at: int) -> bool:
        """Whether this is a comment, or has an empty row after it, with names right below."""
        if at + 2 >= len(self._rows) or not self._tests:
            return False
        this, following, third = (row.number for row in self._source[at : at + 3])
        # Some files have an empty row after every row.
        last_line = this + "".join(self._rows[at]).count("\n")
        gap = following > last_line + 1 and third == following + 1
        names_follow = bool(self._words(at + 1)) and self._reads_as_names(at + 1)
        label = self._rows[at][0]
        return names_follow and (gap or label.startswith("#") or label.endswith((":", "：")))

    def _is_title(self, at: int) -> bool:
        cells = self._rows[at]
        if _filled(cells) == 1 and self._usual_filled == 2 and not cells[0]:
            return False  # pandas leaves its index column unnamed
        sparse = 2 * _filled(cells) <= self._usual_filled
        return sparse and (len(cells) < self._usual_width or not self._values(at))

    def _reads_as_names(self, at: int) -> bool:
        if not self._tests:
            # With no numbers or dates to go by: categories recur below, and names do not.
            return 2 * self._recurring(at) < _filled(self._rows[at])
        words, values = self._words(at), self._values(at)
        return len(words) >= max(1, len(values)) or self._is_numbered(at)

    def _is_numbered(self, at: int) -> bool:
        """Names may be numbers (0, 1, 2, or years, or wavelengths), if the data is unlike them."""
        if at + 1 == len(self._rows):
            return False
        values = self._values(at)
        steps, steps_below = _steps(values), _steps(self._values(at + 1))
        if set(steps) == {1} and set(steps_below) != {1}:
            usual_start = values[0] == "0" or bool(_YEAR.fullmatch(values[0]))
            new_values = not self._recurring(at)
            return sum([len(values) > 2, len(values) > 9, usual_start, new_values]) >= 2
        rises, rises_below = (bool(each) and min(each) > 0 for each in (steps, steps_below))
        return rises and not rises_below and len(values) > (3 if self._words(at) else 9)

    def _is_subheader(self, at: int) -> bool:
        """A rule, a row of units, or the lower row of a header of two."""
        cells = self._rows[at]
        if all(map(_RULE.fullmatch, cells)):
            return True
        others = [cell for column, cell in enumerate(cells) if column not in self._tests]
        if not self._tests or self._values(at) or not all(map(_UNIT.fullmatch, others)):
            return False
        # A lone word may be a mistyped value, and words that come again below are data too.
        units = [cell for cell in cells if cell not in MISSING]
        telling = len(units) > 1 or any(unit.startswith(("(", "[", "（")) for unit in units)
        return telling and not self._recurring(at)

    def _typed(self, at: int, *, fitting: bool) -> list[str]:
        """A row's cells in the columns of numbers or dates: the values, or else the words."""
        cells = ((n, cell) for n, cell in enumerate(self._rows[at]) if cell not in self._absent)
        return [cell for n, cell in cells if n in self._tests and self._tests[n](cell) == fitting]

    _values = partialmethod(_typed, fitting=True)
    _words = partialmethod(_typed, fitting=False)

    def _recurring(self, at: int) -> int:
        """How many of a row's cells come again further down their columns."""
        cells = self._rows[at]
        below = [row for row in self._rows[at + 1 :] if row != cells]
        return sum(
            cell not in self._absent and cell in column_of(below, column)
            for column, cell in enumerate(cells)
        )


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _steps(values: list[str]) -> list[float]:
    if not all(map(_PLAIN_NUMBER.fullmatch, values)):
        return []
    return [after - before for before, after in pairwise(map(float, values))]
