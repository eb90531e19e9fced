"""A study: one experiment over a grid of settings, times seeds, times folds."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gradarium.spec.base import Input, Output
from gradarium.spec.evaluation import Number
from gradarium.spec.experiment import Experiment
from gradarium.spec.pictures import Picture, Scene
from gradarium.spec.run import Problem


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
    fold: FoldUse | None = None
    detail: CellDetail | None = None
