"""A comparison under way: two recipes, each repeated over seeds."""

from itertools import chain

from gradarium.spec.comparison import Comparison
from gradarium.spec.recipe import Recipe
from gradarium.studies.comparison import repeated, side_of, verdict_of
from gradarium.workers.batch import Batch, as_stacks
from gradarium.workers.job import unguessable_id
from gradarium.workers.scheduler import Scheduler


class Repeat:
    def __init__(
        self, visitor: str, recipes: tuple[Recipe, Recipe], seeds: int, step: int, on: Scheduler
    ) -> None:
        self.id, self.visitor, self._seeds, self._step = unguessable_id(), visitor, seeds, step
        self._sides = [as_stacks(visitor, repeated(recipe, seeds, step)) for recipe in recipes]
        self.batch = Batch(list(chain(*self._sides)), on)

    def summary(self) -> Comparison:
        batch = self.batch
        finished = batch.has_ended and not batch.has_failed
        run, against = (side_of([each.history for each in side], finished) for side in self._sides)
        return Comparison(
            id=self.id,
            state="finished" if finished else "failed" if batch.has_ended else "running",
            progress=batch.progress,
            seeds=self._seeds,
            step=self._step,
            run=run,
            against=against,
            verdict=verdict_of(run, against) if finished else None,
        )
