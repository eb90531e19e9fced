"""What the page needs to draw the data, the predictions and the network."""

from typing import Annotated, Literal

from pydantic import Field, computed_field

from gradarium.spec.base import Output
from gradarium.spec.preparing import DataNote
from gradarium.spec.sources import Task


class Grid(Output):
    """Values at the centres of equal cells that fill the scene's `bounds`."""

    columns: int
    rows: int
    """1 where the data has one column."""
    values: str
    """Base64 of one byte a cell, row by row. The first row is the bottom one, and each row runs
    from left to right. Bytes 0 to 254 span `low` to `high`; 255 is not finite."""
    low: float
    high: float


class Boundary(Output):
    """For classes on a plane."""

    kind: Literal["boundary"] = "boundary"
    probability: Grid
    """Of class 1 where there are two classes, and otherwise of the likeliest class."""
    classes: str | None
    """With more than two classes: base64 of the predicted one's index, laid out as the grid."""


class Surface(Output):
    """For a regression on a plane."""

    kind: Literal["surface"] = "surface"
    prediction: Grid
    """Clipped to the scene's `target_range`."""


class Curve(Output):
    """For a regression on one column."""

    kind: Literal["curve"] = "curve"
    x: list[float]
    y: list[float | None]


class Confusion(Output):
    """For classes in more than two dimensions."""

    kind: Literal["confusion"] = "confusion"
    counts: list[list[int]]
    """Validation rows: counts[true class][predicted class]."""


class Scatter(Output):
    """For a regression in more than two dimensions."""

    kind: Literal["scatter"] = "scatter"
    train: list[float | None]
    """A prediction for each of the scene's points, in the target's own units."""
    validation: list[float | None]


Picture = Annotated[Boundary | Surface | Curve | Confusion | Scatter, Field(discriminator="kind")]


class Points(Output):
    """The first rows of a split, in the data's own units."""

    rows: int
    """The size of the whole split."""
    scored_rows: int
    """Fewer than `rows` where the losses come from a fixed sample, in mid-run at least."""
    x: list[list[float]]
    """One list for each of the scene's `bounds`, or else the two axes of its projection."""
    y: list[float]
    """The class index, or the target."""
    wrong: list[int]
    """Positions of the points that were given a wrong label on purpose."""


Alteration = Literal["cleaned", "held_out", "dropped", "copied", "invented"]


class TreeNode(Output):
    """The root comes first. A row goes left when its input is at or below `threshold`."""

    depth: int
    rows: int
    input: str | None
    """Null for a leaf, and for a node whose children are too deep to be listed."""
    threshold: float | None
    """In the column's own units."""
    threshold_text: str | None = None
    """The same as a date or a time, where the column holds those."""
    left: int | None
    right: int | None
    value: list[float]
    """Each class's share of its training rows, or their mean target."""


class Fitted(Output):
    """A classical model. An SVM's boundary shows σ(score), so its margins lie where that is
    σ(−1) = 0.269 and σ(1) = 0.731."""

    seconds: float
    converged: bool
    support: Points | None
    """An SVM's support vectors."""
    weights: list[list[float]] | None
    """Of a linear model: for each output, a weight for each input."""
    biases: list[float] | None
    tree: list[TreeNode] | None
    """Its top six levels."""
    leaves: int | None


class Scene(Output):
    """What stays the same throughout a run."""

    task: Task
    class_names: list[str]
    """Empty for a regression. Of two classes, the second is the positive one."""
    input_names: list[str]
    bounds: list[tuple[float, float]]
    """The range drawn for each column. Empty where there are more than two columns."""
    target_range: tuple[float, float] | None
    """Of a regression's points."""
    loss: Literal["cross_entropy", "mse", "hinge"]
    guess_loss: float
    """The training loss of the best constant answer."""
    widths: list[int]
    """Units in each layer, from the inputs to the outputs. A convolution's are its channels."""
    weight_shapes: list[list[int]]
    """Of `layers.0`, `layers.1` and so on: [out, in], or [out, in, kernel, kernel]."""
    train: Points
    validation: Points
    test_rows: int
    rows_scored_at_end: int | None
    """Where a run's last step scores more of a split than `scored_rows`: up to so many."""
    inspected_rows: int
    """A network's dead and saturated units are judged on so many of the first training rows."""
    column_names: list[str]
    """The data's own columns, which a row to predict must have. They also name the `bounds`."""
    target_name: str | None
    """A table's."""
    projection: tuple[float, float] | None
    """Where there are no `bounds`, points lie on the inputs' first two principal components.
    This is the share of the variance that each holds."""
    altered: dict[Alteration, Points]
    """Training rows that a remedy set aside or made. `dropped` ones are still in `train`, and a
    `copied` one is listed once for each copy."""
    notes: list[DataNote]
    members: int
    """Models in the ensemble, or 1."""
    has_rare_class: bool
    """Some class has under half of an equal share of the training rows: accuracy will mislead."""
    suggested_threshold: float | None
    """The positives' share of the training rows, if they are rare and no remedy is on."""
    fitted: Fitted | None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def leading_score(self) -> str:
        """The name of the metric by which a model of this data is judged first."""
        if self.task == "regression":
            return "r2"
        return "balanced_accuracy" if self.has_rare_class else "accuracy"

    def validation_rows_scored(self, has_ended: bool) -> int:
        if has_ended and self.rows_scored_at_end:
            return min(self.validation.rows, self.rows_scored_at_end)
        return self.validation.scored_rows


class Neuron(Output):
    """An input, a hidden unit or an output."""

    unit: int
    """Its index in its layer."""
    tile: Grid | None
    """Its response across `bounds`: for a class output the probability less ½, so that 0 is
    always neutral. For images, the weights of a first-layer unit as a picture. Otherwise null."""
    bias: float | None
    """Null for an input."""
    weights: list[float | None]
    """From each neuron listed in the layer before; in a close-up, from all of its units."""
    dead: bool
    """Off for all of the scene's `inspected_rows`. Any other training row may still turn it on."""
    dropped: bool
    """Dropped for the first row of the next batch. Each row has a mask of its own."""


class NetworkLayer(Output):
    width: int
    neurons: list[Neuron]
    """All of them, or an evenly spaced sample of a wide layer."""
    norm: Literal["batch", "layer"] | None = None
    """Between its weights and its activation."""
    has_skip: bool = False
    """Whether a residual connection adds the layer's input to its output. Tiles show the sum."""
