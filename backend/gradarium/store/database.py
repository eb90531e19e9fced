"""The SQLite file. One thread does all the work on it, in the order that it was asked for."""

import asyncio
import shutil
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal, TypeVar

from gradarium.store.directory import DirectoryError, claim
from gradarium.store.migrations import FORMAT, migrate

Result = TypeVar("Result")
Kind = Literal["runs", "studies", "tables"]

_SPARE_BYTES = 64_000_000  # Left free, so that saving and deleting still work on a "full" disk.
_OWNED = "id TEXT PRIMARY KEY, visitor TEXT NOT NULL, created REAL NOT NULL, bytes INTEGER NOT NULL"
_SETTINGS = """
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = FAST;
"""
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS runs (
    {_OWNED}, expires REAL, table_id TEXT, record TEXT NOT NULL, frame BLOB
);
CREATE TABLE IF NOT EXISTS run_parts (
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE, part TEXT NOT NULL,
    place INTEGER NOT NULL, content BLOB NOT NULL, PRIMARY KEY (run, part, place)
);
CREATE TABLE IF NOT EXISTS studies ({_OWNED}, table_id TEXT, record BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS tables ({_OWNED}, options TEXT NOT NULL, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS replaced_tables (
    old TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    new TEXT NOT NULL REFERENCES tables ON DELETE CASCADE
);
CREATE TABLE IF NOT EXISTS unwanted_files (id TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS unsealings (
    visitor TEXT, data TEXT, times INTEGER NOT NULL, PRIMARY KEY (visitor, data)
);
CREATE INDEX IF NOT EXISTS runs_by_visitor ON runs (visitor, created, bytes);
CREATE INDEX IF NOT EXISTS studies_by_visitor ON studies (visitor, created, bytes);
CREATE INDEX IF NOT EXISTS tables_by_visitor ON tables (visitor, created, bytes);
"""


class StorageError(Exception):
    """Nothing could be written, and nothing that was stored has changed."""


class StorageFullError(StorageError):
    """The disk is full."""


class StorageBusyError(StorageError):
    """Another program has the database locked."""


class Database:
    def __init__(self, directory: Path) -> None:
        self.directory, self._lock = directory, claim(directory, FORMAT)
        self._thread = ThreadPoolExecutor(1)
        with ExitStack() as if_it_fails:
            if_it_fails.callback(self._lock.release)
            try:
                db = sqlite3.connect(directory / "gradarium.db", check_same_thread=False)
                if_it_fails.callback(db.close)
                db.executescript(_SETTINGS)
                migrate(db, directory)
                db.executescript(_SCHEMA)
            except (sqlite3.Error, OSError) as error:
                raise DirectoryError(f"Cannot open the database in {directory}: {error}.") from None
            if_it_fails.pop_all()
        self._connection = db

    async def transact(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """All of it happens, or none."""

        def in_transaction() -> Result:
            try:
                with self._connection:
                    return work(self._connection)
            except sqlite3.OperationalError as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                    raise StorageFullError("The disk is full") from error
                if code == sqlite3.SQLITE_BUSY:
                    raise StorageBusyError("Another program has locked the database") from error
                raise

        return await asyncio.wrap_future(self._thread.submit(in_transaction))

    async def query(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        return await self.transact(lambda db: db.execute(sql, values).fetchall())

    async def newest(self, kind: Kind, visitor: str, limit: int, offset: int) -> list[str]:
        sql = f"SELECT id FROM {kind} WHERE visitor = ? ORDER BY created DESC LIMIT ? OFFSET ?"
        return [id for (id,) in await self.query(sql, [visitor, limit, offset])]

    async def delete(self, kind: Kind, id: str) -> None:
        await self.query(f"DELETE FROM {kind} WHERE id = ?", [id])

    async def bytes_of(self, visitor: str) -> int:
        sums = (
            f"(SELECT total(bytes) FROM {k} WHERE visitor = ?)"
            for k in ("runs", "studies", "tables")
        )
        return int((await self.query(f"SELECT {' + '.join(sums)}", [visitor] * 3))[0][0])

    def check_space(self, more_bytes: int = 0) -> None:
        if shutil.disk_usage(self.directory).free < more_bytes + _SPARE_BYTES:
            raise StorageFullError

    async def times_unsealed(self, visitor: str, data: str, *, add: int) -> int:
        def count(db: sqlite3.Connection) -> int:
            db.execute(
                "INSERT INTO unsealings VALUES (?, ?, ?) "
                "ON CONFLICT (visitor, data) DO UPDATE SET times = times + excluded.times",
                [visitor, data, add],
            )
            sql = "SELECT times FROM unsealings WHERE visitor = ? AND data = ?"
            return int(db.execute(sql, [visitor, data]).fetchone()[0])

        return await self.transact(count)

    def close(self) -> None:
        self._thread.shutdown()
        self._connection.close()
        self._lock.release()
