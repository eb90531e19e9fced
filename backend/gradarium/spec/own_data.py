"""Uploaded tables, and predictions for new rows."""

from typing import Annotated

from pydantic import Field

from gradarium.spec.base import Input, Output
from gradarium.spec.predictions import RowNote
from gradarium.spec.run import Problem
from gradarium.spec.table import TABLE_LIMITS, Kind, Note, ReadOptions, TableDescription


class StoredTable(TableDescription):
    """A table never changes. Reading its file another way makes a new one."""

    id: str
    name: str
    """Of the file."""
    created: float
    """Seconds since 1970."""
    corrections: ReadOptions
    """The options as they were given. To correct one more thing, send these with it."""


class PredictRequest(Input):
    rows: Annotated[
        list[dict[str, str | float | int | bool | None]],
        Field(min_length=1, max_length=TABLE_LIMITS.rows),
    ]
    """Keyed by the data's own column names. Other keys are ignored, and null is a gap."""


class PreviewRow(Output):
    row: int
    """Where it is in the file, counting from 1."""
    cells: list[str]
    """As they were written, long ones cut short."""
    prediction: str | float | None
    notes: list[RowNote]


class FilePreview(Output):
    """How a file of new rows is read, and what its first rows are answered."""

    rows: int
    columns: list[str]
    """As the file names them."""
    used: list[str]
    """Those of them that the model reads."""
    options: ReadOptions
    """As they were resolved. Those that do not apply to this file are null."""
    sheets: list[str]
    notes: list[Note]
    shown: list[PreviewRow]
    """The first rows, and the first of those that have notes."""
    rows_with_notes: int
    problem: Problem | None
    """Why the file would be refused, if it is read in this way."""


class ModelColumn(Output):
    """A column that a row to predict must have."""

    name: str
    kind: Kind
    categories: list[str]
    """Those that the model learned."""
    example: str
    """One of them, or the training rows' median."""
