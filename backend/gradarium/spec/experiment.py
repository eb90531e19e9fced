"""An experiment: the data, the network and how it is trained."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any, Literal, LiteralString, Self

from pydantic import Discriminator, Field, Tag, model_validator

from gradarium.spec.base import Input, conflict
from gradarium.spec.data import Data
from gradarium.spec.limits import LIMITS
from gradarium.spec.sources import SOURCES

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
ModelKind = Literal["network", "logistic", "svm", "tree"]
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
Share = Annotated[float, Field(gt=0, lt=1)]
Jitter = Annotated[float, Field(ge=0, le=10)]
ImageShift = Annotated[int, Field(ge=0, le=4)]
WeightCount = Annotated[int, Field(ge=0, le=LIMITS.parameters)]
DropProbability = Annotated[float, Field(ge=0, lt=1)]
# The discriminator makes a bad value one error, rather than one for each form it might have had.
Dropout = Annotated[
    Annotated[DropProbability, Tag("")]
    | Annotated[list[DropProbability], Field(max_length=MAX_HIDDEN_LAYERS), Tag("[]")],
    Discriminator(lambda value: "[]" if isinstance(value, list) else ""),
]


class Model(Input):
    """A fully connected network, or a classical model. Each kind ignores the others' settings."""

    kind: ModelKind = "network"
    """The classical kinds are scikit-learn's. They are fitted at once, and finish at step 0."""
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
    ensemble: Annotated[int, Field(ge=1, le=LIMITS.ensemble)] = 1
    """Train this many networks, each on rows of its own, and average their answers."""
    ensemble_rows: Annotated[float, Field(gt=0, le=1)] = 0.5
    """The share of the training rows that each of them draws. At 1 they differ only by seed."""
    threshold: Share | None = None
    """Predict class 1 above this probability. By default ½, or what `data.balance` sets."""
    c: Annotated[float, Field(ge=1e-6, le=1e6)] = 1.0
    """For `logistic` and `svm`: the weight of the data against the penalty."""
    penalty: Literal["l2", "l1", "none"] = "l2"
    """For `logistic`."""
    kernel: Literal["linear", "rbf"] = "linear"
    """For `svm`."""
    gamma: Annotated[float, Field(ge=1e-6, le=1e6)] | None = None
    """Of the RBF kernel exp(−γ‖x − x′‖²). By default 1 / (inputs × their variance)."""
    max_depth: Annotated[int, Field(ge=1, le=50)] = 5
    """For `tree`."""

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
    patience: StepCount = 0
    """Stop after this many steps with no better loss on held-out training rows, and go back to
    the best weights. 0 is off."""
    holdout: Annotated[float, Field(gt=0, le=0.5)] = 0.2
    """The share of the training rows that early stopping holds out."""
    jitter: Jitter = 0.0
    """Standard deviation of fresh Gaussian noise on the inputs of every batch."""
    image_shift: ImageShift = 0
    """Move each image of every batch by up to this many pixels, across and down."""
    keep_largest: WeightCount = 0
    """After each step, set all but this many of the largest weights to 0. 0 is off."""


class Experiment(Input):
    """Everything that decides a run's numbers, until someone edits it."""

    seed: Seed = 0
    """Decides the data, the split, the first weights, the batches and the dropout masks."""
    data: Data = Field(default_factory=Data)
    model: Model = Field(default_factory=Model)
    training: Training = Field(default_factory=Training)

    @model_validator(mode="after")
    def _check_fit_with_data(self) -> Self:
        data, model = self.data, self.model
        if data.task == "regression" and self.loss != "mse":
            message: LiteralString = "A regression allows 'auto' or 'mse'"
            raise conflict("training.loss", "loss_needs_classes", message)
        if data.task == "regression" and model.kind == "logistic":
            message = "Logistic regression predicts classes. For a straight line, use hidden: []"
            raise conflict("model.kind", "needs_classes", message)
        self.check_live_settings()
        if model.ensemble > 1 and data.balance == "easy_ensemble":
            message = "easy_ensemble makes an ensemble of its own, so leave this at 1"
            raise conflict("model.ensemble", "two_ensembles", message)
        return self

    def check_live_settings(self) -> None:
        """The rules that an edit can break."""
        data, model = self.data, self.model
        if len(model.dropout_by_layer) != len(model.hidden):
            message: LiteralString = (
                "A list needs one probability for each of the {limit} hidden layers"
            )
            raise conflict("model.dropout", "dropout_length", message, limit=len(model.hidden))
        if model.threshold is not None and (data.task == "regression" or data.class_count > 2):
            raise conflict("model.threshold", "needs_two_classes", "It is for two classes only")
        if self.training.image_shift and not SOURCES[data.source].image_side:
            raise conflict("training.image_shift", "needs_images", "It is for the digits only")

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if not self.is_network:
            return self
        if (parameters := self.parameter_count * self.most_members) > LIMITS.parameters:
            raise conflict(
                "model.hidden",
                "too_many_parameters",
                "A network may have {limit} parameters, and this one has {value}",
                limit=LIMITS.parameters,
                value=parameters,
            )
        units = sum(self.widths) * self.most_members
        largest_batch = min(LIMITS.step_work // parameters, LIMITS.batch_values // units)
        if self.batch_rows > largest_batch:
            raise conflict(
                "training.batch_size",
                "batch_too_large",
                "For a network of this size a batch may have at most {limit} rows",
                limit=largest_batch,
            )
        return self

    @property
    def is_network(self) -> bool:
        return self.model.kind == "network"

    @property
    def most_members(self) -> int:
        """How many members of a stack it can take. The rows decide the exact number."""
        return LIMITS.ensemble if self.data.balance == "easy_ensemble" else self.model.ensemble

    @property
    def loss(self) -> LossName:
        if self.is_network and self.training.loss != "auto":
            return self.training.loss
        if self.data.task == "regression":
            return "mse"
        return "hinge" if self.model.kind == "svm" else "cross_entropy"

    @property
    def widths(self) -> list[int]:
        """Units in each layer, from the inputs to the outputs."""
        hidden = self.model.hidden if self.is_network else []
        return [self.data.input_width, *hidden, self.data.output_width]

    @property
    def parameter_count(self) -> int:
        return sum((n_in + 1) * n_out for n_in, n_out in pairwise(self.widths))

    @property
    def batch_rows(self) -> int:
        return min(self.training.batch_size, self.data.most_training_rows)

    def with_settings(self, settings: Mapping[str, Any]) -> "Experiment":
        """With other values for some dotted fields. Raises `ValidationError`."""
        fields = self.model_dump(exclude_unset=True)
        for name, value in settings.items():
            section, _, field = name.rpartition(".")
            (fields.setdefault(section, {}) if section else fields)[field] = value
        return Experiment.model_validate(fields)

    def reseeded(self, offset: int) -> "Experiment":
        model_seed = None if self.model.seed is None else self.model.seed + offset
        model = self.model.model_copy(update={"seed": model_seed})
        return self.model_copy(update={"seed": self.seed + offset, "model": model})
