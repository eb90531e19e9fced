"""A comparison under way: two recipes, each repeated over seeds."""

import asyncio
from functools import partial

from gradarium.runs.background import BackgroundTraining
from gradarium.scheduling.job import unguessable_id
from gradarium.scheduling.scheduler import Scheduler
from gradarium.spec.comparison import Comparison, Side
from gradarium.spec.recipe import Recipe
from gradarium.studies.comparison import repeated, side_of, verdict_of


class Repeat:
    def __init__(
        self,
        visitor: str,
        recipes: tuple[Recipe, Recipe],
        seeds: int,
        step: int | None,
        on: Scheduler,
    ) -> None:
        self.id, self.visitor, self._seeds = unguessable_id(), visitor, seeds
        networks = [recipe for recipe in recipes if recipe.experiment.is_network]
        # A classical model has no steps, so a network that it is compared with goes to its end.
        if step is None or len(networks) < 2:
            step = networks[0].last_step if networks else 0
        self._step = step
        self._sides = [
            BackgroundTraining(on, visitor, partial(repeated, recipe, seeds, step), "curves")
            for recipe in recipes
        ]

    @property
    def is_running(self) -> bool:
        return not all(training.task.done() for training in self._sides)

    async def wait(self, seconds: float) -> None:
        await asyncio.wait([training.task for training in self._sides], timeout=seconds)

    def cancel(self) -> None:
        for training in self._sides:
            training.task.cancel()

    def summary(self) -> Comparison:
        failed = any(each.error for training in self._sides for each in training.outcomes.values())
        failed = failed or any(training.failure for training in self._sides)
        finished = not (self.is_running or failed)
        run, against = (self._side(training, finished) for training in self._sides)
        return Comparison(
            id=self.id,
            state="failed" if failed else "finished" if finished else "running",
            progress=sum(training.models_done for training in self._sides) / (2 * self._seeds),
            seeds=self._seeds,
            step=self._step,
            run=run,
            against=against,
            verdict=verdict_of(run, against) if finished else None,
        )

    def _side(self, training: BackgroundTraining, finished: bool) -> Side:
        final = [
            training.outcomes[seed].scores["val_loss"] for seed in range(self._seeds * finished)
        ]
        return side_of([stack.history for stack in training.stacks], final)
