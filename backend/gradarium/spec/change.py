"""Changing a run: what is asked for, what then differs, and what that did."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, get_type_hints

from pydantic import Field, create_model

from gradarium.spec.base import Input, Output
from gradarium.spec.data import Data
from gradarium.spec.evaluation import Number
from gradarium.spec.model import Model, Seed
from gradarium.spec.recipe import MOST_WEIGHTS_AT_ONCE, AnyRecipe, WeightEdit
from gradarium.spec.training import Training


def _part_of(section: type[Input]) -> type[Input]:
    """A model with the same fields, of which any may be left out."""
    types = get_type_hints(section, include_extras=True)
    fields: dict[str, Any] = {name: (types[name], None) for name in section.model_fields}
    doc = f"Some of the {section.__name__.lower()} settings."
    name = f"Some{section.__name__}"
    return create_model(name, __base__=Input, __doc__=doc, __module__=__name__, **fields)


if TYPE_CHECKING:  # A type checker cannot follow `create_model`.
    SomeData = Input
    SomeModel = Input
    SomeTraining = Input
else:
    SomeData, SomeModel, SomeTraining = map(_part_of, (Data, Model, Training))


class ChangeRequest(Input):
    """Part of an experiment, live or not, and weights to set by hand."""

    seed: Seed | None = None
    data: SomeData | None = None
    model: SomeModel | None = None
    training: SomeTraining | None = None
    weights: Annotated[list[WeightEdit], Field(max_length=MOST_WEIGHTS_AT_ONCE)] | None = None


class Difference(Output):
    """One way in which a recipe differs from another, over one stretch of steps."""

    field: str
    """A setting's dotted name, or `weights` for those set by hand."""
    step: int
    """Where the stretch begins. 0 is from the start."""
    until: int | None
    """Where it ends. Null is never."""
    before: Any
    """The value in the other recipe. For `weights`, how many only that one sets at this step."""
    after: Any
    """The value in this recipe."""
    put_back: bool = False
    """A slider was dragged away and back again, so no one value stands for the stretch."""


class Change(Output):
    """One thing that was done in mid-run. A drag of a slider is many edits and one change."""

    step: int
    settles_at: int
    """Losses swing for a while after a change, so it is not judged before this step."""
    differences: list[Difference]


class Scoring(Output):
    """Digests of what a run is scored on. They say whether two runs' numbers compare."""

    targets: str
    points: str | None
    """Null where the rows are too wide to draw as they are."""
    loss: str


Obstacle = Literal["other_data", "other_loss"]
"""other_data: scored on other rows, so nothing compares. other_loss: on the same rows by another
loss or in other units, so only the scores do."""


class OtherRun(Input):
    """A run that the server need not hold."""

    recipe: AnyRecipe
    scoring: Scoring | None = None


class Contrast(Output):
    changed: list[str]
    """The dotted fields in which the two really differ, and `weights` if those set by hand do."""
    differences: list[Difference]
    obstacle: Obstacle | None


class Standing(Output):
    """One side's numbers. Scores are on the validation rows."""

    id: str
    step: int
    train_loss: Number
    val_loss: Number
    gap: Number
    scores: dict[str, Number]
    """The leading score. Where a class is rare or the threshold differs, precision and recall."""
    beats_guessing: bool
    diverged_at: int | None


OutcomeVerdict = Literal[
    "same",
    "ahead",
    "waiting",
    "diverged",
    "other_data",
    "early",
    "leak_removed",
    "leak_added",
    "no_better_than_guessing",
    "twin_diverged",
    "luck",
    "trade_off",
    "mixed",
    "better",
    "worse",
    "smaller_gap",
    "larger_gap",
    "level",
]


class RunOutcome(Contrast):
    """What sets a run apart from another, and what that did."""

    verdict: OutcomeVerdict
    run: Standing
    against: Standing
    """At the same step as `run`, unless one of the two has ended sooner."""
    leading_score: str
    guess_score: float
    """The leading score of the best answer that ignores the inputs."""
    edits: int
    """How many edits the run's recipe had. With more, this outcome is out of date."""
    seeds_step: int | None
    """The step at which a comparison over seeds would test this verdict. Null if it would not,
    because it goes by the loss alone."""
