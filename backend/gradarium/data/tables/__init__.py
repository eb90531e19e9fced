"""Reading a user's table: bytes → rows of text → header and columns → typed values."""

from gradarium.data.messages import TableError
from gradarium.data.tables.table import Table, read_records, read_table

__all__ = ["Table", "TableError", "read_records", "read_table"]
