"""Text into rows of cells."""

import _csv
import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gradarium.data.messages import refusal
from gradarium.data.tables.cells import Row
from gradarium.spec.table import TABLE_LIMITS, Separator

# A spreadsheet may export every one of its 2²⁰ rows, however few are filled.
_MOST_LINES = 2**20 + 1
_WIDE_GAP = re.compile(r" *\t[ \t]*| {2,}")


class Dialect(NamedTuple):
    separator: Separator
    escape: str | None = None
    """The character before a quote within quotes, in files that do not double it."""

    def reader(self, lines: Iterable[str], *, strict: bool = False) -> _csv.Reader:
        delimiter: str = self.separator
        if self.separator == "spaces":
            # NumPy opens its header with "# ", which would count as a cell.
            delimiter = " "
            lines = (line.replace("\t", " ").strip().removeprefix("# ") for line in lines)
        elif self.separator == "aligned":
            delimiter = "\t"
            lines = (_WIDE_GAP.sub("\t", line.strip()) for line in lines)
        return csv.reader(
            (line + "\n" for line in lines),
            delimiter=delimiter,
            escapechar=self.escape,
            skipinitialspace=True,
            strict=strict,
        )


def split_lines(text: str) -> list[str]:
    if text.count("\n") > _MOST_LINES:
        raise refusal("too_many_rows", limit=TABLE_LIMITS.rows)
    lines = text.split("\n")
    longest = max(lines, key=len)
    if len(longest) > TABLE_LIMITS.line_characters:
        raise refusal("line_too_long", row=lines.index(longest) + 1)
    # A table copied from a chat or a README comes inside a code fence.
    return ["" if line.startswith("```") else line for line in lines]


def split_rows(lines: list[str], dialect: Dialect) -> Iterator[Row]:
    """Each row has the number of the line that it starts on."""
    reader = dialect.reader(lines)
    start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                # Either a cell holds a line break, or a stray quote has swallowed whole rows.
                # Only a strict reading tells them apart, and it is too fussy for other rows.
                next(dialect.reader(lines[start : reader.line_num], strict=True))
            yield Row(start + 1, cells)
            start = reader.line_num
    except csv.Error:
        code = "unclosed_quote" if reader.line_num > start + 1 else "line_too_long"
        raise refusal(code, row=start + 1) from None
