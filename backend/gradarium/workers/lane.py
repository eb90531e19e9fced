"""Decides whose job a worker takes next. Time is shared per visitor, not per job."""

import asyncio
import contextlib
import logging
import time
from collections import Counter
from typing import Protocol

from gradarium.data.messages import DataError
from gradarium.workers.job import Job
from gradarium.workers.orders import Hardware, Order, Report, WorkerError, WorkerLostError
from gradarium.workers.supplier import Supplier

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

    @property
    def hardware(self) -> Hardware: ...

    async def carry_out(self, order: Order) -> Report: ...

    async def restart(self) -> None: ...


class Lane:
    """One worker and its jobs. The account that has had the least time goes next."""

    def __init__(self, host: Host, supplier: Supplier, hang_seconds: float) -> None:
        self.host, self._supplier, self._hang_seconds = host, supplier, hang_seconds
        self._fetching: dict[str, asyncio.Task[None]] = {}
        self.jobs: dict[str, Job] = {}
        self._lively: dict[str, Job] = {}  # Those that may be due. Most runs lie still.
        self._forget: list[str] = []
        self._spent: dict[tuple[str, bool], float] = {}
        self._clock = 0.0  # What the account served last had spent.
        self._crashes = Counter[str]()
        self._woken = asyncio.Event()
        self.task = asyncio.create_task(self._work())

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
            if fetching := self._fetching.pop(job.id, None):
                fetching.cancel()
            self._unload(job)
            self._crashes.pop(job.id, None)

    async def _work(self) -> None:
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
        due = []
        for job in self._lively.values():
            if (when := _due(job)) is None or job.id in self._fetching:
                continue
            if job.lacks_supplies:
                self._fetching[job.id] = asyncio.create_task(self._fetch_supplies(job))
            else:
                due.append((job, when))
        self._lively = {job.id: job for job, _ in due}
        return due

    async def _fetch_supplies(self, job: Job) -> None:
        """The worker goes on with other jobs meanwhile."""
        try:
            supplied = [await self._supplier.supply_one(job.visitor, each) for each in job.recipes]
            job.supplies = [prepared for _, prepared in supplied]
        except (DataError, WorkerError) as error:
            job.fail(error)
        self._fetching.pop(job.id, None)
        job.wake()

    def _account_time(self, job: Job) -> float:
        return max(self._spent.get((job.visitor, job.background), 0), self._clock - _IDLE_CREDIT)

    def _place_in_line(self, job: Job) -> tuple[float, float]:
        return self._account_time(job) - _COMMAND_CREDIT * job.is_awaited, job.last_served

    async def _serve(self, job: Job, seconds: float) -> None:
        async with job.turn:
            if _due(job) is None or job.id not in self.jobs or job.lacks_supplies:
                return  # A command came first.
            if job.held is None:
                self._make_room()
            started, account_time = time.monotonic(), self._account_time(job)
            if not job.is_awaited:
                self._clock = max(self._clock, account_time)
            order = job.next_order(seconds)
            order.forget, self._forget = self._forget, []
            try:
                async with asyncio.timeout(self._hang_seconds):
                    report = await self.host.carry_out(order)
                job.take_report(order, report)
            except (DataError, WorkerError) as error:
                self._unload(job)
                job.fail(error)
            except (WorkerLostError, TimeoutError):
                await self._recover(job)
            price = _BACKGROUND_PRICE if job.background else 1
            cost = price * min(time.monotonic() - started, 2.0)
            self._spent[job.visitor, job.background] = account_time + cost

    async def _recover(self, culprit: Job) -> None:
        log.warning("A worker ended or hung. Its runs go on in a new one.")
        for job in self.jobs.values():
            job.held = None
        self._crashes[culprit.id] += 1
        if self._crashes[culprit.id] >= _MOST_CRASHES:
            culprit.fail(WorkerError("It stopped its worker each time, most likely by its size"))
        while True:
            with contextlib.suppress(WorkerError, WorkerLostError):
                return await self.host.restart()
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
