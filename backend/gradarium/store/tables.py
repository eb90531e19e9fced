"""Tables on disk: the user's file as it came, and a row that says how it was read.

A file is removed only where the database says that it is unwanted, never because the database
does not know it: that may be an empty one, or an older backup.
"""

import asyncio
import hashlib
import logging
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from gradarium.spec.own_data import StoredTable
from gradarium.store.damage import reading
from gradarium.store.database import Database, StorageFullError
from gradarium.store.orphans import strip_orphans

log = logging.getLogger(__name__)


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
        self._arriving: set[str] = set()
        self._may_have_traces = True  # A crash may have cut a deletion short.

    def path(self, id: str) -> Path:
        return self._folder / id.encode().hex()  # Some file systems cannot tell a from A.

    @asynccontextmanager
    async def receiving(self, id: str, content: BinaryIO) -> AsyncIterator[None]:
        """Writes the file. It is unwanted until `add` is called, which a crash may prevent."""
        self._arriving.add(id)
        try:
            await self._database.query("INSERT INTO unwanted_files VALUES (?)", [id])
            await self._write_file(id, content)
            yield
        except BaseException:
            self._arriving.discard(id)
            await asyncio.shield(self.remove_unwanted_files())
            raise
        self._arriving.discard(id)

    async def _write_file(self, id: str, content: BinaryIO) -> None:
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

        def write(db: sqlite3.Connection) -> None:
            db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?)", values)
            db.execute("DELETE FROM unwanted_files WHERE id = ?", [table.id])

        await self._database.transact(write)

    async def find(self, id: str) -> TableEntry | None:
        """Raises `DamagedError`."""
        whole_record = "json_set(record, '$.corrections', json(options))"
        sql = f"SELECT visitor, options, {whole_record} FROM tables WHERE id = ?"

        def read(db: sqlite3.Connection) -> TableEntry | None:
            with reading(db, "table", id):
                row = db.execute(sql, [id]).fetchone()
                return TableEntry(*row) if row else None

        return None if await self.owner_of(id) is None else await self._database.transact(read)

    async def owner_of(self, id: str) -> str | None:
        sql = "SELECT visitor FROM tables WHERE id = ?"
        return next((visitor for (visitor,) in await self._database.query(sql, [id])), None)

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
            "AND CASE WHEN json_valid(record) THEN json_extract(record, '$.name') END IS NOT NULL"
        )
        ids = await self.with_those_replaced(id)
        return sum([(await self._database.query(sql, [each, visitor]))[0][0] for each in ids])

    async def delete(self, ids: list[str]) -> None:
        def delete_rows(db: sqlite3.Connection) -> None:
            for id in ids:
                db.execute("DELETE FROM tables WHERE id = ?", [id])
                db.execute("INSERT OR IGNORE INTO unwanted_files VALUES (?)", [id])

        await self._database.free(delete_rows)
        self._may_have_traces = True
        await self.remove_unwanted_files()

    async def remove_unwanted_files(self) -> None:
        # An upload that ends while the query waits is wanted, whatever the answer says.
        arriving = set(self._arriving)
        unwanted = {id for (id,) in await self._database.query("SELECT id FROM unwanted_files")}
        for id in unwanted - arriving:
            # Windows cannot remove a file that is open. The next call tries again.
            with suppress(PermissionError, StorageFullError):
                self.path(id).unlink(missing_ok=True)
                await self._database.query("DELETE FROM unwanted_files WHERE id = ?", [id])

    async def erase_traces(self) -> None:
        """Of deleted tables: in their runs and studies, and in SQLite's log of older pages."""
        await self._database.free(strip_orphans)
        await self._database.shrink()
        await self._database.query("PRAGMA wal_checkpoint(TRUNCATE)")
        self._may_have_traces = False

    async def tidy(self) -> None:
        await self.remove_unwanted_files()
        if self._may_have_traces:
            await self.erase_traces()

    async def report_unknown_files(self) -> None:
        files = set(self._folder.iterdir())
        sql = "SELECT id FROM tables UNION SELECT id FROM unwanted_files"
        if unknown := files - {self.path(id) for (id,) in await self._database.query(sql)}:
            log.warning(
                "The database does not know %d of the files in %s. They are left as they are. "
                "If gradarium.db was moved or lost, stop the server and put it back.",
                len(unknown),
                self._folder,
            )
