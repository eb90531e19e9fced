"""What the server asks of a worker, and what comes back."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, get_args

from gradarium.data.arrays import Floats
from gradarium.spec.frame import FramePart
from gradarium.spec.recipe import Recipe
from gradarium.spec.run import Divergence
from gradarium.training.checkpoints import Checkpoint
from gradarium.training.history import Detail, History

PARTS: tuple[FramePart, ...] = get_args(FramePart)
ASSESSMENT_FIELDS = ("metrics", "learning", "diagnosis")
Extra = FramePart | Literal["assessment"]
"""What a frame may lack. A brief one has no assessment, which is half of a plain frame's cost."""


@dataclass(frozen=True)
class FrameQuestion:
    parts: frozenset[FramePart]
    divergence: Divergence | None = None
    is_brief: bool = False

    @staticmethod
    def for_extras(extras: Collection[Extra]) -> "FrameQuestion":
        parts = frozenset(part for part in PARTS if part in extras)
        return FrameQuestion(parts, is_brief="assessment" not in extras)

    @property
    def extras(self) -> frozenset[Extra]:
        return self.parts if self.is_brief else self.parts | {"assessment"}


@dataclass(frozen=True)
class NeuronQuestion:
    layer: int
    unit: int


@dataclass(frozen=True)
class BackpropQuestion:
    example: int


@dataclass(frozen=True)
class GalleryQuestion:
    request: str
    """A `GalleryRequest`, as JSON."""


@dataclass(frozen=True)
class FeatureMapQuestion:
    request: str
    """A `FeatureMapRequest`, as JSON."""


@dataclass(frozen=True)
class OutcomesQuestion:
    close_up: frozenset[int]
    """The recipes whose pictures are wanted too."""


Question = (
    FrameQuestion
    | NeuronQuestion
    | BackpropQuestion
    | GalleryQuestion
    | FeatureMapQuestion
    | OutcomesQuestion
    | Literal["scene", "row", "weights", "card", "test", "batch"]
)


@dataclass(frozen=True)
class EncodedFrame:
    """A frame as JSON, in pieces, so that each reader can be given just what it wants.
    Each piece is some of an object's fields, without the braces."""

    step: int
    core: bytes
    extras: dict[Extra, bytes]

    @property
    def size(self) -> int:
        return len(self.core) + sum(map(len, self.extras.values()))

    def only(self, wanted: Collection[Extra]) -> "EncodedFrame":
        extras = {name: piece for name, piece in self.extras.items() if name in wanted}
        return EncodedFrame(self.step, self.core, extras)

    def __bytes__(self) -> bytes:
        return b"{%s}" % b",".join([self.core, *(_ABSENT | self.extras).values()])


_ABSENT: dict[Extra, bytes] = {
    "assessment": b",".join(b'"%s":null' % name.encode() for name in ASSESSMENT_FIELDS),
    **{part: b'"%s":null' % part.encode() for part in PARTS},
}

Answer = bytes | EncodedFrame


@dataclass(frozen=True)
class Shortcut:
    """For a trainer that was left behind, while its run took steps that others had computed."""

    history: History
    checkpoint: Checkpoint | None
    """If there is one beyond the trainer's own step."""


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
    shortcut: Shortcut | None = None
    forget: list[str] = field(default_factory=list)
    """Jobs that the worker need no longer hold."""
    only_forgets: bool = False
    """Then it is for no job, and its report is empty."""


@dataclass(frozen=True)
class Report:
    step: int
    rows: Floats
    """History recorded in this call."""
    answers: list[Answer]
    is_over: bool
    """Further steps would change nothing, as after early stopping."""
    checkpoint: Checkpoint | None = None
    divergence: Divergence | None = None
    training_seconds: float = 0.0
    answering_seconds: float = 0.0


@dataclass(frozen=True)
class StepTime:
    """In seconds."""

    per_layer: float
    per_multiply_add: float


@dataclass(frozen=True)
class Hardware:
    device: str
    torch_version: str
    gpus: int
    step_times: dict[str, StepTime] = field(default_factory=dict)
    """From a GPU's worker: by device, its own and that of a core beside it."""
    unused_gpus: tuple[str, ...] = ()
    """Why each of its machine's GPUs that failed the check is left out."""


class WorkerError(Exception):
    """An order could not be carried out. The worker itself is fine."""


class WorkerLostError(Exception):
    """The worker is gone, and with it all that it held."""
