"""A landscape: the loss and the penalty of a model with two weights, and descents across them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from gradarium.spec.base import Input, Output, conflict
from gradarium.spec.experiment import Experiment
from gradarium.spec.training import Decay, OptimizerName, Strength, Training

MOST_ROWS = 2_000
MOST_STEPS = 5_000
MOST_OTHERS = 4


def _line_on_blobs() -> Experiment:
    training = {"optimizer": "sgd", "learning_rate": 0.5, "steps": 200}
    data = {"source": "blobs", "noise": 1.0}
    return Experiment.model_validate({"data": data, "model": {"hidden": []}, "training": training})


class OtherOptimizer(Input):
    """Whatever is left out is as in the experiment's `training`."""

    optimizer: OptimizerName
    learning_rate: Annotated[float, Field(ge=0, le=1e6)] | None = None
    momentum: Decay | None = None
    beta2: Decay | None = None


class LandscapeRequest(Input):
    experiment: Experiment = Field(default_factory=_line_on_blobs)
    """A network with no hidden layer, two inputs and one output. Its bias is held at 0."""
    start: list[Annotated[float, Field(ge=-1e6, le=1e6)]] = Field(
        default=[3.0, -3.0], min_length=2, max_length=2
    )
    """The initial weights."""
    reach: Annotated[float, Field(ge=1e-3, le=1e6)] = 4.0
    """Each weight is drawn from −reach to reach."""
    l0: Strength = 0.0
    """λ of the penalty λ‖w‖₀, which counts the weights that are not 0. It has no slope, so descent
    ignores it. `training.keep_largest` is the way to train for it."""
    others: list[OtherOptimizer] = Field(default=[], max_length=MOST_OTHERS)
    """More optimisers, each of which descends from the same start on the same batches."""

    @property
    def trainings(self) -> list[Training]:
        """The experiment's own, and then each of the others'."""
        own = self.experiment.training
        changes = [other.model_dump(exclude_none=True) for other in self.others]
        return [own, *(own.model_copy(update=change) for change in changes)]

    @model_validator(mode="after")
    def _check_two_weights(self) -> Self:
        data, model, training = (
            self.experiment.data,
            self.experiment.model,
            self.experiment.training,
        )
        for field, is_wrong in {
            "model.kind": model.kind != "network",
            "model.hidden": bool(model.hidden),
            "data.source": data.upload is not None
            or (data.input_width, data.output_width) != (2, 1),
        }.items():
            if is_wrong:
                raise conflict(f"experiment.{field}", "needs_two_weights")
        for field, is_on in {
            "model.ensemble": model.ensemble > 1,
            "data.balance": data.balance == "easy_ensemble",
            "training.patience": training.patience > 0,
            "training.decoupled_decay": training.decoupled_decay,
        }.items():
            if is_on:
                raise conflict(f"experiment.{field}", "not_one_descent")
        for field, value, limit in [
            ("data.train_rows", data.most_training_rows, MOST_ROWS),
            ("training.steps", training.steps, MOST_STEPS),
        ]:
            if value > limit:
                raise conflict(f"experiment.{field}", "less_than_equal", le=limit)
        return self


class Descent(Output):
    """Each list has an item for each step, from step 0."""

    optimizer: OptimizerName
    learning_rate: float
    w1: list[float]
    w2: list[float]
    loss: list[float]
    penalty: list[float]
    accuracy: list[float] | None
    """On the training rows. Null for a regression."""
    diverged: bool
    """The lists end early, because the next weights were not finite."""
    arrival: int | None
    """The step from which it stays within 1% of `reach` of the lowest point, if there is one."""


class LowestPoint(Output):
    """Found by a search that is independent of the descent."""

    w1: float
    w2: float
    loss: float
    penalty: float
    on_edge: bool
    """Within `reach` this is the lowest, but the ground still falls beyond it."""


class Landscape(Output):
    weights: list[float]
    """The values of w₁, and of w₂, on the grid. The middle one is exactly 0."""
    loss: list[list[float]]
    """[w₂][w₁]: the mean loss on the rows that are trained on."""
    penalty: list[list[float]]
    """[w₂][w₁]: (weight_decay/2)‖w‖² + l1 ‖w‖₁ + l0 ‖w‖₀."""
    path: Descent
    other_paths: list[Descent]
    """One for each of the request's `others`."""
    lowest: LowestPoint
    """Of loss + penalty, among the weights that `training.keep_largest` allows."""
    lowest_loss: LowestPoint
    """Of the loss alone."""
