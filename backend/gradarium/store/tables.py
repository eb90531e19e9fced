"""Tables on disk: the user's file as it came, and a row that says how it was read."""

import asyncio
import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from gradarium.spec.own_data import StoredTable
from gradarium.store.database import Database, StorageFullError
from gradarium.store.orphans import strip_orphans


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

    async def add(self, table: StoredTable, visitor: str) -> None:
        size = self.path(table.id).stat().st_size
        record = table.model_dump_json(exclude={"corrections"})
        values = [
            table.id,
            visitor,
            table.created,
            size,
            table.corrections.model_dump_json(),
            record,
        ]
        await self._database.query("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?)", values)

    async def find(self, id: str) -> TableEntry | None:
        whole_record = "json_set(record, '$.corrections', json(options))"
        sql = f"SELECT visitor, options, {whole_record} FROM tables WHERE id = ?"
        return next((TableEntry(*row) for row in await self._database.query(sql, [id])), None)

    async def newest(self, visitor: str, limit: int, offset: int) -> list[str]:
        sql = (
            "SELECT id FROM tables WHERE visitor = ? "
            "AND id NOT IN (SELECT old FROM replaced_tables) "
            "ORDER BY created DESC LIMIT ? OFFSET ?"
        )
        return [id for (id,) in await self._database.query(sql, [visitor, limit, offset])]

    async def replace(self, old: str, new: str) -> None:
        """The old one leaves the list, and stays for its runs until the new one is deleted."""
        sql = (
            "INSERT OR REPLACE INTO replaced_tables SELECT id, ? FROM tables "
            "WHERE id = ? OR id IN (SELECT old FROM replaced_tables WHERE new = ?)"
        )
        listed = await self.replacement_of(old) or old
        await self._database.query(sql, [new, listed, listed])

    async def replacement_of(self, id: str) -> str | None:
        sql = "SELECT new FROM replaced_tables WHERE old = ?"
        return next((new for (new,) in await self._database.query(sql, [id])), None)

    async def with_those_replaced(self, id: str) -> list[str]:
        sql = "SELECT old FROM replaced_tables WHERE new = ?"
        return [id, *(old for (old,) in await self._database.query(sql, [id]))]

    async def content_key(self, id: str) -> str | None:
        """The same for every table made from the same file and sheet."""
        sql = "SELECT json_extract(record, '$.options.sheet') FROM tables WHERE id = ?"
        for (sheet,) in await self._database.query(sql, [id]):
            with self.path(id).open("rb") as file:
                digest = await asyncio.to_thread(hashlib.file_digest, file, "sha256")
            digest.update((sheet or "").encode())
            return digest.hexdigest()
        return None

    async def kept_runs_on(self, id: str, visitor: str) -> int:
        sql = (
            "SELECT count(*) FROM runs WHERE table_id = ? AND visitor = ? "
            "AND json_extract(record, '$.name') IS NOT NULL"
        )
        ids = await self.with_those_replaced(id)
        return sum([(await self._database.query(sql, [each, visitor]))[0][0] for each in ids])

    async def delete(self, ids: list[str]) -> None:
        sql = "DELETE FROM tables WHERE id = ?"
        await self._database.transact(lambda db: db.executemany(sql, [[id] for id in ids]))
        for id in ids:
            self.path(id).unlink(missing_ok=True)

    async def erase_traces(self) -> None:
        """Of deleted tables: in their runs and studies, and in SQLite's log of older pages."""
        await self._database.transact(strip_orphans)
        await self._database.query("PRAGMA wal_checkpoint(TRUNCATE)")

    async def clear_strays(self) -> None:
        """What a crash left of an upload, or of a deletion."""
        await self.erase_traces()
        known = {self.path(id) for (id,) in await self._database.query("SELECT id FROM tables")}
        for path in set(self._folder.iterdir()) - known:
            if len(path.name) == 44 and set(path.name) <= set("0123456789abcdef"):
                path.unlink()
