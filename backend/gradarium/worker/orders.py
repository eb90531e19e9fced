"""What the server asks of a worker, and what comes back."""

from dataclasses import dataclass, field
from typing import Literal

from gradarium.data.arrays import Floats
from gradarium.spec.frame import FramePart
from gradarium.spec.recipe import Recipe
from gradarium.spec.run import Divergence
from gradarium.training.checkpoints import Checkpoint
from gradarium.training.history import Detail, History


@dataclass(frozen=True)
class FrameQuestion:
    parts: frozenset[FramePart]
    divergence: Divergence | None = None


@dataclass(frozen=True)
class NeuronQuestion:
    layer: int
    unit: int


@dataclass(frozen=True)
class OutcomesQuestion:
    close_up: frozenset[int]
    """The recipes whose pictures are wanted too."""


Question = (
    FrameQuestion
    | NeuronQuestion
    | OutcomesQuestion
    | Literal["scene", "row", "weights", "card", "test"]
)


@dataclass(frozen=True)
class Start:
    """What a worker needs besides the recipes, for a job that it does not hold."""

    detail: Detail
    packed_data: list[bytes | None]
    """For each recipe: its pickled `Prepared`, or None if the worker is to make that."""
    history: History
    checkpoint: Checkpoint | None


@dataclass
class Order:
    until: int
    """Train towards this step."""
    questions: list[Question] = field(default_factory=list)
    answer_from: int = 0
    """Questions go unanswered while a replay is still short of this step."""
    # The rest is filled in on the way.
    checkpoint_from: int | None = None
    """Save a checkpoint, if the turn ends at this step or later."""
    job: str = ""
    seconds: float = 0.0
    recipes: list[Recipe] | None = None
    """Given with `start`, and again after an edit."""
    start: Start | None = None
    forget: list[str] = field(default_factory=list)
    """Jobs that the worker need no longer hold."""


@dataclass(frozen=True)
class Report:
    step: int
    rows: Floats
    """History recorded in this call."""
    answers: list[bytes]
    checkpoint: Checkpoint | None
    divergence: Divergence | None
    is_over: bool
    """Further steps would change nothing, as after early stopping."""
    training_seconds: float
    answering_seconds: float


@dataclass(frozen=True)
class Hardware:
    device: str
    torch_version: str
    gpus: int


class WorkerError(Exception):
    """An order could not be carried out. The worker itself is fine."""


class WorkerLostError(Exception):
    """The worker is gone, and with it all that it held."""
