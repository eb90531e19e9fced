"""Runs on disk. History is only ever added to, and arrays are safetensors, never pickles."""

import sqlite3
import time
from dataclasses import dataclass

import numpy as np
from safetensors.numpy import load, save

from gradarium.spec.stored import RunRecord
from gradarium.store.database import Database
from gradarium.training.checkpoints import Checkpoint
from gradarium.training.history import History

_SCRATCH_SECONDS = 24 * 3600


@dataclass(frozen=True)
class StoredRun:
    id: str
    visitor: str
    record: RunRecord
    history: History
    measurements: bytes | None
    scene: bytes | None
    checkpoint: Checkpoint | None


async def save_run(database: Database, run: StoredRun, rows_saved: int) -> None:
    """A scene or a checkpoint of None leaves the stored one as it is."""
    record = run.record
    is_kept = record.name is not None or not record.scratch
    expires = None if is_kept else time.time() + _SCRATCH_SECONDS

    def write(db: sqlite3.Connection) -> None:
        db.execute(
            "INSERT INTO runs VALUES (?, ?, ?, 0, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
            "SET expires = excluded.expires, record = excluded.record, frame = excluded.frame",
            [
                *(run.id, run.visitor, record.created, expires),
                *(record.recipe.experiment.data.table, record.model_dump_json(), run.measurements),
            ],
        )
        parts = []
        if len(rows := run.history[rows_saved:]):
            parts.append(("history", rows_saved, rows.values.astype("<f8").tobytes()))
        if run.scene:
            parts.append(("scene", 0, run.scene))
        if run.checkpoint:
            db.execute("DELETE FROM run_parts WHERE run = ? AND part = 'checkpoint'", [run.id])
            arrays = {str(place): array for place, array in enumerate(run.checkpoint.arrays)}
            parts.append(("checkpoint", run.checkpoint.step, save(arrays)))
        sql = "INSERT OR REPLACE INTO run_parts VALUES (?, ?, ?, ?)"
        db.executemany(sql, [(run.id, *part) for part in parts])
        db.execute(
            "UPDATE runs SET bytes = length(record) + ifnull(length(frame), 0) + "
            "(SELECT total(length(content)) FROM run_parts WHERE run = id) WHERE id = ?",
            [run.id],
        )

    await database.transact(write)


async def load_run(database: Database, id: str) -> StoredRun | None:
    def read(db: sqlite3.Connection) -> StoredRun | None:
        row = db.execute("SELECT visitor, record, frame FROM runs WHERE id = ?", [id]).fetchone()
        if row is None:
            return None
        sql = "SELECT place, content FROM run_parts WHERE run = ? AND part = ? ORDER BY place"
        history, scenes, checkpoints = (
            db.execute(sql, [id, part]).fetchall() for part in ("history", "scene", "checkpoint")
        )
        record = RunRecord.model_validate_json(row[1])
        values = np.frombuffer(b"".join(content for _, content in history), "<f8")
        names = record.history_names
        return StoredRun(
            id,
            visitor=row[0],
            record=record,
            history=History(names, values.reshape(-1, len(names), 1)),
            measurements=row[2],
            scene=scenes[0][1] if scenes else None,
            checkpoint=_checkpoint(*checkpoints[0]) if checkpoints else None,
        )

    return await database.transact(read)


def _checkpoint(step: int, content: bytes) -> Checkpoint:
    arrays = load(content)
    return Checkpoint(step, [arrays[str(place)] for place in range(len(arrays))])


async def expired_runs(database: Database) -> list[str]:
    return [
        id for (id,) in await database.query("SELECT id FROM runs WHERE expires < ?", [time.time()])
    ]
