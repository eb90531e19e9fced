"""Decides whose job a worker takes next. Time is shared per visitor, not per job."""

import asyncio
import contextlib
import logging
import time
from collections import Counter, defaultdict
from itertools import count
from typing import Protocol

from gradarium.scheduling.job import Account, Job
from gradarium.scheduling.placement import Placement
from gradarium.scheduling.prepared_cache import PreparedCache
from gradarium.scheduling.supervision import explained, repeat
from gradarium.worker.orders import Hardware, Order, Report, WorkerError, WorkerLostError

log = logging.getLogger(__name__)

# All in seconds. A turn is short enough for a command never to wait long, and shorter when many
# are waiting, so that each of them has one in every round.
_LONGEST_TURN = 0.015
_SHORTEST_TURN = 0.0025
_ROUND = 0.2
_LONE_TURN = 0.04  # For a worker's only job, if it needs no frames: fewer trips, and more steps.
_IDLE_CREDIT = 0.05  # How far a visitor who was idle may go ahead of the rest.
_COMMAND_CREDIT = 0.1  # And how far a command may.
_SECONDS_AROUND_A_TURN = 0.0005  # Sending the order, and taking in the report.
_MOST_CHARGED = 2.0
_USUAL_OVERRUN = 0.005
_MOST_WAIVED = 0.1
_SECONDS_BETWEEN_WAIVERS = 20

_BACKGROUND_PRICE = 2
_CROWD = 6  # Accounts waiting at once.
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

    async def carry_out(self, order: Order) -> Report: ...

    async def restart(self) -> None: ...


class Lane:
    """One worker and its jobs. The account that has had the least time goes next."""

    def __init__(self, host: Host, prepared_cache: PreparedCache, hang_seconds: float) -> None:
        self.host, self._prepared_cache, self._hang_seconds = host, prepared_cache, hang_seconds
        self._fetching: dict[str, asyncio.Task[None]] = {}
        self.placements: dict[str, Placement] = {}
        """By the job's id."""
        self._active: dict[str, Placement] = {}  # Those that may be due. Most runs lie still.
        self._forget: list[str] = []
        self._spent: dict[Account, float] = {}
        self._floor = 0.0  # Nobody counts as having spent less, so idle time is not saved up.
        self._next_waiver: dict[Account, float] = {}
        self._serving: Placement | None = None
        self._leaving: tuple[Placement, Lane] | None = None  # Once its turn is over.
        self.spread = Counter[Account]()
        """On how many workers each account trains. Its time here costs that many times more."""
        self.busy_seconds = 0.0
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
        if placement is self._serving:
            self._leaving = placement, other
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
            if ready := [placement for placement, when in due if when <= now]:
                self._serving, seconds, is_crowded = self._next_turn(ready)
                await self._serve(self._serving, seconds, is_crowded)
                self._serving, leaving, self._leaving = None, self._leaving, None
                if leaving:
                    self.hand_over(*leaving)
                self.busy_seconds += time.monotonic() - now
                continue
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min((when - now for _, when in due), default=None)):
                    await self._woken.wait()

    def _due_times(self) -> list[tuple[Placement, float]]:
        due = []
        for id, placement in self._active.items():
            if (when := _due(placement.job)) is None or id in self._fetching:
                continue
            if self._lacks_data(placement):
                self._fetching[id] = asyncio.create_task(self._fetch_data(placement))
            else:
                due.append((placement, when))
        self._active = {placement.job.id: placement for placement, _ in due}
        return due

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

    def _account_time(self, account: Account) -> float:
        return max(self._spent.get(account, 0), self._floor)

    def _next_turn(self, ready: list[Placement]) -> tuple[Placement, float, bool]:
        """Whose it is, how long, and whether a crowd is waiting. Many jobs shorten the turns of
        their own account alone."""
        by_account = defaultdict(list)
        for placement in ready:
            by_account[placement.job.account].append(placement)

        def place_in_line(account: Account) -> float:
            is_awaited = any(each.job.is_awaited for each in by_account[account])
            return self._account_time(account) - (_COMMAND_CREDIT if is_awaited else 0)

        own = by_account[min(by_account, key=place_in_line)]
        chosen = min(own, key=lambda each: (not each.job.is_awaited, each.last_served))
        job, share = chosen.job, _ROUND / len(by_account)
        # In a crowd the credit is smaller, or a wave of newcomers would hold everyone else up.
        if not job.is_awaited:
            spent = self._account_time(job.account)
            self._floor = max(self._floor, spent - min(_IDLE_CREDIT, share))
        is_alone = len(self._active) == 1
        longest = _LONE_TURN if is_alone and job.can_take_long_turns else _LONGEST_TURN
        seconds = min(longest, max(_SHORTEST_TURN, share / len(own)))
        return chosen, seconds, len(by_account) >= _CROWD

    async def _serve(self, placement: Placement, seconds: float, is_crowded: bool) -> None:
        job = placement.job
        async with job.turn:
            if _due(job) is None or job.id not in self.placements or self._lacks_data(placement):
                return  # A command came first.
            cost, account_time = _SECONDS_AROUND_A_TURN, self._account_time(job.account)
            lender = self.lender_to(job)
            try:
                order = self._order_for(placement, lender, seconds, is_crowded)
                async with asyncio.timeout(self._hang_seconds):
                    report = await self.host.carry_out(order)
                cost += min(report.training_seconds + report.answering_seconds, _MOST_CHARGED)
                placement.take_report(order, report)
            except (WorkerLostError, TimeoutError):
                self.replace_worker()
                _blame(placement)
            except Exception as error:
                # A trainer that was lent may have been left in the middle of a measurement.
                self._unload(lender or placement)
                job.fail(explained(error, "a job's turn"))
            price = (_BACKGROUND_PRICE if job.background else 1) * (self.spread[job.account] or 1)
            cost -= self._waived(job.account, overrun=cost - seconds)
            self._spent[job.account] = account_time + price * cost

    def _order_for(
        self, placement: Placement, lender: Placement | None, seconds: float, is_crowded: bool
    ) -> Order:
        if lender:
            questions = placement.job.plan(is_crowded).questions
            order = Order(lender.job.step, questions, job=lender.job.id)
        else:
            order = placement.next_order(seconds, is_crowded)
        if order.start:
            self._make_room()
        order.forget, self._forget = self._forget, []
        return order

    def _waived(self, account: Account, overrun: float) -> float:
        """In a crowd, paying for one long turn, as for loading a run, would mean seconds of
        standing still. So now and then an overrun is not charged."""
        now = time.monotonic()
        if overrun < _USUAL_OVERRUN or now < self._next_waiver.get(account, now):
            return 0.0
        self._next_waiver = {each: at for each, at in self._next_waiver.items() if at > now}
        self._next_waiver[account] = now + _SECONDS_BETWEEN_WAIVERS
        return min(overrun, _MOST_WAIVED)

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
        self._spent = {each: spent for each, spent in self._spent.items() if spent > self._floor}

    def _unload(self, placement: Placement) -> None:
        placement.held = None
        self._forget.append(placement.job.id)


def _due(job: Job) -> float | None:
    try:
        return None if job.error else job.due()
    except Exception as error:
        job.fail(explained(error, "asking when a job is due"))
        return None


def _blame(culprit: Placement) -> None:
    """A worker was lost in the middle of its turn."""
    now = time.monotonic()
    culprit.crashes = [at for at in (*culprit.crashes, now) if now - at < _SECONDS_CRASHES_COUNT]
    if len(culprit.crashes) >= _MOST_CRASHES:
        culprit.job.fail(WorkerError("It stopped its worker each time, most likely by its size"))
