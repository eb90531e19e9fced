"""A table's file is removed when the database says so, and never on a guess."""

import asyncio
import io
from contextlib import closing
from pathlib import Path

import pytest

from gradarium.store.database import Database
from gradarium.store.tables import Tables
from tests.server.in_process import running_app

ID = "a-table-id-of-22-chars"


def test_files_outlive_a_start_with_an_empty_database(tmp_path, caplog):
    file = tmp_path / "tables" / ID.encode().hex()
    file.parent.mkdir()
    file.write_text("x,y")

    async def start_and_stop():
        async with running_app(Database(tmp_path)) as app:
            await asyncio.sleep(0.1)
            await app.state.service.tables.tidy()

    asyncio.run(start_and_stop())
    assert file.read_text() == "x,y"
    assert "does not know 1 of the files" in caplog.text


def test_an_upload_is_removed_once_a_crash_has_cut_it_short(tmp_path):
    async def work(database):
        tables = Tables(database)
        async with tables.receiving(ID, io.BytesIO(b"x,y")):
            await tables.tidy()
            assert tables.path(ID).exists()
            await Tables(database).tidy()  # As the next server would.
            assert not tables.path(ID).exists()

    with closing(Database(tmp_path)) as database:
        asyncio.run(work(database))


def test_a_file_that_is_open_on_windows_is_removed_once_it_is_closed(tmp_path):
    def in_use(*_, **__):
        raise PermissionError(13, "The file is being used by another process")

    async def work(tables):
        tables.path(ID).write_text("x,y")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Path, "unlink", in_use)
            await tables.delete([ID])
            await tables.tidy()
        assert tables.path(ID).exists()
        await tables.tidy()
        assert not tables.path(ID).exists()

    with closing(Database(tmp_path)) as database:
        asyncio.run(work(Tables(database)))
