"""Shares jobs out among the workers."""

from collections import Counter

from gradarium.workers.job import Job
from gradarium.workers.lane import Host, Lane
from gradarium.workers.orders import Hardware
from gradarium.workers.supplier import Supplier


class Scheduler:
    def __init__(self, supplier: Supplier, hang_seconds: float) -> None:
        self.supplier, self._hang_seconds = supplier, hang_seconds
        self.lanes: list[Lane] = []

    @property
    def hardware(self) -> Hardware:
        return self.lanes[0].host.hardware

    def add_host(self, host: Host) -> None:
        self.lanes.append(Lane(host, self.supplier, self._hang_seconds))

    def stop(self) -> None:
        for lane in self.lanes:
            lane.task.cancel()

    def add(self, job: Job) -> None:
        min(self.lanes, key=lambda lane: (lane.load, len(lane.jobs))).add(job)

    def remove(self, job: Job) -> None:
        for lane in self.lanes:
            lane.remove(job)

    def training_bytes(self) -> Counter[str]:
        """By visitor."""
        by_visitor = Counter[str]()
        for job in (job for lane in self.lanes for job in lane.jobs.values() if job.is_training):
            by_visitor[job.visitor] += job.bytes
        return by_visitor
