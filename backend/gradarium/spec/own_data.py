"""Uploaded tables, and predictions for new rows."""

from typing import Annotated

from pydantic import Field

from gradarium.spec.base import Input, Output
from gradarium.spec.table import TABLE_LIMITS, TableDescription


class StoredTable(TableDescription):
    """A table never changes. Reading its file another way makes a new one."""

    id: str
    name: str
    """Of the file."""
    created: float
    """Seconds since 1970."""


class PredictRequest(Input):
    rows: Annotated[
        list[dict[str, str | float | int | bool | None]],
        Field(min_length=1, max_length=TABLE_LIMITS.rows),
    ]
    """Keyed by the data's own column names. Other keys are ignored, and null is a gap."""


class Predictions(Output):
    predictions: list[str | float | None]
    """A label as the table wrote it, or a number in the target's own units."""
    probabilities: list[dict[str, float | None]] | None
    """For classes: each row's probability for each label."""
    identifiers: dict[str, list[str | None]]
    """The table's identifier columns, where the rows have them."""
