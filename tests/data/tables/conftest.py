import io

import pytest
import xlsxwriter

from gradarium.data.tables import TableError, read_table
from gradarium.spec.table import ReadOptions


@pytest.fixture(scope="session")
def read():
    def read(content, **options):
        content = content.encode() if isinstance(content, str) else content
        return read_table(content, ReadOptions(**options))

    return read


@pytest.fixture(scope="session")
def refused(read):
    def refused(content, **options):
        with pytest.raises(TableError) as caught:
            read(content, **options)
        return caught.value

    return refused


@pytest.fixture(scope="session")
def notes():
    """A table's notes, as facts by code."""
    return lambda table: {note.code: note.facts for note in table.description.notes}


@pytest.fixture(scope="session")
def workbook():
    """An xlsx file of the given sheets, each a list of rows."""

    def workbook(corner=(0, 0), **sheets):
        content = io.BytesIO()
        settings = {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
        with xlsxwriter.Workbook(content, settings | {"strings_to_formulas": False}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows):
                    sheet.write_row(corner[0] + number, corner[1], row)
        return content.getvalue()

    return workbook
