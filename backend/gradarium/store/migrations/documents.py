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
    for id in _ids(db, "runs"):
        try:
            run = _read_run(db, id)
            edit(run)
            _write_run(db, id, run)
        except Exception as error:
            raise ValueError(f"run {id}: {error!r}") from error


def edit_studies(db: sqlite3.Connection, edit: Callable[[Json], None]) -> None:
    """Each is a `StudyRecord`, whose request holds only the settings that were given."""
    for id in _ids(db, "studies"):
        (packed,) = db.execute("SELECT record FROM studies WHERE id = ?", [id]).fetchone()
        study = json.loads(zlib.decompress(packed))
        edit(study)
        packed = zlib.compress(to_json(study), 1)
        db.execute("UPDATE studies SET record = ? WHERE id = ?", [packed, id])


def edit_tables(db: sqlite3.Connection, edit: Callable[[Table], None]) -> None:
    for id, options, record in db.execute("SELECT id, options, record FROM tables").fetchall():
        table = Table(json.loads(options), json.loads(record))
        edit(table)
        values = [to_json(table.options).decode(), to_json(table.record).decode(), id]
        db.execute("UPDATE tables SET options = ?, record = ? WHERE id = ?", values)


def _ids(db: sqlite3.Connection, kind: str) -> list[str]:
    return [id for (id,) in db.execute(f"SELECT id FROM {kind}")]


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
