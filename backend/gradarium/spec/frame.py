"""A frame: everything measured of a run at one step. Null is a number that is not finite."""

from typing import Any, Literal

from gradarium.spec.base import Output
from gradarium.spec.evaluation import Evaluation, Importance, Number
from gradarium.spec.pictures import NetworkLayer, Picture

RunState = Literal["queued", "running", "paused", "finished", "diverged", "failed"]
FramePart = Literal["picture", "network", "details", "variance", "evaluation", "importance"]
"""The parts of a frame that are measured only on request."""
DiagnosisCode = Literal[
    "exploding",
    "symmetric",
    "dead_units",
    "vanishing",
    "saturated",
    "overfitting",
    "underfitting",
    "not_learning",
]
DiagnosisVariant = Literal[
    "sudden", "throughout", "from_the_start", "far_off", "threshold", "far_behind", "no_signal"
]


class Histogram(Output):
    """Magnitudes, on logarithmic bins that all layers and runs share: four to a decade."""

    edges: list[float]
    """Ascending, and only those around the values. The outer bins take what lies beyond them."""
    counts: list[int]
    zeros: int
    non_finite: int
    rms: Number
    """Root mean square of all the values, zeros included."""


class SignedHistogram(Output):
    """Finite values with their signs, on equal bins from `low` to `high`."""

    low: float
    high: float
    counts: list[int]


class Distribution(Output):
    magnitude: Histogram
    signed: SignedHistogram
    mean: Number
    variance: Number


class BatchStatistics(Output):
    """A batch norm's two estimates of its input. Each list has an item for each of `units`."""

    units: list[int]
    """All of the layer's units or channels, or an evenly spaced 64."""
    batch_mean: list[Number]
    """Of the next batch. Training standardises by the batch's own statistics."""
    batch_variance: list[Number]
    """Divided by n − 1, as the running variance averages it."""
    running_mean: list[Number]
    """Scoring standardises by the running statistics. Each step moves them a tenth of the way to
    its batch's."""
    running_variance: list[Number]


class NormDetails(Output):
    """What a layer's norm does to the next batch."""

    before: Distribution
    """W h + b."""
    after: Distribution
    """Standardised, then scaled and shifted: what the activation is given."""
    statistics: BatchStatistics | None
    """Null for a layer norm, which keeps none."""


class LayerDetails(Output):
    """A closer look at one linear layer and the units that it feeds."""

    gradients: Distribution
    weights: Distribution
    activations: Distribution
    """On the next batch, after the dropout mask. For the last layer, the raw outputs."""
    dead_share: Number
    """Units that are off for all of the scene's `inspected_rows`. Null unless the activation can
    switch off."""
    saturated_share: Number
    """Activations in the outer 5% of their range. Null unless the activation is bounded."""
    update_ratio: Number
    """‖the next step's change to the weights‖ / ‖the weights‖."""
    norm: NormDetails | None = None
    """Null for a layer that has none."""


class Layer(Output):
    name: str
    """`layers.N`, as in the weights file and the history's columns."""
    gradients: Histogram
    """Of the data loss, for this layer's weights, on the batch that the next step will use."""


class Moments(Output):
    """Mean squares through the network, with dropout off: one value for the inputs, then one
    for each hidden layer."""

    forward: list[Number]
    """Of the activations."""
    backward: list[Number]
    """Of their gradient, when a random gradient of variance 1 enters at the last of them."""


class Variance(Output):
    """How the signal and the gradient grow or fade with depth, beside the theory."""

    measured: Moments
    ten_seed_mean: Moments | None
    """Over ten draws of the initial weights. Given with the theory, except for large networks."""
    textbook: Moments | None
    """A factor n·γ for each layer, as if the activation were the identity."""
    mean_field: Moments | None
    no_theory: (
        Literal["trained", "not_random", "no_hidden_layer", "norm", "residual", "convolution"]
        | None
    )
    """Why there is no prediction. The theory holds for random initial weights, at step 0, in a
    plain chain of linear layers and activations."""


