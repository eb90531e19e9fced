"""What the data allows, at the least: the score of simple models that need no training."""

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.data.rows import Dataset
from gradarium.measure.metrics import confusion_counts, regression_metrics

# These keep it to some milliseconds, once for each run.
_MOST_ROWS = 1000
_MOST_TRAINING_VALUES = 200_000
_NEIGHBOURS = (3, 15)  # A few follow a fine boundary, and many outvote wrong labels.


@np.errstate(all="ignore")
def simple_score(dataset: Dataset, metric: str) -> float:
    """The best validation score of nearest neighbours and of a linear least-squares fit."""
    inputs = dataset.train.inputs.shape[1]
    train = dataset.train[: min(_MOST_ROWS, _MOST_TRAINING_VALUES // inputs)]
    validation = dataset.validation[:_MOST_ROWS]
    centre, spread = train.x.mean(axis=0, dtype=float), train.x.std(axis=0, dtype=float)
    spread[spread == 0] = 1
    known, asked = (train.x - centre) / spread, (validation.x - centre) / spread

    # [row, output]: a regression's target, or 1 in the column of the row's class.
    classes = len(dataset.class_names)
    targets = np.eye(classes)[train.y.astype(int)] if classes else train.y[:, None].astype(float)
    answers = _by_neighbours(known, targets, asked)
    if inputs < len(train):
        answers.append(_by_least_squares(known, targets, asked))
    return max(_score(answer, validation.y, metric) for answer in answers)


def _by_neighbours(known: Floats, targets: Floats, asked: Floats) -> list[Floats]:
    # ‖a − k‖² = ‖a‖² − 2 a·k + ‖k‖², and ‖a‖² does not change which k is nearest.
    distances = (known**2).sum(axis=1) - 2 * asked @ known.T  # [asked, known]
    most = min(max(_NEIGHBOURS), len(known))
    near = distances.argpartition(most - 1, axis=1)[:, :most]
    by_distance = np.take_along_axis(distances, near, axis=1).argsort(axis=1)
    nearest = np.take_along_axis(near, by_distance, axis=1)
    return [targets[nearest[:, :count]].mean(axis=1) for count in _NEIGHBOURS]


def _by_least_squares(known: Floats, targets: Floats, asked: Floats) -> Floats:
    mean = targets.mean(axis=0)
    ridge = np.eye(known.shape[1])  # So that repeated columns still have one solution.
    weights = np.linalg.solve(known.T @ known + ridge, known.T @ (targets - mean))
    return np.asarray(mean + asked @ weights)


def _score(answers: Floats, y: Floats, metric: str) -> float:
    if metric == "r2":
        return regression_metrics(y, answers[:, 0])["r2"]
    counts = confusion_counts(y, answers.argmax(axis=1), answers.shape[1])
    if metric == "accuracy":
        return float(counts.trace() / len(y))
    return float(np.nanmean(counts.diagonal() / counts.sum(axis=1)))
