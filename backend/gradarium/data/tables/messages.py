"""Refusals and notes, worded from the codes in the spec."""

from gradarium.data.messages import DataError
from gradarium.spec.messages import note_text, refusal_text
from gradarium.spec.table import Fact, Note, NoteCode

_LONGEST_QUOTE = 80


class TableError(DataError):
    """A table cannot be read. `field` is the option to change, or `file` or `rows`."""


def refusal(code: str, field: str = "file", /, **facts: Fact) -> TableError:
    return TableError(code, refusal_text(code, facts), field, facts)


def note(code: NoteCode, /, **facts: Fact) -> Note:
    return Note(code=code, facts=facts, message=note_text(code, facts))


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


def excerpt(cells: list[str]) -> str:
    """Enough of a row for the user to recognise it."""
    return shortened(" | ".join(cell.strip() for cell in cells if cell.strip()))
