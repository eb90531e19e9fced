"""The training settings of an experiment."""

from typing import Annotated, Literal

from pydantic import Field

from gradarium.spec.base import Input
from gradarium.spec.limits import LIMITS
from gradarium.spec.setting import (
    HAS_CLASSES,
    HAS_IMAGES,
    decades,
    evenly,
    is_set,
    one_of,
    setting,
)

OptimizerName = Literal["sgd", "momentum", "adagrad", "rmsprop", "adam"]
LossName = Literal["cross_entropy", "mse", "hinge"]
ScheduleName = Literal["constant", "cosine", "linear", "step", "warmup"]

MAX_STEPS = 10_000_000

StepCount = Annotated[int, Field(ge=0, le=MAX_STEPS)]
Strength = Annotated[float, Field(ge=0, le=1e6)]
Decay = Annotated[float, Field(ge=0, lt=1)]


class Training(Input):
    """How the weights are moved."""

    optimizer: OptimizerName = setting("adam", lesson="optimizers")
    """Plain SGD, SGD with momentum, AdaGrad, RMSProp or Adam, each as PyTorch has it."""
    momentum: Decay = setting(
        0.9,
        applies_if=one_of("training.optimizer", "momentum", "adam"),
        stops=[0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99],
        sweep=[0, 0.5, 0.9, 0.99],
        lesson="optimizers",
    )
    """The share of the earlier gradients that each step carries on. For Adam it is β₁."""
    beta2: Decay | None = setting(
        None,
        applies_if=one_of("training.optimizer", "rmsprop", "adam"),
        stops=[0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999, 0.9999],
        sweep=[0.5, 0.9, 0.99, 0.999],
        lesson="optimizers",
    )
    """The share of the average of squared gradients that each step keeps: Adam's β₂, by default
    0.999, or RMSProp's α, by default 0.99."""
    loss: Literal["auto", LossName] = setting(
        "auto",
        offered_if={"cross_entropy": HAS_CLASSES, "hinge": HAS_CLASSES},
        sweep=["cross_entropy", "mse", "hinge"],
        lesson="mse-or-cross-entropy",
    )
    """`auto` is cross-entropy for classes and squared error for a regression."""
    learning_rate: Annotated[float, Field(ge=0, le=1e6)] = setting(
        0.005,
        live=True,
        group="live",
        order=1,
        stops=decades(-5, 1, (1, 2, 3, 5)),
        sweep=decades(-4, 0, (1, 3)),
        lesson="first-steps",
    )
    """The size of each step, before any schedule. Too small and learning crawls; too large and it
    overshoots."""
    batch_size: Annotated[int, Field(ge=1, le=1_000_000)] = setting(
        128,
        stops=[2**power for power in range(11)],
        sweep=[1, 4, 16, 64, 256],
        lesson="first-steps",
    )
    """The examples looked at in one step. At or above the training set's size, all of them."""
    steps: StepCount = setting(
        3000, live=True, sweep=[10, 30, 100, 300, 1000, 3000], lesson="overfitting-causes"
    )
    """The step at which the run finishes."""
    weight_decay: Strength = setting(
        0.0,
        live=True,
        group="live",
        stops=decades(-5, 1, (1, 2, 3, 5)),
        when_on=0.005,
        sweep=[0, 0.0001, 0.0003, 0.001, 0.002, 0.005, 0.02, 0.1, 1],
        lesson="weight-decay",
    )
    """λ of the penalty (λ/2)‖w‖². Biases are not penalised."""
    decoupled_decay: bool = setting(
        False,
        live=True,
        applies_if=is_set("training.weight_decay"),
        group="remedies",
        order=3,
        lesson="weight-decay",
    )
    """Multiply weights by 1 − rate × λ, as AdamW does, instead of adding λw to the gradient."""
    l1: Strength = setting(
        0.0,
        live=True,
        group="remedies",
        stops=[0, *decades(-5, 0)],
        sweep=[0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3],
        lesson="norms",
    )
    """λ of the penalty λ‖w‖₁, applied as a proximal step, so that zeros are exact."""
    clip_norm: Strength = setting(
        0.0,
        live=True,
        group="remedies",
        order=3,
        stops=[0, *decades(-2, 2)],
        sweep=[0, 0.01, 0.1, 1, 10],
        lesson="gradients",
    )
    """When the whole gradient is longer than this, it is scaled down to this length. 0 is off."""
    schedule: ScheduleName = setting("constant", lesson="optimizers")
    """`cosine` and `linear` lower the rate to 1%, `warmup` raises it from 1%, `step` halves it."""
    schedule_steps: Annotated[int, Field(ge=1, le=MAX_STEPS)] = setting(
        1000,
        applies_if=~one_of("training.schedule", "constant"),
        stops=decades(2, 4),
        lesson="optimizers",
    )
    """The steps that the schedule takes; for step decay, the steps between halvings."""
    warmup_steps: StepCount = setting(
        0,
        applies_if=~one_of("training.schedule", "warmup"),
        stops=[0, *decades(1, 3)],
        sweep=[0, 10, 30, 100, 300],
        lesson="optimizers",
    )
    """For this many steps the rate rises in a line from 1%. Any schedule starts after that. 0 is
    off."""
    patience: StepCount = setting(
        0,
        group="remedies",
        order=-1,
        stops=[0, *decades(1, 3)],
        sweep=[0, 20, 50, 100, 300, 1000],
        lesson="overfitting-remedies",
    )
    """Stops after this many steps with no better loss on held-out training data, and goes back to
    the best weights. 0 is off."""
    holdout: Annotated[float, Field(gt=0, le=0.5)] = setting(
        0.2,
        applies_if=is_set("training.patience"),
        group="remedies",
        order=-1,
        stops=evenly(0.05, 0.5, 0.05),
        sweep=[0.05, 0.1, 0.2, 0.35, 0.5],
        lesson="overfitting-remedies",
    )
    """The share of the training set that decides when to stop. The validation set has no say, so
    its score stays honest."""
    jitter: Annotated[float, Field(ge=0, le=10)] = setting(
        0.0,
        live=True,
        group="remedies",
        stops=evenly(0, 1, 0.05),
        sweep=[0, 0.05, 0.1, 0.2, 0.3, 0.5, 1],
        lesson="overfitting-remedies",
    )
    """Augmentation: fresh Gaussian noise of this standard deviation on the inputs of every batch. 0
    is off."""
    image_shift: Annotated[int, Field(ge=0, le=4)] = setting(
        0,
        live=True,
        applies_if=HAS_IMAGES,
        group="remedies",
        stops=evenly(0, 4),
        sweep=[0, 1, 2, 3],
        lesson="structure",
    )
    """Augmentation: moves each image of every batch by up to this many pixels, across and down. It
    helps only if digits really vary in place."""
    keep_largest: Annotated[int, Field(ge=0, le=LIMITS.parameters)] = setting(
        0,
        live=True,
        group="remedies",
        stops=[0, *decades(0, 3)],
        sweep=[0, 1, 2, 5, 10, 20, 50, 100],
        lesson="norms",
    )
    """After each step, all but the k largest weights are set to 0 (an L0 constraint). 0 is off."""
    fast_math: bool = setting(True, group=None, sweep=[])
    """Uses quicker arithmetic, which rounds the last digit differently. Over thousands of steps
    that can move a loss by a hundredth, so older recipes do without."""

    @property
    def square_decay(self) -> float:
        """`beta2`, or PyTorch's default for the optimiser."""
        default = 0.99 if self.optimizer == "rmsprop" else 0.999
        return default if self.beta2 is None else self.beta2

    @property
    def steps_before_schedule(self) -> int:
        """The schedule `warmup` is a warm-up already."""
        return 0 if self.schedule == "warmup" else self.warmup_steps

    def held_out_count(self, training_rows: int) -> int:
        return max(1, round(self.holdout * training_rows)) if self.patience else 0
