"""Leaving out the totals and remarks below the data."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from statistics import median_high

from gradarium.data.categories import category_key
from gradarium.data.messages import excerpt, note
from gradarium.data.tables.cells import MISSING, PLACEHOLDERS, Row, column_of
from gradarium.data.tables.dates import is_date
from gradarium.data.tables.numbers import is_number
from gradarium.spec.table import Note

_MOST_FOOTER_ROWS = 8
_TOTAL = re.compile(
    r"((grand )?totals?|sum|average|summe|gesamt|totale|"
    r"[合总總小共] *[计計]|总和|汇总|平均值?) *[:：]?",
    re.IGNORECASE,
)


def without_footer(
    rows: Iterable[Row], first_rows: list[Row], labels: Collection[str], notes: list[Note]
) -> Iterator[Row]:
    """`first_rows` show what data is like in this table."""
    held: deque[Row] = deque()
    for row in rows:
        held.append(row)
        if len(held) > _MOST_FOOTER_ROWS:
            yield held.popleft()

    footer: list[Row] = []
    known = set(map(category_key, labels))
    while len(held) > 1 and category_key(_filled(held[-1])[0][1]) not in known:
        last = held[-1]
        data = [row for row in first_rows if row.number < last.number]
        if not (_is_total(last, [*data, *list(held)[:-1]]) or _is_remark(last, data)):
            break
        footer.insert(0, held.pop())
    notes.extend(note("footer_skipped", row=row.number, text=excerpt(row.cells)) for row in footer)
    yield from held


def _is_total(row: Row, data: list[Row]) -> bool:
    column, label = _filled(row)[0]
    return bool(_TOTAL.fullmatch(label)) and label not in column_of(
        [each.cells for each in data], column
    )


def _is_remark(row: Row, data: list[Row]) -> bool:
    """Words alone on a row, where data would have more cells, or a number or a date."""
    (column, text), *others = _filled(row)
    if others or text in MISSING | PLACEHOLDERS or _is_value(text):
        return False
    if median_high(len(_filled(earlier)) for earlier in data) == 1:
        return False
    above = [cell for cell in column_of([each.cells for each in data], column) if cell]
    among_values = 2 * sum(map(_is_value, above)) > len(above)
    return among_values or (text not in above and (len(row.cells) == 1 or _is_prose(text)))


def _is_prose(text: str) -> bool:
    return any(mark in text for mark in (": ", "：", "©"))


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _filled(row: Row) -> list[tuple[int, str]]:
    return [(column, cell.strip()) for column, cell in enumerate(row.cells) if cell.strip()]
