"""Keeps one worker supplied with turns. Time is shared per visitor, not per job."""

import asyncio
import contextlib
import logging
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Protocol

from gradarium.scheduling.fair_shares import FairShares
from gradarium.scheduling.job import Job
from gradarium.scheduling.placement import Placement
from gradarium.scheduling.prepared_cache import PreparedCache
from gradarium.scheduling.supervision import explained, repeat
from gradarium.worker.orders import Hardware, Order, Report, WorkerError, WorkerLostError

log = logging.getLogger(__name__)

# All in seconds. Turns are shorter when many wait, so that each has one in every round. A trip to
# the worker carries one turn or several: more in a crowd, where it costs more to plan one, but
# never so many that a command waits long.
_SHORTEST_TURN, _LONGEST_TURN = 0.0012, 0.015
_ROUND = 0.045
_TRIP_PER_ACCOUNT, _LONGEST_TRIP = 0.0006, 0.05
_LONE_TURN = 0.08  # For a worker's only job, if nobody is watching: fewer trips, and more steps.
_SECONDS_AROUND_A_TURN = 0.0002  # Sending the order, and taking in the report.
_MOST_CHARGED = 2.0

_IDLE_BYTES_HELD = 150_000_000
_IDLE_JOBS_HELD = 64
_SECONDS_AFTER_AN_ERROR = 0.1
_SECONDS_BETWEEN_RESTARTS = 1
_MOST_CRASHES = 3
_SECONDS_CRASHES_COUNT = 600


class Host(Protocol):
    """Wherever a worker runs."""

    @property
    def hardware(self) -> Hardware: ...

    async def carry_out(self, orders: list[Order]) -> list[Report | Exception]: ...

    async def restart(self) -> None: ...


