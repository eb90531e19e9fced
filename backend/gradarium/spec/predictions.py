"""A model's answers for new rows. A downloaded bundle gives them in the same form."""

from typing import Literal

from gradarium.spec.base import Output
from gradarium.spec.table import Fact

RowNoteCode = Literal[
    "unknown_category", "far_out_value", "unexpected_gap", "percent_read", "empty_row"
]


class RowNote(Output):
    """A reason to doubt one row's prediction."""

    code: RowNoteCode
    facts: dict[str, Fact]
    """The `column` and its `value` as written, unless the whole row is empty."""
    message: str
    """The same in English, for scripts."""


class Predictions(Output):
    predictions: list[str | float | None]
    """A label as the table wrote it, or a number in the target's own units. Null for an empty
    row."""
    probabilities: list[dict[str, float | None]] | None
    """For classes: each row's probability for each label."""
    identifiers: dict[str, list[str | None]]
    """The table's identifier columns, where the rows have them."""
    notes: list[list[RowNote]]
    """For each row. Empty when nothing was doubtful."""
