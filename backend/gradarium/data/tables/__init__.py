"""Reading a user's table: bytes → rows of text → header and columns → typed values."""

from gradarium.data.tables.messages import TableError
from gradarium.data.tables.reading import read_records, read_table
from gradarium.data.tables.table import Table

__all__ = ["Table", "TableError", "read_records", "read_table"]
