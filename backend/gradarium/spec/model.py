"""The model settings of an experiment."""

from typing import Annotated, Literal

from pydantic import Discriminator, Field, Tag

from gradarium.spec.base import Input
from gradarium.spec.limits import LIMITS
from gradarium.spec.setting import (
    EVERY_KIND,
    HAS_CLASSES,
    HAS_IMAGES,
    HAS_TWO_CLASSES,
    ModelKind,
    above,
    decades,
    evenly,
    is_set,
    one_of,
    setting,
)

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

MAX_HIDDEN_LAYERS = 100
MAX_CONVOLUTIONS = 20

Seed = Annotated[int, Field(ge=0, le=2**53 - 1)]  # The largest that JavaScript holds exactly.
Width = Annotated[int, Field(ge=1, le=1024)]
DropProbability = Annotated[float, Field(ge=0, lt=1)]
# The discriminator makes a bad value one error, rather than one for each form it might have had.
Dropout = Annotated[
    Annotated[DropProbability, Tag("")]
    | Annotated[list[DropProbability], Field(max_length=MAX_HIDDEN_LAYERS), Tag("[]")],
    Discriminator(lambda value: "[]" if isinstance(value, list) else ""),
]

HAS_HIDDEN_LAYERS = is_set("model.hidden").or_else(is_set("model.conv"))


class Conv(Input):
    """One convolution, and the pooling that follows its activation."""

    channels: Annotated[int, Field(ge=1, le=256)]
    """How many kernels it learns. Each makes one feature map."""
    kernel: Annotated[int, Field(ge=1, le=11)] = 3
    """The side of a kernel, in pixels."""
    padding: Literal["same", "valid"] = "same"
    """`same` surrounds the image with zeros, so that it keeps its size. `valid` does not."""
    pool: Literal["none", "max", "average"] = "max"
    """Over squares of 2 × 2 pixels."""


