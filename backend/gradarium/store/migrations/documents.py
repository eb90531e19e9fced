"""Stored runs, studies and tables as plain JSON and arrays, for a step to edit in place.

Steps never use today's models: those go on changing, and a step must not. The `bytes` that
each is charged stay as they were, so that an upgrade puts nobody over their quota.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from pydantic_core import to_json

from gradarium.data.arrays import Floats
from gradarium.spec.versions import Json
from gradarium.store.damage import NOT_UPGRADED, DamagedError, reading


@dataclass
class Run:
    record: Json
    """A `RunRecord`. Its `history_names` are written from `history`."""
    frame: Json | None
    """The latest `Measurements`. The server sends them as they are stored."""
    scene: Json | None
    history: dict[str, Floats]
    """By column, in order. NaN is a value that was not measured."""


@dataclass
class Table:
    options: Json
    """`ReadOptions`, with which the file is read again."""
    record: Json
    """A `StoredTable`."""


def edit_runs(db: sqlite3.Connection, edit: Callable[[Run], None]) -> None:
    def edit_one(id: str) -> None:
        run = _read_run(db, id)
        edit(run)
        _write_run(db, id, run)

    _edit_each(db, "runs", "run", edit_one)


def edit_studies(db: sqlite3.Connection, edit: Callable[[Json], None]) -> None:
    """Each is a `StudyRecord`, whose request holds only the settings that were given."""

    def edit_one(id: str) -> None:
        (packed,) = db.execute("SELECT record FROM studies WHERE id = ?", [id]).fetchone()
        study = json.loads(zlib.decompress(packed))
        edit(study)
        packed = zlib.compress(to_json(study), 1)
        db.execute("UPDATE studies SET record = ? WHERE id = ?", [packed, id])

    _edit_each(db, "studies", "study", edit_one)


def edit_tables(db: sqlite3.Connection, edit: Callable[[Table], None]) -> None:
    def edit_one(id: str) -> None:
        row = db.execute("SELECT options, record FROM tables WHERE id = ?", [id]).fetchone()
        table = Table(*map(json.loads, row))
        edit(table)
        values = [to_json(table.options).decode(), to_json(table.record).decode(), id]
        db.execute("UPDATE tables SET options = ?, record = ? WHERE id = ?", values)

    _edit_each(db, "tables", "table", edit_one)


def _edit_each(db: sqlite3.Connection, kind: str, what: str, edit: Callable[[str], None]) -> None:
    """One that is damaged stays byte for byte as it was. It is marked, so that neither a later
    step nor the server takes it for one of a newer format."""
    db.execute(NOT_UPGRADED)
    for (id,) in db.execute(f"SELECT id FROM {kind}").fetchall():
        db.execute("SAVEPOINT one")
        try:
            with reading(db, what, id):
                edit(id)
        except DamagedError:
            db.execute("ROLLBACK TO one")
            (found,) = db.execute("PRAGMA user_version").fetchone()
            db.execute("INSERT OR IGNORE INTO not_upgraded VALUES (?, ?)", [id, found])
        db.execute("RELEASE one")


def _read_run(db: sqlite3.Connection, id: str) -> Run:
    def joined(part: str) -> bytes:
        sql = "SELECT content FROM run_parts WHERE run = ? AND part = ? ORDER BY place"
        return b"".join(content for (content,) in db.execute(sql, [id, part]))

    record, frame = db.execute("SELECT record, frame FROM runs WHERE id = ?", [id]).fetchone()
    record = json.loads(record)
    names = record["history_names"]
    rows = np.frombuffer(joined("history"), "<f8").reshape(-1, len(names))
    return Run(
        record,
        frame=json.loads(frame or "null"),
        scene=json.loads(joined("scene") or "null"),
        history=dict(zip(names, rows.T, strict=True)),
    )


def _write_run(db: sqlite3.Connection, id: str, run: Run) -> None:
    rows = np.column_stack(list(run.history.values()))
    parts = {"history": rows.astype("<f8").tobytes(), "scene": run.scene and to_json(run.scene)}
    for part, content in parts.items():
        db.execute("DELETE FROM run_parts WHERE run = ? AND part = ?", [id, part])
        if content:
            db.execute("INSERT INTO run_parts VALUES (?, ?, 0, ?)", [id, part, content])
    record = to_json(run.record | {"history_names": list(run.history)}).decode()
    frame = run.frame and to_json(run.frame)
    db.execute("UPDATE runs SET record = ?, frame = ? WHERE id = ?", [record, frame, id])
