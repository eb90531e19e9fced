"""The two ways in: a file's bytes, and rows of JSON."""

from collections.abc import Mapping, Sequence

from gradarium.data.tables.grid import grid_of_records
from gradarium.data.tables.messages import TableError
from gradarium.data.tables.table import Table, build_table
from gradarium.data.tables.text_table import read_as_text
from gradarium.data.tables.workbook import is_workbook
from gradarium.spec.table import DecimalMark, Kind, ReadOptions


def read_table(content: bytes, options: ReadOptions) -> Table:
    """Read delimited text or a workbook, whichever the content is. Raises TableError."""
    return build_table(*read_as_text(content, options), typed_source=is_workbook(content))


def read_records(
    rows: Sequence[Mapping[str, object]],
    kinds: Mapping[str, Kind],
    *,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
    missing: Sequence[str] = (),
) -> Table:
    """Read JSON objects as a file's rows would be read, keeping every one. Raises TableError."""
    options = ReadOptions(
        kinds=dict(kinds), decimal=decimal, day_first=day_first, missing=list(missing)
    )
    try:
        return build_table(grid_of_records(rows), options, [], [], typed_source=True)
    except TableError as error:
        raise TableError(error.code, error.message, "rows", error.facts) from None