class Model(Input):
    """A network, or a classical model. Each kind ignores the others' settings."""

    kind: ModelKind = setting(
        "network", kinds=EVERY_KIND, offered_if={"logistic": HAS_CLASSES}, lesson="svm-or-logistic"
    )
    """The classical kinds are scikit-learn's. They are fitted at once, and finish at step 0."""
    conv: Annotated[list[Conv], Field(max_length=MAX_CONVOLUTIONS)] = setting(
        [], applies_if=HAS_IMAGES, sweep=[], lesson="convolution"
    )
    """Convolutions, which come before the hidden layers. Each slides a few small kernels across
    the image, so what it learns in one place serves in every other."""
    hidden: Annotated[list[Width], Field(max_length=MAX_HIDDEN_LAYERS)] = setting(
        [64, 64],
        stops=[1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256, 512],
        sweep=[2, 4, 8, 16, 32, 64],
        lesson="first-steps",
    )
    """The width of each hidden layer. An empty list is a linear model."""
    activation: ActivationName = setting(
        "tanh", applies_if=HAS_HIDDEN_LAYERS, group="restart", lesson="activations"
    )
    """What follows each hidden layer. `scaled_sigmoid` is 4σ − 2."""
    norm: Literal["none", "batch", "layer"] = setting(
        "none", applies_if=HAS_HIDDEN_LAYERS, lesson="normalization"
    )
    """Standardises each hidden layer's values before its activation: each unit over the batch, or
    each example over its units. The signal then keeps its size at any depth."""
    residual: bool = setting(False, applies_if=HAS_HIDDEN_LAYERS, lesson="residuals")
    """Each hidden layer whose output has its input's shape adds its input to its output, so the
    gradient has a way past it."""
    init: InitName = setting("xavier_normal", group="restart", lesson="init")
    """How the initial weights are drawn. Too small and the signal fades layer by layer; too large
    and it blows up. Biases start at 0."""
    init_scale: Annotated[float, Field(ge=0, le=1e6)] = setting(
        1.0,
        applies_if=~one_of("model.init", "zeros"),
        stops=decades(-2, 1, (1, 1.5, 2, 3, 5, 7)),
        sweep=[0.01, 0.1, 0.3, 1, 3, 10],
        lesson="init",
    )
    """Multiplies every initial weight."""
    seed: Seed | None = setting(
        None,
        applies_if=~one_of("model.init", "zeros", "constant"),
        sweep=[0, 1, 2, 3, 4],
        lesson="splits",
    )
    """Another number here gives other initial weights, and changes nothing else."""
    dropout: Dropout = setting(
        0.0,
        live=True,
        applies_if=is_set("model.hidden"),
        group="live",
        stops=evenly(0.05, 0.95, 0.05),
        when_on=0.5,
        sweep=[0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9],
        lesson="dropout",
    )
    """The probability of dropping a hidden unit, or one probability for each hidden layer."""
    ensemble: Annotated[int, Field(ge=1, le=LIMITS.ensemble)] = setting(
        1,
        applies_if=~one_of("data.balance", "easy_ensemble"),
        group="remedies",
        order=1,
        stops=[1, 2, 3, 5, 10, 20],
        sweep=[1, 2, 3, 5, 10],
        lesson="overfitting-remedies",
    )
    """Trains this many networks, each on data of its own, and averages their answers. 1 is off."""
    ensemble_rows: Annotated[float, Field(gt=0, le=1)] = setting(
        0.5,
        applies_if=above("model.ensemble", 1),
        group="remedies",
        order=1,
        stops=evenly(0.1, 1, 0.1),
        sweep=[0.2, 0.35, 0.5, 0.75, 1],
        lesson="overfitting-remedies",
    )
    """The share of the training set that each network draws. At 1 they differ only by their random
    draw."""
    threshold: Annotated[float, Field(gt=0, lt=1)] | None = setting(
        None,
        live=True,
        kinds=EVERY_KIND,
        applies_if=HAS_TWO_CLASSES,
        group="balance",
        stops=evenly(0.01, 0.99, 0.01),
        sweep=[0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8],
        lesson="threshold",
    )
    """Predict class 1 above this probability. By default ½, or what `data.balance` sets."""
    c: Annotated[float, Field(ge=1e-6, le=1e6)] = setting(
        1.0,
        kinds=["logistic", "svm"],
        applies_if=one_of("model.kind", "svm").or_else(~one_of("model.penalty", "none")),
        stops=decades(-3, 3, (1, 3)),
        sweep=decades(-3, 2, (1,)),
        lesson="svm-or-logistic",
    )
    """For `logistic` and `svm`: the weight of the data against the penalty."""
    penalty: Literal["l2", "l1", "none"] = setting("l2", kinds=["logistic"], lesson="norms")
    """For `logistic`."""
    kernel: Literal["linear", "rbf"] = setting("linear", kinds=["svm"], lesson="svm-or-logistic")
    """For `svm`."""
    gamma: Annotated[float, Field(ge=1e-6, le=1e6)] | None = setting(
        None,
        kinds=["svm"],
        applies_if=one_of("model.kernel", "rbf"),
        stops=decades(-3, 2, (1, 3)),
        sweep=decades(-2, 2, (1,)),
        lesson="svm-or-logistic",
    )
    """Of the RBF kernel exp(−γ‖x − x′‖²). By default 1 / (inputs × their variance)."""
    max_depth: Annotated[int, Field(ge=1, le=50)] = setting(
        5,
        kinds=["tree"],
        stops=[*evenly(1, 10), 15, 20, 50],
        sweep=[1, 2, 3, 4, 6, 8, 12],
        lesson="fit",
    )
    """For `tree`."""

    @property
    def dropout_by_layer(self) -> list[float]:
        return self.dropout if isinstance(self.dropout, list) else [self.dropout] * len(self.hidden)

    def member_rows(self, training_rows: int) -> list[int]:
        if self.ensemble == 1:
            return [training_rows]
        return [max(2, round(self.ensemble_rows * training_rows))] * self.ensemble
