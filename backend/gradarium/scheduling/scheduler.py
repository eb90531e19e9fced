"""Shares jobs out among the workers, which may come and go."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence

from gradarium.scheduling.devices import quickest_device
from gradarium.scheduling.job import Job
from gradarium.scheduling.lane import Host, Lane
from gradarium.scheduling.placement import Placement
from gradarium.scheduling.prepared_cache import PreparedCache
from gradarium.scheduling.rebalancing import even_out
from gradarium.scheduling.supervision import repeat
from gradarium.spec.recipe import Recipe
from gradarium.spec.run import FRAMES_PER_SECOND
from gradarium.worker.orders import Hardware

_SECONDS_BETWEEN_REVIEWS = 1.0
_MOST_BUSY = 0.88
_SHORTEST_REST, _LONGEST_REST = 1 / FRAMES_PER_SECOND, 0.5
_NO_HARDWARE = Hardware(device="none", torch_version="", gpus=0)


class Scheduler:
    def __init__(self, prepared_cache: PreparedCache, hang_seconds: float) -> None:
        self.prepared_cache, self._hang_seconds = prepared_cache, hang_seconds
        self.lanes: list[Lane] = []
        self._kinds: dict[str, Hardware] = {}  # Every kind of device that has been here.
        self._waiting: dict[str, Placement] = {}  # For a worker of their kind.
        self._rest_seconds = _SHORTEST_REST
        self._reviews: asyncio.Task[None] | None = None

    @property
    def hardware(self) -> Hardware:
        """The strongest kind."""
        return self._kinds.get("cuda") or self._kinds.get("cpu") or _NO_HARDWARE

    @property
    def unused_gpus(self) -> list[str]:
        return sorted({why for lane in self.lanes for why in lane.host.hardware.unused_gpus})

    def hardware_for(
        self, recipes: Sequence[Recipe], device: str | None = None, by_load: bool = False
    ) -> Hardware:
        """Work that has begun on a `device` stays on that kind, where it replays exactly.
        A single run does not go `by_load`, so that one link gives everyone the same curve."""
        if device in self._kinds:
            return self._kinds[device]
        lanes = [lane for lane in self.lanes if lane.is_serving] or self.lanes
        present = {lane.device: lane.host.hardware for lane in lanes}
        if len(present) < 2:
            return next(iter(present.values()), _NO_HARDWARE)
        rivals = {kind: _fewest_rivals(lanes, kind) for kind in present} if by_load else {}
        return present[quickest_device(recipes, present["cuda"].step_times, rivals)]

    def add_host(self, host: Host) -> None:
        self.lanes.append(Lane(host, self.prepared_cache, self._hang_seconds))
        self._kinds[host.hardware.device] = host.hardware
        self._reviews = self._reviews or asyncio.create_task(
            repeat("Evening out the workers", self._review, seconds=0)
        )
        waiting, self._waiting = self._waiting, {}
        for placement in waiting.values():
            self._place(placement)

    def lane_of(self, host: Host) -> Lane:
        (lane,) = (lane for lane in self.lanes if lane.host is host)
        return lane

    def remove_host(self, host: Host) -> None:
        """Its jobs go on elsewhere, from their recipes."""
        lane = self.lane_of(host)
        self.lanes.remove(lane)
        lane.task.cancel()
        for placement in list(lane.placements.values()):
            lane.remove(placement.job)
            self._place(placement)

    def stop(self) -> None:
        for lane in self.lanes:
            lane.task.cancel()
        if self._reviews:
            self._reviews.cancel()

    def add(self, job: Job, packed_data: Sequence[bytes | None] | None = None) -> None:
        """Its data is fetched when it is needed, unless it is given here."""
        self._place(Placement(job, packed_data))

    def _place(self, placement: Placement) -> None:
        job = placement.job
        device = self.hardware_for(job.recipes, placement.device, job.detail != "single").device
        if lanes := [lane for lane in self.lanes if lane.device == device]:
            placement.device = device
            lanes = [lane for lane in lanes if lane.lender_to(job)] or lanes
            min(lanes, key=lambda lane: lane.crowding_for(job)).add(placement)
        else:
            self._waiting[job.id] = placement
            job.wake = job.stall
            job.stall()

    def remove(self, job: Job) -> None:
        self._waiting.pop(job.id, None)
        for lane in self.lanes:
            lane.remove(job)

    def training_bytes(self) -> Counter[str]:
        """By visitor."""
        by_visitor = Counter[str]()
        for placements in (self._waiting, *(lane.placements for lane in self.lanes)):
            for job in (each.job for each in placements.values() if each.job.is_training):
                by_visitor[job.visitor] += job.bytes
        return by_visitor

    async def _review(self) -> None:
        started, busy_before = time.monotonic(), time.thread_time()
        await asyncio.sleep(_SECONDS_BETWEEN_REVIEWS)
        seconds = time.monotonic() - started
        # Shared work needs no worker, so what limits it is the server's own thread. Its cost is
        # in proportion to how often runs take it, and so they rest longer when that is too busy.
        busy = (time.thread_time() - busy_before) / seconds
        rest = self._rest_seconds * busy / _MOST_BUSY
        self._rest_seconds = min(_LONGEST_REST, max(_SHORTEST_REST, rest))
        for lane in self.lanes:
            lane.rest_seconds = self._rest_seconds
            lane.shares.forget_the_idle()
        for device in self._kinds:
            lanes = [lane for lane in self.lanes if lane.device == device]
            even_out(lanes, seconds)


def _fewest_rivals(lanes: list[Lane], device: str) -> int:
    """Jobs that take all the time they can get, on the least busy worker of that kind."""
    of_that_kind = (lane for lane in lanes if lane.device == device)
    return min(sum(each.wants_more for each in lane.training) for lane in of_that_kind)
