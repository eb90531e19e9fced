"""Runs on disk. History is only ever added to, and arrays are safetensors, never pickles."""

import json
import sqlite3
import time
from dataclasses import dataclass

import numpy as np
from safetensors.numpy import load, save

from gradarium.spec.accepted import as_accepted
from gradarium.spec.stored import RunRecord
from gradarium.store.database import Database
from gradarium.training.checkpoints import Checkpoint, spread_out
from gradarium.training.history import History

_SCRATCH_SECONDS = 24 * 3600
_MOST_CHECKPOINTS, _MOST_CHECKPOINT_BYTES = 32, 128_000_000  # For each run.
_COUNT_BYTES = (
    "UPDATE runs SET bytes = length(record) + ifnull(length(frame), 0) + "
    "(SELECT total(length(content)) FROM run_parts WHERE run = id)"
)


@dataclass(frozen=True)
class StoredRun:
    id: str
    visitor: str
    record: RunRecord
    history: History
    measurements: bytes | None
    scene: bytes | None
    checkpoint: Checkpoint | None
    """The latest. Earlier ones stay on disk until `load_checkpoint` asks for one."""


async def save_run(database: Database, run: StoredRun, rows_saved: int) -> None:
    """A scene of None leaves the stored one as it is."""
    record = run.record
    expires = None if record.is_kept else time.time() + _SCRATCH_SECONDS

    def write(db: sqlite3.Connection) -> None:
        db.execute(
            "INSERT INTO runs VALUES (?, ?, ?, 0, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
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
            _make_room_for(run.checkpoint, db, run.id)
            arrays = {str(place): array for place, array in enumerate(run.checkpoint.arrays)}
            parts.append(("checkpoint", run.checkpoint.step, save(arrays)))
        sql = "INSERT OR REPLACE INTO run_parts VALUES (?, ?, ?, ?)"
        db.executemany(sql, [(run.id, *part) for part in parts])
        db.execute(f"{_COUNT_BYTES} WHERE id = ?", [run.id])

    await database.transact(write)


def _make_room_for(checkpoint: Checkpoint, db: sqlite3.Connection, id: str) -> None:
    where = "FROM run_parts WHERE run = ? AND part = 'checkpoint'"
    steps = {step for (step,) in db.execute(f"SELECT place {where}", [id])}
    most = min(_MOST_CHECKPOINTS, _MOST_CHECKPOINT_BYTES // checkpoint.size)
    spare = steps.difference(spread_out(sorted(steps | {checkpoint.step}), most))
    db.executemany(f"DELETE {where} AND place = ?", [(id, step) for step in spare])


async def drop_earlier_checkpoints(database: Database, visitor: str) -> None:
    """They only make looking back quicker, so they give way to anything that a visitor keeps."""

    def drop(db: sqlite3.Connection) -> None:
        db.execute(
            "DELETE FROM run_parts AS old WHERE part = 'checkpoint' "
            "AND run IN (SELECT id FROM runs WHERE visitor = ?) AND place < "
            "(SELECT max(place) FROM run_parts WHERE run = old.run AND part = 'checkpoint')",
            [visitor],
        )
        db.execute(f"{_COUNT_BYTES} WHERE visitor = ?", [visitor])

    await database.transact(drop)


async def load_run(database: Database, id: str) -> StoredRun | None:
    def read(db: sqlite3.Connection) -> StoredRun | None:
        row = db.execute("SELECT visitor, record, frame FROM runs WHERE id = ?", [id]).fetchone()
        if row is None:
            return None
        sql = "SELECT content FROM run_parts WHERE run = ? AND part = ? ORDER BY place"
        history, scenes = (db.execute(sql, [id, part]).fetchall() for part in ("history", "scene"))
        record = as_accepted(RunRecord, json.loads(row[1]))
        values = np.frombuffer(b"".join(content for (content,) in history), "<f8")
        names = record.history_names
        return StoredRun(
            id,
            visitor=row[0],
            record=record,
            history=History(names, values.reshape(-1, len(names), 1)),
            measurements=row[2],
            scene=scenes[0][0] if scenes else None,
            checkpoint=_latest_checkpoint(db, id, 0, record.step),
        )

    return await database.transact(read)


async def load_checkpoint(database: Database, id: str, after: int, up_to: int) -> Checkpoint | None:
    return await database.transact(lambda db: _latest_checkpoint(db, id, after, up_to))


def _latest_checkpoint(
    db: sqlite3.Connection, id: str, after: int, up_to: int
) -> Checkpoint | None:
    sql = (
        "SELECT place, content FROM run_parts WHERE run = ? AND part = 'checkpoint' "
        "AND place > ? AND place <= ? ORDER BY place DESC LIMIT 1"
    )
    if (row := db.execute(sql, [id, after, up_to]).fetchone()) is None:
        return None
    arrays = load(row[1])
    return Checkpoint(row[0], [arrays[str(place)] for place in range(len(arrays))])


async def expired_runs(database: Database) -> list[str]:
    """A twin lasts as long as its run."""
    twins = (
        "SELECT ifnull(json_extract(record, '$.twin.id'), '') FROM runs WHERE json_valid(record)"
    )
    sql = f"SELECT id FROM runs WHERE expires < ? AND id NOT IN ({twins})"
    return [id for (id,) in await database.query(sql, [time.time()])]
