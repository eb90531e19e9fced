"""A question about any step of a run, answered without disturbing the run."""

from gradarium.scheduling.job import Job
from gradarium.scheduling.scheduler import Scheduler
from gradarium.spec.recipe import Recipe
from gradarium.worker.orders import Order, Question, Report, WorkerError


class Lookup(Job):
    """It is put to the run's own trainer if that stands at the step, and otherwise to a replay.
    Without `at`, it is about step 0 of a recipe that need never have been run."""

    def __init__(self, visitor: str, recipe: Recipe, question: Question) -> None:
        super().__init__(visitor, [recipe])
        self._question = question
        self._run: Job | None = None
        self._is_about_now = False
        self._answer: bytes | None = None

    def at(self, run: Job, step: int | None) -> "Lookup":
        """With no `step`: wherever the run stands when the answer is made."""
        self._run, self.history, self.device = run, run.history, run.device
        self.step, self._is_about_now = run.step if step is None else step, step is None
        self.checkpoints = [start] if (start := run.checkpoint_for(self.step)) else []
        return self

    async def answer(self, scheduler: Scheduler) -> bytes:
        scheduler.add(self, beside=self._run_at_the_step)
        try:
            await self.wait_until(lambda: self._answer is not None)
        finally:
            scheduler.remove(self)
        if self._answer is None:
            raise self.error or WorkerError("There was no answer")
        return self._answer

    @property
    def _run_at_the_step(self) -> Job | None:
        run = self._run
        return (
            run if run and run.is_warm and (self._is_about_now or run.step == self.step) else None
        )

    @property
    def _lender(self) -> Job | None:
        run = self._run_at_the_step
        return run if run and run.worker is self.worker else None

    @property
    def is_awaited(self) -> bool:
        return self.held is None

    @property
    def lacks_data(self) -> bool:
        return self._lender is None and super().lacks_data

    def due(self) -> float | None:
        return 0.0 if self._answer is None else None

    def next_order(self, seconds: float) -> Order:
        if run := self._lender:
            return Order(run.step, [self._question], job=run.id)
        return super().next_order(seconds)

    def plan(self) -> Order:
        return Order(self.step, [self._question], answer_from=self.step)

    def fail(self, error: Exception) -> None:
        if run := self._lender:
            run.held = None  # Its trainer may have been left in the middle of a measurement.
        super().fail(error)

    def accept(self, order: Order, report: Report) -> None:
        if report.checkpoint and self._run:
            self._run.revisited = self.checkpoints
        if report.answers:
            self._answer = report.answers[0]
        elif report.divergence:
            self.fail(WorkerError("The run diverged before that step"))
