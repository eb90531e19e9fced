"""A run as the API shows it, and the messages of its stream."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gradarium.spec.base import Input, Output, conflict
from gradarium.spec.change import Change, Scoring
from gradarium.spec.evaluation import Number
from gradarium.spec.experiment import Experiment
from gradarium.spec.frame import Diagnosis, Frame, FramePart, RunState
from gradarium.spec.limits import LIMITS
from gradarium.spec.pictures import Scene
from gradarium.spec.recipe import Changes, Edit
from gradarium.spec.training import StepCount

FRAMES_PER_SECOND = 20

StepsPerSecond = Annotated[float, Field(ge=0.01, le=LIMITS.pace)]
History = dict[str, list[int | Number]]
"""Columns of equal length: step, train_loss, val_loss, gap, learning_rate; train_accuracy and
val_accuracy, or train_r2 and val_r2; and for each linear layer N, layers.N.gradient_rms,
layers.N.weight_rms, layers.N.activation_mean and layers.N.activation_variance."""


class Divergence(Output):
    """Where the numbers first stopped being finite."""

    step: int
    layer: int
    """The linear layer, counted from 0."""
    quantity: Literal["activations", "gradients", "weights"]


class Problem(Output):
    field: str
    """The dotted name of the setting, parameter or header at fault."""
    code: str
    message: str
    """In English; it says what is allowed."""
    facts: dict[str, str | int | float | list[str]]
    """The numbers in the message, such as `limit`, `ge` or `le`."""


class RunStatus(Output):
    """What can change about a run, besides its numbers."""

    edits: list[Edit]
    """A replayed recipe's edits are listed from the start, before their steps are reached."""
    changes: list[Change]
    """The edits that change something, as the things that were done."""
    restart: Experiment
    """What a reset would start: the settings in force, with the step limit that was chosen."""
    name: str | None
    twin: str | None
    """The id of the run that lacks the latest change. It is kept and deleted with this one."""
    last_step: int
    """Where it will finish, or where early stopping ended it."""
    pace: float | None
    """Steps a second. Null is flat out."""
    divergence: Divergence | None
    error: str | None
    """Why a run `failed`."""
    problem: Problem | None
    """The same with a code and facts, if the cause is a known one, such as `gpu_memory`."""


class Run(RunStatus):
    id: str
    copy_of: str | None
    """The name of the kept run that this one was made from, which is as it was."""
    scoring: Scoring | None
    created: float
    """Seconds since 1970."""
    scratch: bool
    """A page's working run. Unless it is named, it is cleared up a day after its last change."""
    state: RunState
    step: int
    experiment: Experiment
    """As it began, with defaults filled in."""
    follows: str | None
    """The run whose step this one keeps level with."""
    device: str
    torch_version: str
    """With `device`, what must match for a replay to be exact."""
    frame: Frame | None
    """Of `step` whenever the run is paused or has ended; otherwise the latest, if any.
    A diverged run has that of its last finite recorded step."""


class RunAndTwin(Output):
    run: Run
    twin: Run | None
    """Null if there is nothing to compare with, as when the old run had failed."""


class DataRows(Output):
    x: list[list[float]]
    y: list[float]


class Pace(Input):
    pace: StepsPerSecond | None
    """Steps a second. Null is flat out."""


class Naming(Input):
    name: Annotated[str, Field(min_length=1, max_length=200)]

    @model_validator(mode="after")
    def _check_visible(self) -> Self:
        if not any(each.isprintable() and not each.isspace() for each in self.name):
            raise conflict("name", "blank_name")
        return self


class Fork(Input):
    step: StepCount | None = None
    """By default, the run's current step."""
    changes: Changes | None = None
    """Made as an edit at that step."""


class Snapshot(Output):
    """The first message on a stream."""

    type: Literal["snapshot"] = "snapshot"
    run: Run
    history: History
    scene: Scene | None
    """Null only if the run failed before it had any data."""


class StreamFrame(Frame):
    """Every later message. A slow reader misses frames, never history. While the run trains,
    the parts that were asked for come with only some frames: keep the last of each."""

    metrics: dict[str, Number] | None  # type: ignore[assignment]
    """Null only for a client that asked for `brief` frames, and then so is `diagnosis`."""
    diagnosis: list[Diagnosis] | None  # type: ignore[assignment]
    history: History
    """The rows recorded since this socket's previous message. Empty if there are none."""
    status: RunStatus | None
    """Given when it differs from what this socket was last told."""
    slowed: bool
    """The server is past its capacity, and this run is getting less than its pace."""


class Watch(Input):
    """Optional, from the client: what it wants. Answered with a frame."""

    type: Literal["watch"]
    parts: list[FramePart] = Field(default=["picture"], max_length=20)
    rate: Annotated[float, Field(ge=0, le=FRAMES_PER_SECOND)] = FRAMES_PER_SECOND
    """Frames a second while training. At 0, only edits and changes of state bring frames."""
    acknowledge: bool = False
    """If true, at most two frames are sent ahead of the client's `ack`s."""
    brief: bool = False
    """If true, `metrics`, `learning` and `diagnosis` come like a part: with only some of a
    training run's frames. The others cost half as much."""


class Acknowledgement(Input):
    """From a client that asked to acknowledge: one for each frame that it has dealt with."""

    type: Literal["ack"]


ClientMessage = Annotated[Watch | Acknowledgement, Field(discriminator="type")]


class Refusal(Output):
    """The body of every 4xx, and a stream's answer to a bad message."""

    type: Literal["error"] = "error"
    detail: list[Problem]


class Health(Output):
    version: str
    device: str
    workers: int
    unused_gpus: list[str]
    """Why each GPU that failed its check is left out."""
    needs_key: bool
