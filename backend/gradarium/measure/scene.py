"""The fixed part of a run's pictures: the points, and the area drawn around them."""

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.data.dataset import Dataset, Rows
from gradarium.spec.experiment import Experiment
from gradarium.spec.pictures import Points, Scene

DRAWN_ROWS = 1000
_MARGIN = 0.08


def points_of(rows: Rows, dataset: Dataset, scored_rows: int) -> Points:
    drawn = rows.first(DRAWN_ROWS)
    return Points(
        rows=len(rows),
        scored_rows=min(len(rows), scored_rows),
        x=[_short(column) for column in drawn.points.T],
        y=_short(dataset.preparation.target_scale.undo(drawn.y)),
        wrong=np.flatnonzero(drawn.wrong).tolist(),
    )


def _short(values: Floats) -> list[float]:
    return [float(f"{value:.6g}") for value in values.tolist()]


def scene_of(experiment: Experiment, dataset: Dataset, scored_rows: int, guess: float) -> Scene:
    train = points_of(dataset.train, dataset, scored_rows)
    validation = points_of(dataset.validation, dataset, scored_rows)
    targets = train.y + validation.y
    return Scene(
        task=experiment.data.task,
        class_names=dataset.class_names,
        input_names=dataset.input_names,
        bounds=[_around(a + b) for a, b in zip(train.x, validation.x, strict=True)],
        target_range=None if dataset.class_names else (min(targets), max(targets)),
        loss=experiment.loss,
        guess_loss=guess,
        widths=experiment.widths,
        train=train,
        validation=validation,
        test_rows=len(dataset.test),
    )


def _around(values: list[float]) -> tuple[float, float]:
    margin = _MARGIN * (max(values) - min(values)) or 1.0
    return min(values) - margin, max(values) + margin