class Fix(Output):
    """The likeliest cure, untried. `POST /api/runs/{id}/fix` tries it, and others."""

    settings: dict[str, Any]
    """Dotted field to value."""
    live: bool
    """Whether it can be made as an edit. Otherwise start a new run with these settings."""


class Diagnosis(Output):
    code: DiagnosisCode
    variant: DiagnosisVariant | None
    """Where it is not the usual case. exploding: `sudden`, it diverged from a modest gradient.
    vanishing: `throughout`, the output's gradient is tiny too. overfitting: `from_the_start`,
    validation never had a best to rise from. not_learning: `far_off`, the loss is far above a
    guess's; `threshold`, it ranks rows well and labels them badly; `far_behind`, it beats guessing
    but is far behind simple models; `no_signal`, simple models cannot beat guessing either."""
    layer: int | None
    """The linear layer to blame, counted from 0, if there is one."""
    measured: dict[str, Number]
    """The numbers behind it. exploding: gradient_rms. symmetric: units. dead_units, saturated:
    share. vanishing: gradient_rms, last_gradient_rms. overfitting: val_loss, gap, and
    best_val_loss, best_step or else train_loss, guess_loss. underfitting: train_loss, guess_loss.
    not_learning: those two, score, guess_score, simple_score, and for `threshold` roc_auc."""
    fix: Fix | None


class Learning(Output):
    """The leading validation score, between a guess's and what the data is known to allow."""

    metric: str
    """r2; balanced_accuracy where there is a rare class; or else accuracy."""
    score: Number
    guess: float
    """Of the best answer that ignores the inputs."""
    simple: Number
    """The best of nearest neighbours and a linear fit, on up to 1,000 rows."""
    beats_guessing: bool
    """By more than the luck of the validation rows explains."""
    has_learned: bool
    """It beats guessing, and is not far behind `simple`."""
    too_few_rows: bool
    """It fits its training rows and scores well, but on so few validation rows that may be luck."""


class EarlyStopping(Output):
    best_step: int
    """Where the held-out training rows had their lowest loss so far."""
    best_loss: Number
    restored: bool
    """The run has ended, and these are the weights of `best_step`."""


class Sample(Output):
    """How many of each split's first rows were scored."""

    train_rows: int
    validation_rows: int


class Measurements(Output):
    """A frame as the worker makes it, before the server adds the run's state."""

    step: int
    epoch: float
    """Passes over the training rows so far."""
    learning_rate: float
    """Of the next step, after the schedule."""
    train_loss: Number
    """Like `val_loss`: with dropout off and without the penalties."""
    val_loss: Number
    gap: Number
    """Validation loss minus training loss."""
    sample: Sample | None = None
    """Null where the losses and the metrics are of all the rows. Many images are scored on a small
    sample in mid-run, and at the end on all of them, or as many as take half a second."""
    metrics: dict[str, Number]
    """On validation rows. Classes: accuracy, balanced_accuracy, precision, recall, f1, roc_auc,
    and for two classes pr_auc. Regression: r2, rmse, mae."""
    threshold: float | None
    """For two classes: the probability above which class 1 is predicted."""
    early_stopping: EarlyStopping | None
    """Like the layers, it is of an ensemble's first member."""
    learning: Learning | None = None
    """Null in a frame that was stored by format 1."""
    diagnosis: list[Diagnosis]
    """The likeliest cause first. Never empty for a run that ended without having learned."""
    layers: list[Layer]
    """Convolutions and linear layers, from input to output. A classical model has none."""
    picture: Picture | None = None
    network: list[NetworkLayer] | None = None
    """The inputs, then each layer's units."""
    details: list[LayerDetails] | None = None
    """One for each of `layers`."""
    variance: Variance | None = None
    evaluation: Evaluation | None = None
    """Of the validation rows."""
    importance: list[Importance] | None = None
    """The columns that matter most, first. Of a wide table, only the likeliest are tried."""


class Frame(Measurements):
    type: Literal["frame"] = "frame"
    state: RunState
