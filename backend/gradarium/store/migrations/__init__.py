"""Brings an older data directory up to today's format: all that can be read, or none.

The database records its own format, as SQLite's `user_version`, in the same transaction as the
changes. So no step can be half done or done twice. The `format` file keeps older servers out.
A step changes only the database: files on disk cannot join a transaction.
"""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from gradarium.store.directory import DirectoryError, check_format, read_format, write_format
from gradarium.store.migrations import to_format_2

STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {2: to_format_2.migrate}
"""By the format that each leads to. Once a format is released, its step never changes."""
FORMAT = max(STEPS)


def migrate(db: sqlite3.Connection, directory: Path) -> None:
    found = _format_of(db)
    check_format(str(found), FORMAT, directory)
    with db:
        db.execute("BEGIN IMMEDIATE")
        try:
            for number in range(found + 1, FORMAT + 1):
                db.execute(f"PRAGMA user_version = {number - 1}")  # The format that it starts from.
                STEPS[number](db)
        except Exception as error:
            raise DirectoryError(
                f"Cannot upgrade {directory} from format {found} to {FORMAT}: {error}. "
                "Nothing was changed, and the Gradarium that wrote it can still open it."
            ) from error
        db.execute(f"PRAGMA user_version = {FORMAT}")
        # Before the commit: an older server must never meet the new records. After a crash
        # between the two, the database is still the old one, and the steps run again.
        if read_format(directory) != str(FORMAT):
            write_format(directory, FORMAT)


def _format_of(db: sqlite3.Connection) -> int:
    (recorded,) = db.execute("PRAGMA user_version").fetchone()
    is_new = db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    return FORMAT if is_new else int(recorded) or 1  # Format 1 recorded none.
