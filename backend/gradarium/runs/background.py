"""Many recipes trained to their end in the background, as stacks."""

import asyncio
from collections.abc import Callable, Collection, Mapping

from pydantic import TypeAdapter

from gradarium.data.messages import DataError
from gradarium.scheduling.job import Job
from gradarium.scheduling.prepared_cache import PreparedRecipe
from gradarium.scheduling.scheduler import Scheduler
from gradarium.scheduling.supervision import explained
from gradarium.spec.recipe import Recipe
from gradarium.spec.run import Problem
from gradarium.spec.study import Outcome
from gradarium.studies.stacking import as_stacks
from gradarium.training.history import Detail
from gradarium.worker.orders import Order, OutcomesQuestion, Report

_OUTCOMES = TypeAdapter(list[Outcome])


class StackJob(Job):
    background = True

    def __init__(
        self,
        visitor: str,
        members: dict[int, PreparedRecipe],
        detail: Detail,
        close_up: Collection[int],
    ) -> None:
        """`members` and `close_up` go by place among the recipes."""
        super().__init__(visitor, [recipe for recipe, _ in members.values()], detail)
        self.places, self.last_step = list(members), self.recipes[0].last_step
        self.outcomes: list[Outcome] = []
        indices = (index for index, place in enumerate(members) if place in close_up)
        self._question = OutcomesQuestion(frozenset(indices))

    @property
    def can_take_long_turns(self) -> bool:
        return True

    def due(self) -> float | None:
        return None if self.outcomes else 0.0

    def plan(self, crowd: int) -> Order:
        return Order(self.last_step, [self._question], answer_from=self.last_step)

    def accept(self, order: Order, report: Report) -> None:
        if report.answers:
            self.outcomes = _OUTCOMES.validate_json(bytes(report.answers[0]))


class BackgroundTraining:
    """Only as many stacks as there are workers take up memory at a time."""

    def __init__(
        self,
        scheduler: Scheduler,
        visitor: str,
        make_recipes: Callable[[], Mapping[int, Recipe]],
        detail: Detail,
        close_up: Collection[int] = (),
    ) -> None:
        self._scheduler, self._visitor = scheduler, visitor
        self._recipes: Mapping[int, Recipe] = {}
        self._detail: Detail = detail
        self._close_up = close_up
        self.outcomes: dict[int, Outcome] = {}
        self.failure: Outcome | None = None
        """Stands for every model, if the work could not even be planned."""
        self.stacks: list[StackJob] = []
        """Those that have begun. Once finished they are kept only for their curves."""
        self.task = asyncio.create_task(self._train_all(make_recipes))

    @property
    def models_done(self) -> float:
        """A model that is under way counts in part."""
        under_way = (each for each in self.stacks if not (each.outcomes or each.error))
        parts = (len(each.places) * each.step / (each.last_step + 1) for each in under_way)
        return len(self.outcomes) + sum(parts)

    async def wait(self, seconds: float | None) -> None:
        await asyncio.wait([self.task], timeout=seconds)

    async def _train_all(self, make_recipes: Callable[[], Mapping[int, Recipe]]) -> None:
        try:
            # Checking thousands of recipes takes too long for the event loop.
            self._recipes = await asyncio.to_thread(make_recipes)
            waiting = iter(await asyncio.to_thread(as_stacks, list(self._recipes.values())))
        except Exception as error:
            self.failure = failed_outcome(error)
            self.outcomes = dict.fromkeys(self._recipes, self.failure)
            return
        places = list(self._recipes)

        async def take_turns() -> None:
            for stack in waiting:
                members = [places[index] for index in stack]
                try:
                    await self._prepare_and_train(members)
                except Exception as error:  # Or else the study would seem to run for ever.
                    self._fail([place for place in members if place not in self.outcomes], error)

        await asyncio.gather(*(take_turns() for _ in range(max(1, len(self._scheduler.lanes)))))

    async def _prepare_and_train(self, places: list[int]) -> None:
        recipes = [self._recipes[place] for place in places]
        found_data = await self._scheduler.prepared_cache.get_many(self._visitor, recipes)
        ready = []
        for place, each in zip(places, found_data, strict=True):
            if isinstance(each, DataError):
                self._fail([place], each)
            else:
                ready.append((place, each))
        # A table's width is known only now, and may differ from one seed or fold to the next.
        for stack in as_stacks([recipe for _, (recipe, _) in ready]):
            members = dict(ready[index] for index in stack)
            job = StackJob(self._visitor, members, self._detail, self._close_up)
            await self._train(job, [packed for _, packed in members.values()])

    async def _train(self, stack: StackJob, packed_data: list[bytes | None]) -> None:
        self.stacks.append(stack)
        self._scheduler.add(stack, packed_data)
        try:
            await stack.wait_until(lambda: stack.outcomes)
        finally:
            self._scheduler.remove(stack)
        if self._detail != "curves":
            self.stacks.remove(stack)
        if stack.error:
            self._fail(stack.places, stack.error)
        else:
            self.outcomes |= zip(stack.places, stack.outcomes, strict=True)

    def _fail(self, places: list[int], error: Exception) -> None:
        self.outcomes |= dict.fromkeys(places, failed_outcome(error))


def failed_outcome(error: Exception) -> Outcome:
    error = explained(error, "a study")
    problem = Problem(field="experiment", code="run_failed", message=str(error), facts={})
    if isinstance(error, DataError):
        problem = Problem.model_validate(vars(error))
    return Outcome(scores={}, error=problem)
