"""The columns that a model needs, still as text, and the notes that reading them gathers."""

from collections.abc import Collection

import numpy as np

from gradarium.data.arrays import Flags, Floats
from gradarium.data.messages import data_error, shortened
from gradarium.data.new_rows.files import find_columns
from gradarium.data.new_rows.training import Reading
from gradarium.data.tables.cells import tidy
from gradarium.data.tables.conventions import Readings
from gradarium.data.tables.grid import Grid
from gradarium.data.tables.kinds import KindFinder
from gradarium.spec.messages import note_text
from gradarium.spec.predictions import RowNote, RowNoteCode
from gradarium.spec.table import Fact, Kind

_MOST_NOTES_IN_A_ROW = 10


class NewColumns:
    """By their names in the training table. `typed` names those of the grid that may hold real
    numbers, as a workbook or JSON does."""

    def __init__(
        self, grid: Grid, kinds: dict[str, Kind], training: Reading, typed: Collection[str]
    ) -> None:
        names = find_columns([*kinds, *training.identifiers], grid.columns)
        if absent := [name for name in kinds if name not in names]:
            raise data_error("columns_missing", "rows", columns=absent)
        missing = [*training.options.missing, *grid.options.missing]
        keep_na = training.options.keep_na
        self.lines = {
            name: tidy(grid.columns[own], missing, keep_na) for name, own in names.items()
        }
        self.typed = {name for name, own in names.items() if own in typed}
        self.row_numbers, self.kinds, self.training = grid.row_numbers, kinds, training
        self.options = grid.options.model_copy()
        """The decimal mark and the order of dates are filled in as they are settled."""
        self.notes: list[list[RowNote]] = [[] for _ in grid.row_numbers]

    def of_kind(self, kind: Kind) -> list[str]:
        return [name for name in self.kinds if self.kinds[name] == kind]

    def readings(self, name: str, lines: str) -> Readings:
        """As the column's kind, taking for gaps the words that training did."""
        finder = KindFinder(self.row_numbers, [], self.training.options, typed_source=False)
        readings = finder.read(name, lines, self.kinds[name])
        assert readings is not None  # Only words have none.
        return readings

    def cells(self, name: str) -> list[str]:
        return self.lines[name].split("\n")

    def where(self, name: str, row: int) -> dict[str, Fact]:
        """The facts by which a refusal names a cell."""
        value = shortened(self.cells(name)[row])
        return {"row": self.row_numbers[row], "column": name, "value": value}

    def note_cells(self, name: str, rows: Flags, code: RowNoteCode) -> None:
        cells = self.cells(name) if rows.any() else []
        for row in np.flatnonzero(rows).tolist():
            self.note(row, code, column=name, value=shortened(cells[row]))

    def note(self, row: int, code: RowNoteCode, **facts: Fact) -> None:
        if len(self.notes[row]) < _MOST_NOTES_IN_A_ROW:
            self.notes[row].append(RowNote(code=code, facts=facts, message=note_text(code, facts)))


def first_difference(first: Floats, second: Floats) -> int:
    return int(((first != second) & ~np.isnan(first)).argmax())
