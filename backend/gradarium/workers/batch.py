"""Many recipes trained to their end in the background, as stacks."""

import asyncio
from collections.abc import Sequence

from gradarium.spec.recipe import Recipe
from gradarium.studies.stacking import stack_width
from gradarium.workers.job import Job
from gradarium.workers.orders import Order, Report
from gradarium.workers.scheduler import Scheduler


class StackJob(Job):
    single = False
    background = True

    def __init__(self, visitor: str, recipes: list[Recipe]) -> None:
        super().__init__(visitor, recipes)
        self.last_step = recipes[0].last_step

    @property
    def is_done(self) -> bool:
        return self.history.last_step >= self.last_step

    def due(self) -> float | None:
        return None if self.is_done else 0.0

    def plan(self) -> Order:
        return Order(self.last_step)

    def accept(self, order: Order, report: Report) -> None:
        """History is all that is wanted, and every job keeps that."""


def as_stacks(visitor: str, recipes: list[Recipe]) -> list[StackJob]:
    """For recipes of one shape. How they are divided depends on the recipes alone."""
    width = stack_width(recipes[0].experiment)
    starts = range(0, len(recipes), width)
    return [StackJob(visitor, recipes[start : start + width]) for start in starts]


class Batch:
    """Only as many stacks as there are workers take up memory at a time."""

    def __init__(self, stacks: Sequence[StackJob], scheduler: Scheduler) -> None:
        self.stacks, self._scheduler = stacks, scheduler
        self._places = asyncio.Semaphore(len(scheduler.lanes))
        self._task = asyncio.ensure_future(asyncio.gather(*map(self._train, stacks)))

    async def _train(self, stack: StackJob) -> None:
        async with self._places:
            self._scheduler.add(stack)
            try:
                await stack.wait_until(lambda: stack.is_done)
            finally:
                self._scheduler.remove(stack)

    @property
    def has_ended(self) -> bool:
        return self._task.done()

    @property
    def has_failed(self) -> bool:
        return any(stack.error for stack in self.stacks)

    @property
    def progress(self) -> float:
        done = sum(len(each.recipes) * (each.step + each.is_done) for each in self.stacks)
        return done / sum(len(each.recipes) * (each.last_step + 1) for each in self.stacks)

    async def wait(self, seconds: float) -> None:
        await asyncio.wait([self._task], timeout=seconds)

    def cancel(self) -> None:
        self._task.cancel()
        self._task.add_done_callback(lambda task: task.cancelled() or task.exception())
