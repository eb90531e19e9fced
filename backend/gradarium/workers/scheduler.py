"""Decides whose job each worker takes next. Time is shared per visitor, not per job."""

import asyncio
import contextlib
import logging
import time
from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from gradarium.workers.job import Job
from gradarium.workers.orders import Order, Report, WorkerError, WorkerLostError

log = logging.getLogger(__name__)

# A turn is short enough for a command never to wait long, and shorter when many are waiting.
_LONGEST_TURN, _SHORTEST_TURN, _ROUND = 0.015, 0.002, 0.2
# In seconds of worker time: how far a visitor who was idle, and a command, may go ahead.
_IDLE_CREDIT, _COMMAND_CREDIT = 0.05, 0.1
_BACKGROUND_PRICE = 2
_IDLE_BYTES_HELD, _IDLE_JOBS_HELD = 150_000_000, 64
_MOST_CRASHES = 3


class Host(Protocol):
    """Wherever a worker runs."""

    async def carry_out(self, order: Order) -> Report: ...

    async def restart(self) -> None: ...


class Lane:
    """One worker and its jobs. The account that has had the least time goes next."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.jobs: dict[str, Job] = {}
        self._lively: dict[str, Job] = {}  # Those that may be due. Most runs lie still.
        self._forget: list[str] = []
        self._spent: dict[tuple[str, bool], float] = {}
        self._clock = 0.0  # What the account served last had spent.
        self._crashes = Counter[str]()
        self._woken = asyncio.Event()

    @property
    def load(self) -> int:
        return sum(job.is_training for job in self.jobs.values())

    def add(self, job: Job) -> None:
        def wake() -> None:
            if job.id in self.jobs:
                self._lively[job.id] = job
                self._woken.set()

        self.jobs[job.id], job.wake = job, wake
        wake()

    def remove(self, job: Job) -> None:
        if self.jobs.pop(job.id, None):
            self._lively.pop(job.id, None)
            self._unload(job)

    async def work(self) -> None:
        while True:
            self._woken.clear()
            now, due = time.monotonic(), self._due_times()
            if ready := [job for job, when in due if when <= now]:
                seconds = min(_LONGEST_TURN, max(_SHORTEST_TURN, _ROUND / len(ready)))
                await self._serve(min(ready, key=self._place_in_line), seconds)
                continue
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min((when - now for _, when in due), default=None)):
                    await self._woken.wait()

    def _due_times(self) -> list[tuple[Job, float]]:
        due = [(job, when) for job in self._lively.values() if (when := _due(job)) is not None]
        self._lively = {job.id: job for job, _ in due}
        return due

    def _account_time(self, job: Job) -> float:
        return max(self._spent.get((job.visitor, job.background), 0), self._clock - _IDLE_CREDIT)

    def _place_in_line(self, job: Job) -> tuple[float, float]:
        return self._account_time(job) - _COMMAND_CREDIT * job.is_awaited, job.last_served

    async def _serve(self, job: Job, seconds: float) -> None:
        async with job.turn:
            if _due(job) is None or job.id not in self.jobs:  # A command came first.
                return
            if job.held is None:
                self._make_room()
            started, account_time = time.monotonic(), self._account_time(job)
            if not job.is_awaited:
                self._clock = max(self._clock, account_time)
            order = job.next_order(seconds)
            order.forget, self._forget = self._forget, []
            try:
                job.take_report(order, await self._host.carry_out(order))
            except WorkerError as error:
                self._unload(job)
                job.fail(str(error))
            except WorkerLostError:
                await self._recover(job)
            price = _BACKGROUND_PRICE if job.background else 1
            cost = price * min(time.monotonic() - started, 2.0)
            self._spent[job.visitor, job.background] = account_time + cost

    async def _recover(self, culprit: Job) -> None:
        log.warning("A worker ended unexpectedly. Its runs go on in a new one.")
        for job in self.jobs.values():
            job.held = None
        self._crashes[culprit.id] += 1
        if self._crashes[culprit.id] >= _MOST_CRASHES:
            culprit.fail("It ended the worker each time, most likely by using too much memory")
        while True:
            with contextlib.suppress(WorkerError, WorkerLostError):
                return await self._host.restart()
            await asyncio.sleep(1)

    def _make_room(self) -> None:
        """Let go of jobs that lie still, keeping those most likely to be wanted again."""
        idle = [job for job in self.jobs.values() if job.held and not job.is_training]
        held_bytes = 0
        for rank, job in enumerate(sorted(idle, key=lambda job: -job.last_served)):
            held_bytes += job.bytes
            if rank >= _IDLE_JOBS_HELD or (rank and held_bytes > _IDLE_BYTES_HELD):
                self._unload(job)
        floor = self._clock - _IDLE_CREDIT
        self._spent = {account: spent for account, spent in self._spent.items() if spent > floor}

    def _unload(self, job: Job) -> None:
        job.held = None
        self._forget.append(job.id)


def _due(job: Job) -> float | None:
    return None if job.error else job.due()


class Scheduler:
    def __init__(self, hosts: Sequence[Host]) -> None:
        self.lanes = [Lane(host) for host in hosts]

    async def work(self) -> None:
        await asyncio.gather(*(lane.work() for lane in self.lanes))

    def add(self, job: Job) -> None:
        min(self.lanes, key=lambda lane: (lane.load, len(lane.jobs))).add(job)

    def remove(self, job: Job) -> None:
        for lane in self.lanes:
            lane.remove(job)

    def training_bytes(self, visitor: str | None = None) -> int:
        """Of one visitor, or of all."""
        jobs = (job for lane in self.lanes for job in lane.jobs.values())
        return sum(job.bytes for job in jobs if visitor in (None, job.visitor) and job.is_training)
