"""Tables on disk: the user's file as it came, and a row that says how it was read."""

import asyncio
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from gradarium.spec.own_data import StoredTable
from gradarium.store.database import Database, StorageFullError


@dataclass(frozen=True)
class TableEntry:
    visitor: str
    options: str
    """`ReadOptions` as they were given, in JSON."""
    record: str
    """A `StoredTable`, in JSON."""


class Tables:
    def __init__(self, database: Database) -> None:
        self._database, self._folder = database, database.directory / "tables"
        self._folder.mkdir(exist_ok=True)

    def path(self, id: str) -> Path:
        return self._folder / id.encode().hex()  # Some file systems cannot tell a from A.

    async def write_file(self, id: str, content: BinaryIO) -> None:
        def write() -> None:
            with self.path(id).open("wb") as file:
                shutil.copyfileobj(content, file)
                file.flush()
                os.fsync(file.fileno())

        try:
            await asyncio.to_thread(write)
        except OSError as error:
            raise StorageFullError from error

    async def add(self, table: StoredTable, visitor: str, options: str) -> None:
        size = self.path(table.id).stat().st_size
        values = [table.id, visitor, table.created, size, options, table.model_dump_json()]
        await self._database.query("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?)", values)

    async def find(self, id: str) -> TableEntry | None:
        sql = "SELECT visitor, options, record FROM tables WHERE id = ?"
        return next((TableEntry(*row) for row in await self._database.query(sql, [id])), None)

    async def kept_runs_on(self, id: str, visitor: str) -> int:
        sql = (
            "SELECT count(*) FROM runs WHERE table_id = ? AND visitor = ? "
            "AND json_extract(record, '$.name') IS NOT NULL"
        )
        return int((await self._database.query(sql, [id, visitor]))[0][0])

    async def delete(self, id: str) -> None:
        await self._database.delete("tables", id)
        self.path(id).unlink(missing_ok=True)

    async def clear_strays(self) -> None:
        """Files whose upload was cut short by a crash."""
        known = {self.path(id) for (id,) in await self._database.query("SELECT id FROM tables")}
        for path in set(self._folder.iterdir()) - known:
            if len(path.name) == 44 and set(path.name) <= set("0123456789abcdef"):
                path.unlink()
