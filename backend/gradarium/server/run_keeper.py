"""Every run, whether it is in memory or only on disk."""

import asyncio
import time
from dataclasses import dataclass, field

from gradarium.runs.live_run import LiveRun
from gradarium.scheduling.scheduler import Scheduler
from gradarium.server.refusals import not_found
from gradarium.store.database import Database
from gradarium.store.runs import StoredRun, expired_runs, load_checkpoint, load_run, save_run
from gradarium.training.checkpoints import Checkpoint

IDLE_SECONDS = 60
_MOST_IDLE_RUNS, _CHECKPOINT_BYTES_IN_MEMORY = 500, 200_000_000
# A checkpoint goes to disk after so long on the clock, or sooner after so much work.
_SECONDS_BETWEEN_CHECKPOINTS, _TRAINING_SECONDS_BETWEEN_CHECKPOINTS = 20, 1
_SECONDS_BETWEEN_SWEEPS = 600


@dataclass
class _OnDisk:
    """What the disk already has of a run."""

    version: object = None
    rows: int = 0
    has_scene: bool = False
    checkpoint: Checkpoint | None = None
    checkpoint_time: float = field(default_factory=time.monotonic)
    training_seconds: float = 0.0
    writing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def lacks_checkpoint_of(self, run: LiveRun) -> bool:
        is_due = (
            run.state != "running"
            or time.monotonic() - self.checkpoint_time > _SECONDS_BETWEEN_CHECKPOINTS
            or run.training_seconds - self.training_seconds > _TRAINING_SECONDS_BETWEEN_CHECKPOINTS
        )
        return is_due and bool(run.checkpoints) and run.checkpoints[-1] is not self.checkpoint


class RunKeeper:
    """A run is saved before any answer about it is sent, and now and then while it trains."""

    def __init__(self, database: Database, scheduler: Scheduler) -> None:
        self._database, self._scheduler = database, scheduler
        self.in_memory: dict[str, LiveRun] = {}
        self._on_disk: dict[str, _OnDisk] = {}
        self._next_sweep = 0.0

    def add(self, run: LiveRun, on_disk: _OnDisk | None = None) -> None:
        self.in_memory[run.id], self._on_disk[run.id] = run, on_disk or _OnDisk()
        self._scheduler.add(run)

    async def get(self, id: str, field: str = "id") -> LiveRun:
        if id not in self.in_memory and (stored := await load_run(self._database, id)):
            await self._revive(stored)
        if (run := self.in_memory.get(id)) is None:
            raise not_found("run", field)
        run.touched = time.monotonic()
        run.audience.note_request()
        await run.wait_until(lambda: run.state != "queued")
        return run

    async def _revive(self, stored: StoredRun) -> None:
        follows = stored.record.follows
        is_away = follows is not None and follows not in self.in_memory
        if is_away and (leader := await load_run(self._database, follows or "")):
            await self._revive(leader)
        if stored.id not in self.in_memory:  # Another request may have got there first.
            run = LiveRun.revived(stored, self.in_memory.get(follows or ""))
            has_scene = stored.scene is not None
            self.add(run, _OnDisk(run.version, len(run.history), has_scene, stored.checkpoint))

    async def save(self, run: LiveRun) -> None:
        if (disk := self._on_disk.get(run.id)) is None:
            return
        async with disk.writing:
            if disk.version == run.version or self._on_disk.get(run.id) is not disk:
                return
            version = run.version
            stored = StoredRun(
                run.id,
                run.visitor,
                run.record(),
                run.history,
                measurements=None if run.state == "running" else run.measurements,
                scene=None if disk.has_scene else run.scene,
                checkpoint=run.checkpoints[-1] if disk.lacks_checkpoint_of(run) else None,
            )
            await save_run(self._database, stored, disk.rows)
            disk.version, disk.rows = version, len(stored.history)
            disk.has_scene = disk.has_scene or stored.scene is not None
            if stored.checkpoint:
                disk.checkpoint, disk.checkpoint_time = stored.checkpoint, time.monotonic()
                disk.training_seconds = run.training_seconds

    async def revisit(self, run: LiveRun, step: int) -> None:
        """Before a replay up to `step`: the disk may have a checkpoint nearer than memory has."""
        held = run.checkpoint_for(step)
        if stored := await load_checkpoint(self._database, run.id, held.step if held else 0, step):
            run.revisited = [stored]

    async def delete(self, run: LiveRun) -> None:
        if disk := self._on_disk.get(run.id):
            async with disk.writing:
                await self._database.delete("runs", run.id)
                self._release(run)
            run.close()

    async def save_all(self) -> None:
        for run in list(self.in_memory.values()):
            if run.state != "queued":
                await self.save(run)

    async def tidy(self) -> None:
        """Let idle runs go from memory, and clear up scratch runs that were abandoned."""
        now, checkpoint_bytes = time.monotonic(), 0
        idle = [run for run in self.in_memory.values() if run.is_idle]
        for rank, run in enumerate(sorted(idle, key=lambda run: -run.touched)):
            checkpoint_bytes += sum(each.size for each in run.checkpoints + run.revisited)
            is_crowded = rank > _MOST_IDLE_RUNS or checkpoint_bytes > _CHECKPOINT_BYTES_IN_MEMORY
            is_saved = self._on_disk[run.id].version == run.version
            if is_saved and now - run.touched > (5 if is_crowded else IDLE_SECONDS):
                self._release(run)
        if now > self._next_sweep:
            self._next_sweep = now + _SECONDS_BETWEEN_SWEEPS
            for id in await expired_runs(self._database):
                if id not in self.in_memory:
                    await self._database.delete("runs", id)

    def _release(self, run: LiveRun) -> None:
        self.in_memory.pop(run.id, None)
        self._on_disk.pop(run.id, None)
        self._scheduler.remove(run)
        run.stop_following()
