"""A stored thing that cannot be read is refused alone, and kept until its owner deletes it."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from gradarium.data.messages import DataError
from gradarium.spec.messages import refusal_text

log = logging.getLogger(__name__)

NOT_UPGRADED = "CREATE TABLE IF NOT EXISTS not_upgraded (id TEXT PRIMARY KEY, format INTEGER)"
"""Things that an upgrade could not read. They stay as they were, in that older format."""
# For malformed JSON, and for a malformed page. The others are about the machine, not the record.
_SQLITE_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT)


class DamagedError(DataError):
    """What was stored of a run, a study or a table cannot be read."""


@contextmanager
def reading(db: sqlite3.Connection, what: str, id: str) -> Iterator[None]:
    """Raises `DamagedError` in place of any error that the stored bytes can cause."""
    if db.execute("SELECT 1 FROM not_upgraded WHERE id = ?", [id]).fetchone():
        raise _damaged()
    try:
        yield
    except Exception as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if isinstance(error, MemoryError) or code not in _SQLITE_DAMAGE:
            raise
        # A whole id would let whoever reads the log use the thing.
        log.warning("The stored %s %s… is damaged (%s).", what, id[:6], type(error).__name__)
        raise _damaged() from error


def _damaged() -> DamagedError:
    return DamagedError("damaged_record", refusal_text("damaged_record", {}), "id", {})
