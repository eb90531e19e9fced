"""What a single network has learned, in the form that suits its data."""

import torch
from torch import Tensor

from gradarium.data.dataset import Dataset
from gradarium.engine.losses import probabilities
from gradarium.engine.stack import Stack
from gradarium.measure.grids import Canvas, as_bytes, packed
from gradarium.measure.metrics import confusion_counts
from gradarium.measure.scene import DRAWN_ROWS
from gradarium.measure.scores import outputs_for, predicted_classes, to_numpy
from gradarium.spec.pictures import Boundary, Confusion, Curve, Picture, Scatter, Scene, Surface

_CURVE_POINTS = 200


def grid_side(stack: Stack) -> int:
    """Coarser for a large network, where each cell is costly."""
    parameters = len(stack.parameters.flat)
    return 64 if parameters < 100_000 else 40 if parameters < 1_000_000 else 24


def picture_on_canvas(stack: Stack, canvas: Canvas, scene: Scene, dataset: Dataset) -> Picture:
    """For data with one or two columns."""
    side = grid_side(stack) if len(canvas.bounds) == 2 else _CURVE_POINTS
    outputs = outputs_for(stack, canvas.inputs(side))[0]
    if dataset.class_names:
        likeliest, classes = probabilities(outputs).max(-1)
        return Boundary(
            probability=packed(to_numpy(likeliest), side, (0, 1)),
            classes=as_bytes(to_numpy(classes)) if outputs.shape[-1] > 1 else None,
        )
    predictions = dataset.preparation.target_scale.undo(to_numpy(outputs[:, 0]))
    if len(canvas.bounds) == 2:
        return Surface(prediction=packed(predictions, side, scene.target_range))
    return Curve(x=canvas.points(side)[:, 0].tolist(), y=predictions.tolist())


def picture_of_rows(train: Tensor, validation: Tensor, dataset: Dataset) -> Picture:
    """For wider data, from the raw outputs [row, output] on the scored rows."""
    if dataset.class_names:
        y = dataset.validation.y[: len(validation)]
        predicted = to_numpy(predicted_classes(validation))
        return Confusion(counts=confusion_counts(y, predicted, len(dataset.class_names)).tolist())

    def drawn(outputs: torch.Tensor) -> list[float | None]:
        values = dataset.preparation.target_scale.undo(to_numpy(outputs[:DRAWN_ROWS, 0]))
        return [float(f"{value:.4g}") for value in values.tolist()]

    return Scatter(train=drawn(train), validation=drawn(validation))
