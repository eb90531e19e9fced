"""An experiment: the data, the network and how it is trained."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from gradarium.spec.base import Input, conflict
from gradarium.spec.data import Data
from gradarium.spec.limits import LIMITS

ActivationName = Literal[
    "relu", "leaky_relu", "tanh", "sigmoid", "scaled_sigmoid", "gelu", "identity"
]
InitName = Literal[
    "xavier_normal",
    "xavier_uniform",
    "he_normal",
    "he_uniform",
    "torch_default",
    "normal",
    "uniform",
    "constant",
    "zeros",
]
OptimizerName = Literal["sgd", "momentum", "adam"]
LossName = Literal["cross_entropy", "mse", "hinge"]
ScheduleName = Literal["constant", "cosine", "linear", "step", "warmup"]

MAX_HIDDEN_LAYERS = 100
MAX_STEPS = 10_000_000

Seed = Annotated[int, Field(ge=0, le=2**53 - 1)]  # The largest that JavaScript holds exactly.
Width = Annotated[int, Field(ge=1, le=1024)]
StepCount = Annotated[int, Field(ge=0, le=MAX_STEPS)]
LearningRate = Annotated[float, Field(ge=0, le=1e6)]
Strength = Annotated[float, Field(ge=0, le=1e6)]
DropProbability = Annotated[float, Field(ge=0, lt=1)]
# The discriminator makes a bad value one error, rather than one for each form it might have had.
Dropout = Annotated[
    Annotated[DropProbability, Tag("")]
    | Annotated[list[DropProbability], Field(max_length=MAX_HIDDEN_LAYERS), Tag("[]")],
    Discriminator(lambda value: "[]" if isinstance(value, list) else ""),
]


class Model(Input):
    """A fully connected network."""

    kind: Literal["network"] = "network"
    """The family of model."""
    hidden: list[Width] = Field(default=[64, 64], max_length=MAX_HIDDEN_LAYERS)
    """The width of each hidden layer. An empty list is a linear model."""
    activation: ActivationName = "tanh"
    """What follows each hidden layer. `scaled_sigmoid` is 4σ − 2."""
    init: InitName = "xavier_normal"
    """How the first weights are drawn. Biases start at 0."""
    init_scale: Annotated[float, Field(ge=0, le=1e6)] = 1.0
    """Multiplies the drawn weights."""
    seed: Seed | None = None
    """If given, redraws the first weights and nothing else."""
    dropout: Dropout = 0.0
    """The probability of dropping a hidden unit, or one probability for each hidden layer."""

    @model_validator(mode="after")
    def _check_dropout(self) -> Self:
        if len(self.dropout_by_layer) != len(self.hidden):
            raise conflict(
                "dropout",
                "dropout_length",
                "A list needs one probability for each of the {limit} hidden layers",
                limit=len(self.hidden),
            )
        return self

    @property
    def dropout_by_layer(self) -> list[float]:
        return self.dropout if isinstance(self.dropout, list) else [self.dropout] * len(self.hidden)


class Training(Input):
    """How the weights are moved."""

    optimizer: OptimizerName = "adam"
    """Plain SGD, SGD with momentum 0.9, or Adam with PyTorch's defaults."""
    loss: Literal["auto", LossName] = "auto"
    """`auto` is cross-entropy for classes and squared error for a regression."""
    learning_rate: LearningRate = 0.005
    """The size of a step, before the schedule."""
    batch_size: Annotated[int, Field(ge=1, le=1_000_000)] = 128
    """Rows in a step. At or above the number of training rows, the full batch."""
    steps: StepCount = 3000
    """The step at which the run finishes."""
    weight_decay: Strength = 0.0
    """λ of the penalty (λ/2)‖w‖². Biases are not penalised."""
    decoupled_decay: bool = False
    """Multiply weights by 1 − rate × λ, as AdamW does, instead of adding λw to the gradient."""
    l1: Strength = 0.0
    """λ of the penalty λ‖w‖₁, applied as a proximal step, so that zeros are exact."""
    clip_norm: Strength = 0.0
    """Scale the whole gradient down to this norm when it is longer. 0 is off."""
    schedule: ScheduleName = "constant"
    """`cosine` and `linear` lower the rate to 1%, `warmup` raises it from 1%, `step` halves it."""
    schedule_steps: Annotated[int, Field(ge=1, le=MAX_STEPS)] = 1000
    """How long the schedule takes; for `step`, the steps between halvings."""


class Experiment(Input):
    """Everything that decides a run's numbers, until someone edits it."""

    seed: Seed = 0
    """Decides the data, the split, the first weights, the batches and the dropout masks."""
    data: Data = Field(default_factory=Data)
    model: Model = Field(default_factory=Model)
    training: Training = Field(default_factory=Training)

    @model_validator(mode="after")
    def _check_loss(self) -> Self:
        if self.data.task == "regression" and self.loss != "mse":
            raise conflict(
                "training.loss", "loss_needs_classes", "A regression allows 'auto' or 'mse'"
            )
        return self

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if self.parameter_count > LIMITS.parameters:
            raise conflict(
                "model.hidden",
                "too_many_parameters",
                "A network may have {limit} parameters, and this one has {value}",
                limit=LIMITS.parameters,
                value=self.parameter_count,
            )
        largest_batch = min(
            LIMITS.step_work // self.parameter_count, LIMITS.batch_values // sum(self.widths)
        )
        if self.batch_rows > largest_batch:
            raise conflict(
                "training.batch_size",
                "batch_too_large",
                "For a network of this size a batch may have at most {limit} rows",
                limit=largest_batch,
            )
        return self

    @property
    def loss(self) -> LossName:
        if self.training.loss != "auto":
            return self.training.loss
        return "mse" if self.data.task == "regression" else "cross_entropy"

    @property
    def widths(self) -> list[int]:
        """Units in each layer, from the inputs to the outputs."""
        return [self.data.input_width, *self.model.hidden, self.data.output_width]

    @property
    def parameter_count(self) -> int:
        return sum((n_in + 1) * n_out for n_in, n_out in pairwise(self.widths))

    @property
    def batch_rows(self) -> int:
        return min(self.training.batch_size, self.data.split_sizes[0])
