"""What a user should know about a table's rows, though nothing refuses them."""

import re

import numpy as np

from gradarium.data.arrays import Flags, Floats, Integers
from gradarium.data.leaks import giveaway_columns, time_order_column
from gradarium.data.messages import data_note, shortened
from gradarium.data.outliers import FAR, usual_span
from gradarium.data.pool import Pool
from gradarium.data.prepare import Encoding
from gradarium.data.tables import Table
from gradarium.spec.limits import LIMITS
from gradarium.spec.preparing import DataNote, DataNoteCode

_MOST_COLUMNS_NAMED = 5
_CODE_NAME = re.compile(
    r"(?i:zip|postal|postcode|code$|(^|[\W_])(id|plz)$)|[a-z]I[dD]$|(邮编|编码|代码|编号)$"
)


def cell_note(code: DataNoteCode, pool: Pool, table: Table, column: str, rows: Flags) -> DataNote:
    """Names the first of the pool's flagged rows, as the user's file has it."""
    at = int(pool.table_rows[rows.argmax()])
    value, row = shortened(str(table.written(column)[at])), int(table.row_numbers[at])
    return data_note(code, column=column, row=row, value=value, count=int(rows.sum()))


def far_out_notes(pool: Pool, table: Table, train: Integers, encoding: Encoding) -> list[DataNote]:
    notes: list[DataNote] = []
    names = list(encoding.kinds)
    for column, bounds in zip(encoding.numeric, encoding.bounds, strict=False):
        values = pool.cells.values[:, column]
        is_far = usual_span(values[train]).widened(FAR).leaves_out(values)
        is_far &= bounds.held_within.leaves_out(values)
        if is_far.any() and len(notes) < _MOST_COLUMNS_NAMED:
            notes.append(cell_note("far_out_input", pool, table, names[column], is_far))
    return notes


def leak_notes(pool: Pool, train: Integers) -> list[DataNote]:
    """Ways in which the validation score may flatter the model."""
    data, classes = pool.data, len(pool.class_names)
    notes, date = [], data.split_column if data.split == "date" else None
    if data.split in ("stratified", "random"):
        in_file_order = np.sort(train)
        date = time_order_column(pool.cells.rows(in_file_order), pool.y[in_file_order], classes)
        notes += [data_note("in_time_order", column=date)] if date else []
    giveaways = giveaway_columns(pool.cells.rows(train), pool.y[train], classes)
    # A date that tells its neighbours' targets is known in time. Its cure is the split.
    return notes + [data_note("gives_target_away", column=n) for n in giveaways if n != date]


def guess_notes(pool: Pool, table: Table) -> list[DataNote]:
    """Whole numbers may be quantities or codes, and only the user knows which."""
    notes, target = [], str(pool.data.target)
    is_number = table.description.options.kinds[target] == "number"
    if is_number and (count := _recurring_whole_numbers(pool.y)):
        if pool.class_names:
            notes.append(data_note("task_guessed_classes", column=target, count=count))
        # Codes are handed out one after another. A price or a count has more values, or holes.
        elif count <= min(LIMITS.classes, 50) and np.ptp(pool.y) < 2 * count:
            notes.append(data_note("task_guessed_quantity", column=target, count=count))
    for (name, kind), values in zip(pool.cells.kinds.items(), pool.cells.values.T, strict=True):
        if kind == "number" and _may_be_codes(name, values):
            count = _recurring_whole_numbers(values)
            notes.append(data_note("kind_guessed_number", column=name, count=count))
    return notes


def _recurring_whole_numbers(values: Floats) -> int:
    """How many different ones there are. 0 unless there are several, and most come again."""
    values = values[~np.isnan(values)]
    count = 0 if (values % 1).any() else len(np.unique(values))
    return count if 2 < count <= len(values) / 2 else 0


def _may_be_codes(name: str, values: Floats) -> bool:
    """By its name, or because all have the same five digits or more, and are not round."""
    least, greatest = np.fmin.reduce(values), np.fmax.reduce(values)
    is_of_one_length = least >= 10_000 and np.log10(least) // 1 == np.log10(greatest) // 1
    looks_so = _CODE_NAME.search(name) or (is_of_one_length and (values % 10 > 0).any())
    return bool(looks_so and _recurring_whole_numbers(values))
