"""How far a held-out score can be trusted, and what it rests on."""

from typing import Literal

from gradarium.spec.base import Output

Number = float | None

FrameScore = Literal[
    "val_loss",
    "train_loss",
    "gap",
    "accuracy",
    "balanced_accuracy",
    "precision",
    "recall",
    "f1",
    "roc_auc",
    "pr_auc",
    "r2",
    "rmse",
    "mae",
]
"""The losses and the metrics that a frame can have."""

LOSSES = ("val_loss", "train_loss", "gap")
"""The scores that are in the units of the loss."""


class Score(Output):
    value: Number
    low: Number
    """With `high`, a 95% interval for the luck of which rows were held out. It does not cover
    the luck of training. Null where there is no simple formula."""
    high: Number
    guess: Number
    """The score of always giving the training rows' commonest class, or their mean."""
    linear: Number = None
    """For a table: the score of untuned logistic or ridge regression on the same rows."""


class ThresholdCurve(Output):
    """For two classes: what each threshold would give, from the highest down. Thinned to at
    most 200 points. ROC is recall against false_positive_rate."""

    threshold: list[float]
    recall: list[Number]
    precision: list[Number]
    false_positive_rate: list[Number]


class Evaluation(Output):
    """Of one set of held-out rows."""

    rows: int
    class_rows: list[int]
    """Rows of each class. Of two classes, the second count is the positives."""
    scores: dict[str, Score]
    """The same names as a frame's `metrics`."""
    confusion: list[list[int]] | None
    """counts[true class][predicted class]."""
    curve: ThresholdCurve | None
    predicted: list[Number]
    """For each of the first 1,000 rows, which are the scene's points: the class index, or the
    value in the target's own units."""


class Importance(Output):
    column: str
    loss_increase: Number
    """How much the validation loss rises when this column is shuffled among the rows."""


class TestScore(Output):
    """The sealed rows, scored."""

    step: int
    loss: Number
    evaluation: Evaluation
    times_unsealed: int
    """By this visitor, on this data, this time included. Each look that steers a choice makes
    the score a little more flattering."""
