"""A recipe: an experiment and the edits made to it. It decides every number of a run."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, get_type_hints

from pydantic import BeforeValidator, Field, ValidationError, create_model, model_validator
from pydantic_core import PydanticCustomError

from gradarium.spec.base import Input, conflict
from gradarium.spec.data import Data
from gradarium.spec.experiment import Experiment
from gradarium.spec.limits import LIMITS
from gradarium.spec.model import Model
from gradarium.spec.setting import traits_of
from gradarium.spec.training import StepCount, Training
from gradarium.spec.versions import upgraded

Index = Annotated[int, Field(ge=0)]
MOST_WEIGHTS_AT_ONCE = 11 * 11  # The largest kernel.


def _if_given() -> Any:
    """A field that is left out of the JSON unless it has a value."""
    return Field(default=None, exclude_if=lambda value: value is None)


def _live_part(section: type[Input]) -> type[Input]:
    """A model with the fields that are declared `live`, each of them optional."""
    types = get_type_hints(section, include_extras=True)
    fields: dict[str, Any] = {
        name: (types[name] | None, _if_given())
        for name, field in section.model_fields.items()
        if traits_of(field).get("live")
    }
    return create_model(
        f"Live{section.__name__}",
        __base__=Input,
        __doc__=f"The {section.__name__.lower()} settings that can change in mid-run.",
        __module__=__name__,
        **fields,
    )


if TYPE_CHECKING:  # A type checker cannot follow `create_model`.

    class LiveModel(Input):
        def __getattr__(self, name: str) -> Any: ...

    class LiveTraining(Input):
        def __getattr__(self, name: str) -> Any: ...

else:
    LiveModel = _live_part(Model)
    LiveTraining = _live_part(Training)


class WeightEdit(Input):
    """One weight or bias, set by hand. Training goes on from the new value."""

    layer: Index
    """Counts the convolutions and then the linear layers, from 0."""
    unit: Index
    """The unit of this layer that the weight leads to. Of a convolution, the channel."""
    source: Index | None = None
    """The unit or input that it comes from. Null is the unit's bias. In a kernel of side k it is
    (input channel × k + row) × k + column."""
    value: Annotated[float, Field(ge=-1e6, le=1e6)]


class Changes(Input):
    """Part of an experiment, live fields only, and weights to set by hand."""

    model: LiveModel | None = _if_given()
    training: LiveTraining | None = _if_given()
    weights: Annotated[list[WeightEdit], Field(max_length=MOST_WEIGHTS_AT_ONCE)] | None = (
        _if_given()
    )

    def applied_to(self, experiment: Experiment) -> Experiment:
        sections = {
            name: getattr(experiment, name).model_copy(update=values)
            for name, values in self.model_dump(exclude={"weights"}).items()
        }
        return experiment.model_copy(update=sections)

    def check_against(self, experiment: Experiment) -> None:
        """Raise `ValidationError` if these changes do not fit that experiment."""
        try:
            self.applied_to(experiment).check_live_settings()
        except PydanticCustomError as error:
            raise _invalid(error) from None
        if not self.weights:
            return
        layers = experiment.weighted_layers if experiment.is_network else []
        if experiment.data.is_unread:
            return  # Its shape is not known yet. It is checked again once it is.
        for position, weight in enumerate(self.weights):
            _check_index(position, "layer", weight.layer, len(layers))
            _check_index(position, "unit", weight.unit, layers[weight.layer].units)
            _check_index(position, "source", weight.source or 0, layers[weight.layer].fan_in)


def _check_index(position: int, name: str, index: int, count: int) -> None:
    if index >= count:
        error = conflict(name, "no_such_weight", limit=count - 1)
        raise _invalid(error, "weights", position)


def _invalid(error: PydanticCustomError, *at: str | int) -> ValidationError:
    return ValidationError.from_exception_data(
        "Changes", [{"type": error, "loc": at, "input": None}]
    )


class Edit(Input):
    """A change made in mid-run."""

    step: StepCount
    """The steps taken before it applies."""
    changes: Changes
    continues: bool = Field(default=False, exclude_if=lambda value: not value)
    """It is one change with the edit before it, as when a slider is dragged."""


class Recipe(Input):
    """All it takes to repeat a run."""

    version: Literal[2] = 2
    """The format of this recipe."""
    experiment: Experiment = Field(default_factory=Experiment)
    edits: list[Edit] = Field(default=[], max_length=LIMITS.edits)
    """In order of step."""

    @model_validator(mode="after")
    def _check_edits(self) -> Self:
        for position, edit in enumerate(self.edits):
            if position and edit.step < self.edits[position - 1].step:
                raise conflict(f"edits.{position}.step", "edits_out_of_order")
            try:
                edit.changes.check_against(self.experiment)
            except ValidationError as error:
                problem = error.errors()[0]
                facts = dict(problem.get("ctx", {}))
                path = [*problem["loc"], facts.pop("field", "")]
                raise conflict(
                    f"edits.{position}.changes.{'.'.join(map(str, path))}",
                    "bad_edit",
                    reason=problem["msg"],
                    cause=problem["type"],
                    **facts,
                ) from None
        return self

    def with_data(self, data: Data) -> "Recipe":
        """Checked again in full, because the data decides the network's shape."""
        experiment = Experiment.model_validate(self.experiment.model_dump() | {"data": data})
        return Recipe(experiment=experiment, edits=self.edits)

    def with_edit(self, edit: Edit) -> "Recipe":
        edits = sorted([*self.edits, edit], key=lambda each: each.step)
        return self.model_copy(update={"edits": edits})

    def before(self, step: int) -> "Recipe":
        """Without the edits made at or after `step`."""
        return self.model_copy(update={"edits": [each for each in self.edits if each.step < step]})

    @property
    def last_step(self) -> int:
        """Where the run finishes, unless it is edited again."""
        if not self.experiment.is_network:
            return 0
        last = self.experiment.training.steps
        for edit in self.edits:
            training = edit.changes.training
            if edit.step <= last and training is not None and training.steps is not None:
                last = max(edit.step, training.steps)
        return last


class SentRecipe(Recipe):
    """A recipe of any version. An older one keeps its numbers."""

    version: Literal[1, 2] = 1  # type: ignore[assignment]
    """The format of this recipe. Give 2 for today's defaults."""


AnyRecipe = Annotated[Recipe, BeforeValidator(upgraded, json_schema_input_type=SentRecipe)]
"""For a recipe that comes from outside: it is brought up to date, and then validated."""
