"""A study: one experiment over a grid of settings, times seeds, times folds."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gradarium.spec.base import Input, Output
from gradarium.spec.evaluation import FrameScore, Number
from gradarium.spec.experiment import Experiment
from gradarium.spec.pictures import Picture, Scene
from gradarium.spec.run import Problem

ScoreName = Literal[FrameScore, "train_accuracy", "train_r2", "zero_weights", "support_vectors"]


class StudyRequest(Input):
    experiment: Experiment = Field(default_factory=Experiment)
    vary: dict[str, Annotated[list[Any], Field(min_length=1, max_length=100)]] = Field(
        default={}, max_length=2
    )
    """Dotted field to values. With two fields, every pair is tried. With none, one cell."""
    seeds: Annotated[int, Field(ge=1, le=200)] = 1
    """They count up from the experiment's own."""
    folds: Annotated[int, Field(ge=2, le=20)] | None = None
    """Of the training and validation rows together. Test rows stay sealed."""
    pool_train_rows: bool = False
    """With folds, a varied `data.train_rows` is the rows that each model trains on. If this is
    true, it is instead the rows that are pooled with the validation rows, and cut into folds."""


class Spread(Output):
    mean: Number
    """Of the values that are not null."""
    std: Number
    """Their sample standard deviation."""
    values: list[Number]
    """Seed by seed, and within a seed fold by fold. Null is not finished, diverged or failed."""


class Cell(Output):
    settings: dict[str, Any]
    """Dotted field to value."""
    scores: dict[str, Spread]
    """train_loss, val_loss, gap, each of a frame's metrics, train_accuracy or train_r2, and
    zero_weights; for an SVM, support_vectors. Empty until a model has finished."""
    finished: int
    diverged: int
    """Of the finished ones. The means leave them out."""
    error: Problem | None
    """Why some of this cell's models could not be trained."""
    train_rows: int | None
    """The rows that a model really learned from: after folds, cleaning and early stopping have
    taken theirs, and before resampling. The mean, where models differ. Null until one is known."""
    within_luck: bool = False
    """Luck could explain the best cell's lead over this one. False for the best cell itself, and
    for a cell that is not ranked."""
    p_value: Number = None
    """Of the paired t-test against the best cell. 1 if there is only one repeat."""


class AgainstGuessing(Output):
    """A cell's leading score, beside that of the best answer that ignores the inputs."""

    score: str
    """accuracy, balanced_accuracy where a class is rare, or r2."""
    mean: float
    guess: float
    beaten: bool
    """By more than luck explains."""


class StudyVerdict(Output):
    code: Literal[
        "clear",
        "close",
        "tie",
        "one_repeat",
        "single",
        "other_rows",
        "mixed_losses",
        "descriptive",
        "incomplete",
    ]
    """The first four name a best cell. The others say why there is none: there is one cell; cells
    had different tasks; their losses measure different things; the score only describes a model;
    or fewer than two cells have the score for every model."""
    runner_up: int | None = None
    """A cell's number."""
    wins: int | None = None
    """Repeats in which the best cell beat the runner-up."""
    fields: list[str] = Field(default_factory=list)
    """For `other_rows`: the varied fields that change the task."""
    guessing: AgainstGuessing | None = None
    """Of the best cell, or of the only one."""


class Study(Output):
    id: str
    name: str | None
    created: float
    """Seconds since 1970."""
    state: Literal["running", "finished", "cancelled", "failed"]
    """`failed` only if no model could be trained."""
    progress: float
    """From 0 to 1."""
    seconds: float
    """Since it started, or how long it took."""
    request: StudyRequest
    models: int
    cells: list[Cell]
    """The last field of `vary` changes fastest."""
    score: str
    """What `best`, `verdict` and each cell's `within_luck` go by. `?score=` chooses it."""
    better: Literal["higher", "lower"] | None
    """Null for a score that only describes a model."""
    mixes_losses: bool
    """The loss is another function, or in other units, from one cell to the next."""
    best: int | None = None
    """The number, from 0, of the cell with the best mean. Null where the verdict names none."""
    verdict: StudyVerdict | None = None
    """Null while it is running."""


class FoldPlan(Output):
    """Which rows each fold used, for the first seed."""

    rows: int
    roles: list[str]
    """A string for each fold, with a letter for each row (or for 400 evenly spaced ones), in the
    order in which the folds were cut: t trained on, v scored, - unused."""
    train_rows: list[int]
    validation_rows: list[int]
    test_rows: int


class CellDetail(Output):
    """A closer look at a cell's first model: that of its first seed and fold."""

    experiment: Experiment
    """Start a run with it to open the cell in the playground."""
    scene: Scene | None
    """With `picture`: once that model has finished, in studies of up to 144 cells."""
    picture: Picture | None
    threshold: Number = None
    """For two classes: the probability at which the picture's boundary lies."""
    weights: list[Number] | None
    """Of a linear model with one output: a weight for each of the scene's `input_names`."""


class FoldUse(Output):
    """One fold's part of a `FoldPlan`."""

    rows: int
    roles: str
    train_rows: int
    validation_rows: int
    test_rows: int


class Outcome(Output):
    """How one model of a study ended. Scores are null if it diverged."""

    scores: dict[str, Number]
    error: Problem | None = None
    train_rows: int | None = None
    fold: FoldUse | None = None
    detail: CellDetail | None = None
