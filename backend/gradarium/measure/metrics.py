"""Metrics of one member's predictions. They agree with scikit-learn's, whose checks on its
arguments alone take longer than a whole frame may."""

import numpy as np
from torch import Tensor

from gradarium.data.arrays import Floats, Integers
from gradarium.data.rows import Dataset
from gradarium.engine.losses import predicted_classes
from gradarium.measure.scores import to_numpy


def metrics_of(
    outputs: Tensor, logit_offsets: Tensor, y: Floats, dataset: Dataset
) -> dict[str, float]:
    """From raw outputs [row, output]. NaN is a metric that is not defined for these rows."""
    if dataset.class_names:
        predicted = to_numpy(predicted_classes(outputs + logit_offsets))
        ranking = outputs if outputs.shape[-1] == 1 else outputs.log_softmax(-1)
        return class_metrics(y, predicted, to_numpy(ranking), len(dataset.class_names))
    predicted = dataset.preparation.predictions_from(to_numpy(outputs[:, 0]))
    return regression_metrics(dataset.preparation.target_scale.undo(y.astype(float)), predicted)


def regression_metrics(y: Floats, predicted: Floats) -> dict[str, float]:
    errors = predicted - y
    mean_square = np.mean(errors**2)
    return {
        "r2": float(1 - mean_square / y.var()),
        "rmse": float(np.sqrt(mean_square)),
        "mae": float(np.abs(errors).mean()),
    }


def confusion_counts(y: Floats, predicted: Floats, classes: int) -> Integers:
    """[true class, predicted class]. Rows with no finite prediction are left out."""
    cells = (y * classes + predicted)[np.isfinite(predicted)].astype(int)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def class_metrics(y: Floats, predicted: Floats, ranking: Floats, classes: int) -> dict[str, float]:
    """Precision, recall, F1 and ROC AUC are those of class 1 where there are two classes, and
    otherwise the mean over the classes that occur."""
    counts = confusion_counts(y, predicted, classes)
    hits, actual, called = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    occurring = np.flatnonzero(actual)
    scored = [1] if classes == 2 else list(occurring)
    if counts.sum() < len(y):
        names = ("accuracy", "balanced_accuracy", "precision", "recall", "f1", "roc_auc")
        return dict.fromkeys([*names, "pr_auc"] if classes == 2 else names, np.nan)
    recall = hits / actual
    areas = [roc_auc(y == label, ranking[:, label if classes > 2 else 0]) for label in scored]
    metrics = {
        "accuracy": float(hits.sum() / len(y)),
        "balanced_accuracy": float(recall[occurring].mean()),
        "precision": float((hits / np.maximum(called, 1))[scored].mean()),
        "recall": float(recall[scored].mean()),
        "f1": float((2 * hits / (actual + called))[scored].mean()),
        "roc_auc": float(np.mean(areas)),
    }
    if classes == 2:
        metrics["pr_auc"] = average_precision(y == 1, ranking[:, 0])
    # Rows that lack a class say nothing of it. A 0 or a 1 would pass into the mean over folds.
    if len(occurring) < 2:
        metrics["balanced_accuracy"] = np.nan
    if classes == 2 and not actual[1]:
        metrics["precision"] = metrics["f1"] = np.nan
    return metrics


def hits_by_threshold(
    is_positive: np.ndarray, ranking: Floats
) -> tuple[Floats, Integers, Integers]:
    """For each distinct value, from the highest down: the value, the positives at or above it,
    and the rows at or above it."""
    order = np.argsort(-ranking)
    ranked = ranking[order]
    ends = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    return ranked[ends], is_positive[order].cumsum()[ends], ends + 1


def average_precision(is_positive: np.ndarray, ranking: Floats) -> float:
    """The area under the precision-recall curve: the mean precision at each positive."""
    _, hits, called = hits_by_threshold(is_positive, ranking)
    return float(np.diff(hits, prepend=0) @ (hits / called) / hits[-1])


def roc_auc(is_positive: np.ndarray, ranking: Floats) -> float:
    """The chance that a positive row ranks above a negative one. A tie counts as half."""
    negatives, positives = np.sort(ranking[~is_positive]), np.sort(ranking[is_positive])
    beaten = negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")
    return float(beaten.sum() / np.float64(2 * len(positives) * len(negatives)))