class Lane:
    """One worker and its jobs."""

    def __init__(self, host: Host, prepared_cache: PreparedCache, hang_seconds: float) -> None:
        self.host, self._prepared_cache, self._hang_seconds = host, prepared_cache, hang_seconds
        self._fetching: dict[str, asyncio.Task[None]] = {}
        self.placements: dict[str, Placement] = {}
        """By the job's id."""
        self._active: dict[str, Placement] = {}  # Those that may be due. Most runs lie still.
        self._forget: list[str] = []
        self._serving: list[Placement] = []
        self._leaving: dict[Placement, Lane] = {}  # Once their turn is over.
        self.shares = FairShares()
        self.rest_seconds = 0.0
        """For a job that has taken shared work. The scheduler sets it."""
        self.busy_seconds = self._last_trip_seconds = 0.0
        self.is_restarting = False
        self._woken = asyncio.Event()
        self.task = asyncio.create_task(
            repeat("Sharing out a worker's time", self._work, _SECONDS_AFTER_AN_ERROR)
        )

    @property
    def device(self) -> str:
        return self.host.hardware.device

    @property
    def is_serving(self) -> bool:
        return not (self.is_restarting or self.task.done())

    @property
    def training(self) -> list[Placement]:
        return [each for each in self.placements.values() if each.job.is_training]

    @property
    def _is_unwatched(self) -> bool:
        """Even a run that lies still may be changed at any moment, if it is on someone's page."""
        return all(each.job.can_take_long_turns for each in self.placements.values())

    def crowding_for(self, job: Job) -> tuple[int, ...]:
        """Lower is a better place. An account's jobs spread out, to use every core."""
        accounts = Counter(each.job.account for each in self.training)
        return self.is_restarting, accounts[job.account], len(accounts), len(self.placements)

    def lender_to(self, job: Job) -> Placement | None:
        """Of a job here whose trainer is ready to stand in for this job's own."""
        lender = self.placements.get(job.lender.id) if job.lender else None
        return lender if lender and lender.is_warm else None

    def add(self, placement: Placement) -> None:
        job = placement.job

        def wake() -> None:
            if job.id in self.placements:
                self._active[job.id] = placement
                self._woken.set()

        self.placements[job.id] = placement
        job.wake = wake
        wake()

    def remove(self, job: Job) -> None:
        if placement := self.placements.pop(job.id, None):
            self._active.pop(job.id, None)
            if fetching := self._fetching.pop(job.id, None):
                fetching.cancel()
            self._unload(placement)

    def hand_over(self, placement: Placement, other: "Lane") -> None:
        if placement in self._serving:
            self._leaving[placement] = other
        elif placement.job.id in self.placements and not (
            other.task.cancelling() or other.task.done()
        ):
            self.remove(placement.job)
            other.add(placement)

    def replace_worker(self) -> None:
        """It has ended, and with it all that it held."""
        if not self.is_restarting:
            log.warning("A worker ended or hung. Its runs go on in another.")
        self.is_restarting = True
        self._woken.set()

    async def _work(self) -> None:
        while True:
            if self.is_restarting:
                await self._restart()
            self._woken.clear()
            now, due = time.monotonic(), self._due_times()
            ready = [placement for placement, when in due if when <= now]
            if ready:  # Whoever is due early in this trip comes too, and need not wait it out.
                soon = now + min(self._last_trip_seconds, _LONGEST_TRIP) / 2
                ready += [each for each, when in due if now < when <= soon and each.is_warm]
            wanting = [each for each in ready if not self._is_served_by_others(each)]
            if trainable := [each for each in wanting if self._has_data(each)]:
                await self._make_trip(trainable)
                self._last_trip_seconds = time.monotonic() - now
                self.busy_seconds += self._last_trip_seconds
                continue
            if ready:
                await asyncio.sleep(0)  # Their frames go out, and then they are due anew.
                continue
            if self._forget and not due:
                await self._tell_to_forget()
                continue
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min((when - now for _, when in due), default=None)):
                    await self._woken.wait()

    def _due_times(self) -> list[tuple[Placement, float]]:
        due = []
        for id, placement in self._active.items():
            job = placement.job
            if (when := _due(job)) is not None and id not in self._fetching:
                rests_until = 0.0 if job.is_awaited else placement.rests_until
                due.append((placement, max(when, rests_until)))
        self._active = {placement.job.id: placement for placement, _ in due}
        return due

    def _is_served_by_others(self, placement: Placement) -> bool:
        job = placement.job
        try:
            shared = job.take_shared_work()
        except Exception as error:
            job.fail(explained(error, "taking shared work"))
            return True
        if shared != "nothing":
            placement.rests_until = time.monotonic() + self.rest_seconds
        return shared == "all"

    def _has_data(self, placement: Placement) -> bool:
        """If it has not, that is fetched."""
        if not self._lacks_data(placement):
            return True
        self._fetching[placement.job.id] = asyncio.create_task(self._fetch_data(placement))
        return False

    def _lacks_data(self, placement: Placement) -> bool:
        return placement.lacks_data and not self.lender_to(placement.job)

    async def _fetch_data(self, placement: Placement) -> None:
        """The worker goes on with other jobs meanwhile."""
        job = placement.job
        try:
            found = [await self._prepared_cache.get(job.visitor, each) for each in job.recipes]
            placement.packed_data = [packed for _, packed in found]
        except Exception as error:
            job.fail(explained(error, "fetching a job's data"))
        self._fetching.pop(job.id, None)
        job.wake()

    async def _make_trip(self, ready: list[Placement]) -> None:
        turns = self._next_turns(ready)
        self._serving = list(turns)
        async with contextlib.AsyncExitStack() as locks:
            for placement in turns:
                await locks.enter_async_context(placement.job.turn)
            await self._serve(turns)
        self._serving, leaving, self._leaving = [], self._leaving, {}
        for placement, other in leaving.items():
            self.hand_over(placement, other)

    def _next_turns(self, ready: list[Placement]) -> dict[Placement, float]:
        """Whose they are, and how long. Many jobs shorten the turns of their own account alone."""
        jobs_of = Counter(placement.job.account for placement in ready)
        share = _ROUND / len(jobs_of)
        line = self.shares.line_up(ready, _turn_for(share))
        first = line[0]
        if len(self._active) == 1 and self._is_unwatched:
            return {first: _LONE_TURN}
        turns: dict[Placement, float] = {}
        trip = min(_LONGEST_TRIP, max(_LONGEST_TURN, _TRIP_PER_ACCOUNT * len(jobs_of)))
        expected = 0.0
        for placement in line:
            if turns and (expected >= trip or _goes_alone(first) or _goes_alone(placement)):
                break
            turns[placement] = _turn_for(share / jobs_of[placement.job.account])
            is_bound_by_time = placement.wants_more
            expected += max(placement.last_seconds, turns[placement] if is_bound_by_time else 0)
        return turns

    async def _serve(self, turns: dict[Placement, float]) -> None:
        orders: dict[Placement, Order] = {}
        for placement, seconds in turns.items():
            job = placement.job
            # A command may have come first.
            if _due(job) is not None and job.id in self.placements:
                with self._failing_alone(placement):
                    if not self._lacks_data(placement):
                        orders[placement] = self._order_for(placement, seconds)
        if not orders:
            return
        try:
            async with asyncio.timeout(self._hang_seconds):
                replies = await self.host.carry_out(list(orders.values()))
        except (WorkerLostError, TimeoutError):
            self.replace_worker()
            _blame(list(orders))
            return
        except Exception as error:
            replies = [error] * len(orders)
        for (placement, order), reply in zip(orders.items(), replies, strict=True):
            cost = _SECONDS_AROUND_A_TURN
            with self._failing_alone(placement, order):
                if isinstance(reply, Exception):
                    raise reply
                cost += min(reply.training_seconds + reply.answering_seconds, _MOST_CHARGED)
                placement.rests_until = 0.0
                placement.take_report(order, reply)
            job = placement.job
            self.shares.charge(job.account, cost / (1 + job.riders), turns[placement])

    @contextlib.contextmanager
    def _failing_alone(self, placement: Placement, order: Order | None = None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # A trainer that was lent may have been left in the middle of a measurement.
            self._unload(self.placements.get(order.job, placement) if order else placement)
            placement.job.fail(explained(error, "a job's turn"))

    def _order_for(self, placement: Placement, seconds: float) -> Order:
        crowd = self.shares.crowd
        if lender := self.lender_to(placement.job):
            questions = placement.job.plan(crowd).questions
            order = Order(lender.job.step, questions, job=lender.job.id)
        else:
            order = placement.next_order(seconds, crowd)
        if order.start:
            self._make_room()
        order.forget, self._forget = self._forget, []
        return order

    async def _tell_to_forget(self) -> None:
        """No order is coming to carry the news, and a deleted table must not stay in memory."""
        order, self._forget = Order(0, forget=self._forget, only_forgets=True), []
        try:
            async with asyncio.timeout(self._hang_seconds):
                await self.host.carry_out([order])
        except (WorkerLostError, TimeoutError):
            self.replace_worker()

    async def _restart(self) -> None:
        for placement in self.placements.values():
            placement.held = None
        for attempt in count():
            try:
                await self.host.restart()
                break
            except Exception as error:
                if attempt == 0:
                    log.warning("A worker cannot be started yet, and its runs wait: %r", error)
                await asyncio.sleep(_SECONDS_BETWEEN_RESTARTS)
        self.is_restarting = False

    def _make_room(self) -> None:
        """Let go of jobs that lie still, keeping those most likely to be wanted again."""
        idle = [each for each in self.placements.values() if each.held and not each.job.is_training]
        held_bytes = 0
        for rank, placement in enumerate(sorted(idle, key=lambda each: -each.last_served)):
            held_bytes += placement.job.bytes
            if rank >= _IDLE_JOBS_HELD or (rank and held_bytes > _IDLE_BYTES_HELD):
                self._unload(placement)

    def _unload(self, placement: Placement) -> None:
        placement.held = None
        self._forget.append(placement.job.id)
        self._woken.set()


def _turn_for(share_of_a_round: float) -> float:
    return min(_LONGEST_TURN, max(_SHORTEST_TURN, share_of_a_round))


def _due(job: Job) -> float | None:
    try:
        return None if job.error else job.due()
    except Exception as error:
        job.fail(explained(error, "asking when a job is due"))
        return None


def _goes_alone(placement: Placement) -> bool:
    """Someone is waiting for its answer, loading it may take any time, or it is a suspect."""
    is_suspect = time.monotonic() < placement.alone_until
    return placement.job.is_awaited or placement.held is None or is_suspect


def _blame(suspects: list[Placement]) -> None:
    """A worker was lost on their trip. They go alone for a while, so the next loss tells which."""
    now = time.monotonic()
    for suspect in suspects:
        suspect.alone_until = now + _SECONDS_CRASHES_COUNT
    if len(suspects) > 1:
        return
    (culprit,) = suspects
    culprit.crashes = [at for at in (*culprit.crashes, now) if now - at < _SECONDS_CRASHES_COUNT]
    if len(culprit.crashes) >= _MOST_CRASHES:
        culprit.job.fail(WorkerError("It stopped its worker each time, most likely by its size"))
