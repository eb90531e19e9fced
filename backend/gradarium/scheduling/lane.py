"""Decides whose job a worker takes next. Time is shared per visitor, not per job."""

import asyncio
import contextlib
import logging
import time
from collections import Counter, defaultdict
from typing import Protocol

from gradarium.data.messages import DataError
from gradarium.scheduling.job import Account, Job
from gradarium.scheduling.prepared_cache import PreparedCache
from gradarium.worker.orders import Hardware, Order, Report, WorkerError, WorkerLostError

log = logging.getLogger(__name__)

# A turn is short enough for a command never to wait long, and shorter when many are waiting.
_LONGEST_TURN, _SHORTEST_TURN, _ROUND = 0.015, 0.0025, 0.2
_LONE_TURN = 0.04  # For a worker's only job, if it needs no frames: fewer trips, and more steps.
# In seconds of worker time: how far a visitor who was idle, and a command, may go ahead.
_IDLE_CREDIT, _COMMAND_CREDIT = 0.05, 0.1
_BACKGROUND_PRICE = 2
_CROWD = 6  # Accounts waiting at once.
_IDLE_BYTES_HELD, _IDLE_JOBS_HELD = 150_000_000, 64
_SECONDS_AROUND_A_TURN = 0.0005  # Sending the order, and taking in the report.
_MOST_CHARGED = 2.0
_USUAL_OVERRUN, _MOST_EXCUSED, _SECONDS_BETWEEN_EXCUSES = 0.005, 0.1, 20
_MOST_CRASHES, _SECONDS_CRASHES_COUNT = 3, 600


class Host(Protocol):
    """Wherever a worker runs."""

    @property
    def hardware(self) -> Hardware: ...

    async def carry_out(self, order: Order) -> Report: ...

    async def restart(self) -> None: ...


