"""A question about any step of a run, answered from a replay so that the run is not disturbed."""

from gradarium.spec.recipe import Recipe
from gradarium.workers.job import Job
from gradarium.workers.orders import Order, Question, Report, WorkerError
from gradarium.workers.scheduler import Scheduler


class Lookup(Job):
    """Without `at`, it is about step 0 of a recipe that need never have been run."""

    def __init__(self, visitor: str, recipe: Recipe, question: Question) -> None:
        super().__init__(visitor, [recipe])
        self._question = question
        self._run: Job | None = None
        self._answer: bytes | None = None

    def at(self, run: Job, step: int) -> "Lookup":
        self._run, self.step, self.history, self.device = run, step, run.history, run.device
        self.checkpoints = [start] if (start := run.checkpoint_for(step)) else []
        return self

    async def answer(self, scheduler: Scheduler) -> bytes:
        scheduler.add(self)
        try:
            await self.wait_until(lambda: self._answer is not None)
        finally:
            scheduler.remove(self)
        if self._answer is None:
            raise self.error or WorkerError("There was no answer")
        return self._answer

    @property
    def is_awaited(self) -> bool:
        return self.held is None

    def due(self) -> float | None:
        return 0.0 if self._answer is None else None

    def plan(self) -> Order:
        return Order(self.step, [self._question], answer_from=self.step)

    def accept(self, order: Order, report: Report) -> None:
        if report.checkpoint and self._run:
            self._run.revisited = self.checkpoints
        if report.answers:
            self._answer = report.answers[0]
        elif report.divergence:
            self.fail(WorkerError("The run diverged before that step"))
