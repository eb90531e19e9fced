import pytest

from gradarium.data.tables import TableError, read_table
from gradarium.spec.table import ReadOptions
from tests import workbooks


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
    return workbooks.workbook
