"""Held-out scores with their intervals, beside those of guessing and of a linear model."""

import math

import numpy as np
import torch
from torch import Tensor

from gradarium.classical.models import LinearModel
from gradarium.data.arrays import Floats, Integers
from gradarium.data.rows import Dataset, Rows
from gradarium.engine.losses import predicted_classes
from gradarium.measure.metrics import confusion_counts, hits_by_threshold, metrics_of
from gradarium.measure.scene import DRAWN_ROWS, short
from gradarium.measure.scores import to_numpy
from gradarium.spec.evaluation import Evaluation, Score, ThresholdCurve

Interval = tuple[float, float]
_Z = 1.959964  # 95% of a normal lies within this many standard deviations.
_CURVE_POINTS = 200


def evaluate(
    outputs: Tensor, logit_offsets: Tensor, rows: Rows, dataset: Dataset, linear: LinearModel | None
) -> Evaluation:
    """From raw outputs [row, output]."""
    y, by_linear = rows.y, {}
    if linear is not None:
        linear_outputs = torch.from_numpy(linear.outputs(rows.x))
        by_linear = metrics_of(linear_outputs, logit_offsets.cpu(), y, dataset)
    metrics = metrics_of(outputs, logit_offsets, y, dataset)
    guessed = metrics_of(_guess(dataset).expand(len(y), -1), torch.zeros(1), y, dataset)
    classes, confusion, curve = len(dataset.class_names), None, None
    if classes:
        predicted = to_numpy(predicted_classes(outputs + logit_offsets))
        confusion = confusion_counts(y, predicted, classes)
        intervals = _class_intervals(confusion, metrics)
        curve = _curve(y == 1, to_numpy(outputs[:, 0])) if classes == 2 else None
    else:
        in_own_units = dataset.preparation.target_scale.undo
        predicted = dataset.preparation.predictions_from(to_numpy(outputs[:, 0]))
        intervals = _regression_intervals(in_own_units(y.astype(float)), predicted)
    scores, unknown = {}, (np.nan, np.nan)
    for name, value in metrics.items():
        low, high = unknown if math.isnan(value) else intervals.get(name, unknown)
        scores[name] = Score(
            value=value, low=low, high=high, guess=guessed[name], linear=by_linear.get(name)
        )
    return Evaluation(
        rows=len(y),
        class_rows=np.bincount(y.astype(int), minlength=classes).tolist() if classes else [],
        scores=scores,
        confusion=None if confusion is None else confusion.tolist(),
        curve=curve,
        predicted=list(short(predicted[:DRAWN_ROWS])),
    )


def _guess(dataset: Dataset) -> Tensor:
    if not dataset.class_names:
        return torch.tensor([[dataset.train.y.mean(dtype=float)]])
    shares = dataset.class_shares
    return torch.from_numpy(shares if len(shares) > 2 else np.diff(shares))[None]


def wilson(share: float, rows: float) -> Interval:
    """For a share of so many rows. Unlike ± 2 standard errors, it holds near 0 and 1 too."""
    if not rows > 0:
        return np.nan, np.nan
    centre = (share * rows + _Z**2 / 2) / (rows + _Z**2)
    reach = _Z * math.sqrt(share * (1 - share) * rows + _Z**2 / 4) / (rows + _Z**2)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def _class_intervals(counts: Integers, metrics: dict[str, float]) -> dict[str, Interval]:
    if math.isnan(metrics["accuracy"]):
        return {}
    hits, actual, called = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    present = np.flatnonzero(actual)
    recalls = hits[present] / actual[present]
    # The classes' rows are independent, so their reaches add in quadrature.
    bounds = np.array([wilson(*each) for each in zip(recalls, actual[present], strict=True)])
    down, up = np.linalg.norm(bounds - recalls[:, None], axis=0) / len(present)
    intervals = {
        "accuracy": wilson(metrics["accuracy"], actual.sum()),
        "balanced_accuracy": (recalls.mean() - down, recalls.mean() + up),
    }
    if len(counts) > 2:
        return intervals | {"recall": intervals["balanced_accuracy"]}
    # F1 = 2J / (1 + J), where J is the share of hits among rows that are or were called positive.
    involved = actual[1] + called[1] - hits[1]
    low, high = wilson(hits[1] / involved, involved)
    return intervals | {
        "precision": wilson(metrics["precision"], called[1]),
        "recall": wilson(metrics["recall"], actual[1]),
        "f1": (2 * low / (1 + low), 2 * high / (1 + high)),
        "roc_auc": _area_interval(metrics["roc_auc"], *actual),
        "pr_auc": wilson(metrics["pr_auc"], actual[1]),
    }


def _area_interval(area: float, negatives: int, positives: int) -> Interval:
    """The area's variance is about A(1 − A) / n, with this n (Hanley and McNeil's formula, made
    symmetric in the classes). Wilson's interval then keeps it within 0 and 1."""
    mean_size = (positives + negatives) / 2
    dependence = (mean_size - 1) * ((1 - area) / (2 - area) + area / (1 + area))
    return wilson(area, positives * negatives / (1 + dependence))


def _regression_intervals(y: Floats, predicted: Floats) -> dict[str, Interval]:
    """Each score is a mean over rows, or a ratio of two. They are positive and skewed, so the
    interval is taken on their logarithm."""

    def around(value: float, relative_effects: Floats) -> Interval:
        reach = _Z * relative_effects.std(ddof=1) / np.sqrt(len(y)) if len(y) > 1 else np.nan
        return float(value * np.exp(-reach)), float(value * np.exp(reach))

    errors, spreads = np.abs(predicted - y), (y - y.mean()) ** 2
    squares = errors**2
    unexplained = squares.mean() / spreads.mean()
    least, most = around(unexplained, squares / squares.mean() - spreads / spreads.mean())
    return {
        "r2": (1 - most, 1 - least),
        "rmse": around(np.sqrt(squares.mean()), squares / squares.mean() / 2),
        "mae": around(errors.mean(), errors / errors.mean()),
    }


def _curve(is_positive: np.ndarray, logits: Floats) -> ThresholdCurve | None:
    if not np.isfinite(logits).all():
        return None
    cuts, hits, called = hits_by_threshold(is_positive, logits)
    recall, false_rate = hits / hits[-1], (called - hits) / (called[-1] - hits[-1])
    # Evenly along the ROC curve, so that the few points where positives come in are kept.
    along = np.nan_to_num(recall) + np.nan_to_num(false_rate)
    kept = np.unique(along.searchsorted(np.linspace(0, along[-1], _CURVE_POINTS)))
    return ThresholdCurve(
        threshold=short(1 / (1 + np.exp(-cuts[kept])), 4),
        recall=list(short(recall[kept], 3)),
        precision=list(short((hits / called)[kept], 3)),
        false_positive_rate=list(short(false_rate[kept], 3)),
    )