class Lane:
    """One worker and its jobs. The account that has had the least time goes next."""

    def __init__(self, host: Host, prepared_cache: PreparedCache, hang_seconds: float) -> None:
        self.host, self._prepared_cache, self._hang_seconds = host, prepared_cache, hang_seconds
        self._fetching: dict[str, asyncio.Task[None]] = {}
        self.jobs: dict[str, Job] = {}
        self._lively: dict[str, Job] = {}  # Those that may be due. Most runs lie still.
        self._forget: list[str] = []
        self._spent: dict[Account, float] = {}
        self._floor = 0.0  # Nobody counts as having spent less, so idle time is not saved up.
        self._next_excuse: dict[Account, float] = {}
        self._serving: Job | None = None
        self._leaving: tuple[Job, Lane] | None = None  # Once its turn is over.
        self.spread = Counter[Account]()
        """On how many workers each account trains. Its time here costs that many times more."""
        self.busy_seconds = 0.0
        self.is_restarting = False
        self._woken = asyncio.Event()
        self.task = asyncio.create_task(self._work())

    @property
    def device(self) -> str:
        return self.host.hardware.device

    @property
    def training_jobs(self) -> list[Job]:
        return [job for job in self.jobs.values() if job.is_training]

    def crowding_for(self, job: Job) -> tuple[int, ...]:
        """Lower is a better place. An account's jobs spread out, to use every core."""
        accounts = Counter(each.account for each in self.training_jobs)
        return self.is_restarting, accounts[job.account], len(accounts), len(self.jobs)

    def add(self, job: Job) -> None:
        def wake() -> None:
            if job.id in self.jobs:
                self._lively[job.id] = job
                self._woken.set()

        self.jobs[job.id], job.wake, job.worker = job, wake, self
        wake()

    def remove(self, job: Job) -> None:
        if self.jobs.pop(job.id, None):
            self._lively.pop(job.id, None)
            if fetching := self._fetching.pop(job.id, None):
                fetching.cancel()
            self._unload(job)

    def hand_over(self, job: Job, other: "Lane") -> None:
        if job is self._serving:
            self._leaving = job, other
        elif job.id in self.jobs and not (other.task.cancelling() or other.task.done()):
            self.remove(job)
            other.add(job)

    async def _work(self) -> None:
        while True:
            self._woken.clear()
            now, due = time.monotonic(), self._due_times()
            if ready := [job for job, when in due if when <= now]:
                self._serving, seconds = self._next_turn(ready)
                await self._serve(self._serving, seconds)
                self._serving, leaving, self._leaving = None, self._leaving, None
                if leaving:
                    self.hand_over(*leaving)
                self.busy_seconds += time.monotonic() - now
                continue
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min((when - now for _, when in due), default=None)):
                    await self._woken.wait()

    def _due_times(self) -> list[tuple[Job, float]]:
        due = []
        for job in self._lively.values():
            if (when := _due(job)) is None or job.id in self._fetching:
                continue
            if job.lacks_data:
                self._fetching[job.id] = asyncio.create_task(self._fetch_data(job))
            else:
                due.append((job, when))
        self._lively = {job.id: job for job, _ in due}
        return due

    async def _fetch_data(self, job: Job) -> None:
        """The worker goes on with other jobs meanwhile."""
        try:
            found_data = [await self._prepared_cache.get(job.visitor, each) for each in job.recipes]
            job.packed_data = [prepared for _, prepared in found_data]
        except (DataError, WorkerError) as error:
            job.fail(error)
        self._fetching.pop(job.id, None)
        job.wake()

    def _account_time(self, account: Account) -> float:
        return max(self._spent.get(account, 0), self._floor)

    def _next_turn(self, ready: list[Job]) -> tuple[Job, float]:
        """Whose it is, and how long. Many jobs shorten the turns of their own account alone."""
        by_account = defaultdict(list)
        for job in ready:
            by_account[job.account].append(job)

        def place_in_line(account: Account) -> float:
            is_awaited = any(job.is_awaited for job in by_account[account])
            return self._account_time(account) - _COMMAND_CREDIT * is_awaited

        jobs = by_account[min(by_account, key=place_in_line)]
        job = min(jobs, key=lambda job: (not job.is_awaited, job.last_served))
        share, job.is_crowded = _ROUND / len(by_account), len(by_account) >= _CROWD
        # In a crowd the credit is smaller, or a wave of newcomers would hold everyone else up.
        if not job.is_awaited:
            spent = self._account_time(job.account)
            self._floor = max(self._floor, spent - min(_IDLE_CREDIT, share))
        longest = (
            _LONE_TURN if len(self._lively) == 1 and job.can_take_long_turns else _LONGEST_TURN
        )
        return job, min(longest, max(_SHORTEST_TURN, share / len(jobs)))

    async def _serve(self, job: Job, seconds: float) -> None:
        async with job.turn:
            if _due(job) is None or job.id not in self.jobs or job.lacks_data:
                return  # A command came first.
            cost, account_time = _SECONDS_AROUND_A_TURN, self._account_time(job.account)
            order = job.next_order(seconds)
            if order.start:
                self._make_room()
            order.forget, self._forget = self._forget, []
            try:
                async with asyncio.timeout(self._hang_seconds):
                    report = await self.host.carry_out(order)
                cost += min(report.training_seconds + report.answering_seconds, _MOST_CHARGED)
                job.take_report(order, report)
            except (DataError, WorkerError) as error:
                self._unload(job)
                job.fail(error)
            except (WorkerLostError, TimeoutError):
                await self._recover(job)
            price = (_BACKGROUND_PRICE if job.background else 1) * (self.spread[job.account] or 1)
            cost -= self._excuse(job.account, overrun=cost - seconds)
            self._spent[job.account] = account_time + price * cost

    def _excuse(self, account: Account, overrun: float) -> float:
        """In a crowd, one long turn, as for loading a run, would cost seconds of standing still."""
        now = time.monotonic()
        if overrun < _USUAL_OVERRUN or now < self._next_excuse.get(account, now):
            return 0.0
        self._next_excuse = {each: at for each, at in self._next_excuse.items() if at > now}
        self._next_excuse[account] = now + _SECONDS_BETWEEN_EXCUSES
        return min(overrun, _MOST_EXCUSED)

    async def _recover(self, culprit: Job) -> None:
        log.warning("A worker ended or hung. Its runs go on in another.")
        for job in self.jobs.values():
            job.held = None
        now = time.monotonic()
        culprit.crashes = [
            at for at in (*culprit.crashes, now) if now - at < _SECONDS_CRASHES_COUNT
        ]
        if len(culprit.crashes) >= _MOST_CRASHES:
            culprit.fail(WorkerError("It stopped its worker each time, most likely by its size"))
        self.is_restarting = True
        while self.is_restarting:
            try:
                await self.host.restart()
                self.is_restarting = False
            except (WorkerError, WorkerLostError):
                await asyncio.sleep(1)

    def _make_room(self) -> None:
        """Let go of jobs that lie still, keeping those most likely to be wanted again."""
        idle = [job for job in self.jobs.values() if job.held and not job.is_training]
        held_bytes = 0
        for rank, job in enumerate(sorted(idle, key=lambda job: -job.last_served)):
            held_bytes += job.bytes
            if rank >= _IDLE_JOBS_HELD or (rank and held_bytes > _IDLE_BYTES_HELD):
                self._unload(job)
        self._spent = {each: spent for each, spent in self._spent.items() if spent > self._floor}

    def _unload(self, job: Job) -> None:
        job.held = None
        self._forget.append(job.id)


def _due(job: Job) -> float | None:
    return None if job.error else job.due()
