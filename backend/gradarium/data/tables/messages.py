"""Refusals and notes, worded from the codes in the spec."""

from gradarium.spec.table import ERRORS, NOTES, ErrorCode, Fact, Note, NoteCode

_LONGEST_QUOTE = 80
_MOST_LISTED = 20


class TableError(Exception):
    """A table cannot be read. `field` is the option to change, or `file` or `rows`."""

    def __init__(self, code: ErrorCode, message: str, field: str, facts: dict[str, Fact]) -> None:
        # Handing everything to Exception lets the error be pickled out of a reading process.
        super().__init__(code, message, field, facts)
        self.code = code
        self.message = message
        self.field = field
        self.facts = facts

    def __str__(self) -> str:
        return self.message


def refusal(code: ErrorCode, field: str = "file", /, **facts: Fact) -> TableError:
    return TableError(code, _word(ERRORS[code], facts), field, facts)


def note(code: NoteCode, /, **facts: Fact) -> Note:
    return Note(code=code, facts=facts, message=_word(NOTES[code], facts))


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


def excerpt(cells: list[str]) -> str:
    """Enough of a row for the user to recognise it."""
    return shortened(" | ".join(cell.strip() for cell in cells if cell.strip()))


def _word(template: str, facts: dict[str, Fact]) -> str:
    return template.format_map(
        {name: _listed(fact) if isinstance(fact, list) else fact for name, fact in facts.items()}
    )


def _listed(items: list[str]) -> str:
    return ", ".join(items[:_MOST_LISTED]) + (", …" if len(items) > _MOST_LISTED else "")
