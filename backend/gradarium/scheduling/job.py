"""A job: recipes that a worker should follow, and all that is needed to pick them up again."""

import asyncio
import contextlib
import math
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable

from gradarium.spec.recipe import Recipe
from gradarium.studies.stacking import training_bytes
from gradarium.training.checkpoints import Checkpoint, nearest, thinned
from gradarium.training.history import Detail, History
from gradarium.training.needs import is_quick
from gradarium.worker.orders import Order, Report, Start

# A checkpoint is saved once redoing the work would cost far more than saving it does.
_LEAST_SECONDS_BETWEEN_CHECKPOINTS = 0.02
_CHECKPOINT_BYTES_PER_SECOND = 10_000_000
# Where a run comes to rest, forks and downloads are about to start from that very step.
_BYTES_PER_SECOND_AT_REST = 200_000_000

Account = tuple[str, bool]
"""Whose time a job uses: a visitor's own, or that visitor's background time."""


def unguessable_id() -> str:
    return secrets.token_urlsafe(16)


class Job(ABC):
    """The scheduler asks `due`, then `plan`, and hands the worker's report to `accept`."""

    background = False
    """Gives way to live runs."""

    def __init__(
        self, visitor: str, recipes: list[Recipe], detail: Detail = "single", id: str | None = None
    ) -> None:
        self.id, self.visitor, self.recipes = id or unguessable_id(), visitor, recipes
        self.step = 0
        self.detail: Detail = detail
        self.history = History.empty(recipes[0].experiment, len(recipes), detail)
        self.checkpoints: list[Checkpoint] = []
        self.revisited: list[Checkpoint] = []
        """From the latest look at an earlier step. The next look is usually close by."""
        self.packed_data: list[bytes | None] | None = None
        """Fetched for the next time that a worker takes the job on, and not kept after that."""
        self.error: Exception | None = None
        self.bytes = sum(training_bytes(recipe.experiment) for recipe in recipes)
        self.turn = asyncio.Lock()
        """Held while a worker has an order for this job, when `step` is not yet known."""
        self.wake: Callable[[], None] = lambda: None
        """Tells the scheduler that `due` may have changed."""
        self.held: list[Recipe] | None = None
        """The recipes as the worker has them. None if it does not hold this job."""
        self.worker: object = None
        """Stands for the worker that it is given to."""
        self._worker_step = 0
        self.device: str | None = None
        """The kind that it began on. It stays on that kind, so that replays are exact."""
        self.wants_more = True
        """Whether its last turn ended before it had got where it was going."""
        self.is_crowded = False
        """Whether many other visitors were waiting when its turn came."""
        self.last_served, self.moved = 0.0, -math.inf
        self.crashes: list[float] = []
        """When a worker was lost in the middle of its turn."""
        self.training_seconds = self._saved_seconds = 0.0
        self._changed = asyncio.Event()

    @abstractmethod
    def due(self) -> float | None:
        """When it next wants a worker, on the monotonic clock. None if it wants none."""

    @abstractmethod
    def plan(self) -> Order: ...

    @abstractmethod
    def accept(self, order: Order, report: Report) -> None: ...

    @property
    def account(self) -> Account:
        return self.visitor, self.background

    @property
    def is_awaited(self) -> bool:
        """Whether someone has just asked for what the next order will bring."""
        return False

    @property
    def can_take_long_turns(self) -> bool:
        return False

    @property
    def is_training(self) -> bool:
        """Whether it needs its memory in a worker."""
        return self.due() is not None

    @property
    def is_warm(self) -> bool:
        """Whether its worker's trainer stands at `step`, with every edit."""
        return self.held is self.recipes and self._worker_step == self.step

    @property
    def lacks_data(self) -> bool:
        is_loading = self.held is None and self.packed_data is None
        return is_loading and not all(is_quick(recipe.experiment) for recipe in self.recipes)

    def next_order(self, seconds: float) -> Order:
        order = self.plan()
        order.job, order.seconds = self.id, seconds
        if self.held is None:
            packed_data, self.packed_data = self.packed_data or [None] * len(self.recipes), None
            checkpoint = self.checkpoint_for(self.step)
            order.start = Start(self.detail, packed_data, self.history, checkpoint)
        if self.held is not self.recipes:
            order.recipes = self.held = self.recipes
        if self._is_worth_saving(_CHECKPOINT_BYTES_PER_SECOND):
            order.checkpoint_from = 0
        elif order.until == self.step and self._is_worth_saving(_BYTES_PER_SECOND_AT_REST):
            order.checkpoint_from = self.step
        return order

    def _is_worth_saving(self, bytes_per_second: int) -> bool:
        size = 12 * self.recipes[0].experiment.parameter_count  # Weights, and Adam's two means.
        unsaved = self.training_seconds - self._saved_seconds
        least = max(_LEAST_SECONDS_BETWEEN_CHECKPOINTS, size / bytes_per_second)
        return self.detail == "single" and unsaved > least

    def checkpoint_for(self, step: int) -> Checkpoint | None:
        return nearest(self.checkpoints + self.revisited, step)

    def take_report(self, order: Order, report: Report) -> None:
        self.last_served, self.wants_more = time.monotonic(), report.step < order.until
        self.history, self._worker_step = self.history.extended(report.rows), report.step
        self.training_seconds += report.training_seconds
        if saved := report.checkpoint:
            self._saved_seconds = self.training_seconds
            if saved.step > (self.checkpoints[-1].step if self.checkpoints else 0):
                self.checkpoints = thinned([*self.checkpoints, saved])
        if not report.divergence:
            self.step = max(self.step, report.step)  # A replay may still be catching up.
        self.accept(order, report)
        self.announce()

    def stall(self) -> None:  # noqa: B027 (most jobs have nobody to tell)
        """There is no worker for it. It goes on when one joins."""

    def fail(self, error: Exception) -> None:
        self.error, self.packed_data = error, None
        self.announce()

    def announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait_until(self, condition: Callable[[], object], limit: float | None = None) -> None:
        """Also returns if the job fails, or after `limit` seconds."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limit):
                while not (self.error or condition()):
                    await self._changed.wait()
