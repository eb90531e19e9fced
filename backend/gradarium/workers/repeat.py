"""A comparison under way: two recipes, each repeated over seeds."""

import asyncio

from gradarium.spec.comparison import Comparison, Side
from gradarium.spec.recipe import Recipe
from gradarium.studies.comparison import repeated, side_of, verdict_of
from gradarium.workers.batch import Batch
from gradarium.workers.job import unguessable_id
from gradarium.workers.scheduler import Scheduler


class Repeat:
    def __init__(
        self, visitor: str, recipes: tuple[Recipe, Recipe], seeds: int, step: int, on: Scheduler
    ) -> None:
        self.id, self.visitor, self._seeds, self._step = unguessable_id(), visitor, seeds, step
        self._sides = [
            Batch(on, visitor, dict(enumerate(repeated(recipe, seeds, step))), "curves")
            for recipe in recipes
        ]

    @property
    def is_running(self) -> bool:
        return not all(batch.task.done() for batch in self._sides)

    async def wait(self, seconds: float) -> None:
        await asyncio.wait([batch.task for batch in self._sides], timeout=seconds)

    def cancel(self) -> None:
        for batch in self._sides:
            batch.task.cancel()

    def summary(self) -> Comparison:
        failed = any(each.error for batch in self._sides for each in batch.outcomes.values())
        finished = not (self.is_running or failed)
        run, against = (self._side(batch, finished) for batch in self._sides)
        return Comparison(
            id=self.id,
            state="failed" if failed else "finished" if finished else "running",
            progress=sum(batch.models_done for batch in self._sides) / (2 * self._seeds),
            seeds=self._seeds,
            step=self._step,
            run=run,
            against=against,
            verdict=verdict_of(run, against) if finished else None,
        )

    def _side(self, batch: Batch, finished: bool) -> Side:
        final = [batch.outcomes[seed].scores["val_loss"] for seed in range(self._seeds * finished)]
        return side_of([stack.history for stack in batch.stacks], final)
