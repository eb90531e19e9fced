"""What a model has learned, in the form that suits its data."""

import torch
from torch import Tensor

from gradarium.data.rows import Dataset
from gradarium.engine.losses import predicted_classes, probabilities
from gradarium.measure.grids import Canvas, as_bytes, packed
from gradarium.measure.metrics import confusion_counts
from gradarium.measure.predictors import Predictor
from gradarium.measure.scene import DRAWN_ROWS, short
from gradarium.measure.scores import to_numpy
from gradarium.spec.pictures import Boundary, Confusion, Curve, Picture, Scatter, Scene, Surface

_CURVE_POINTS = 200


def grid_side(model_size: int) -> int:
    """Coarser for a large model, where each cell is costly."""
    return 64 if model_size < 100_000 else 40 if model_size < 1_000_000 else 24


def picture_on_canvas(
    predictor: Predictor, logit_offsets: Tensor, canvas: Canvas, scene: Scene
) -> Picture:
    """For data with one or two columns."""
    side = grid_side(predictor.size) if len(canvas.bounds) == 2 else _CURVE_POINTS
    outputs = predictor.outputs(canvas.inputs(side))[0]
    if scene.class_names:
        classes = (outputs + logit_offsets).argmax(-1, keepdim=True)
        return Boundary(
            probability=packed(to_numpy(probabilities(outputs).gather(1, classes)), side, (0, 1)),
            classes=as_bytes(to_numpy(classes)) if outputs.shape[-1] > 1 else None,
        )
    predictions = canvas.dataset.preparation.predictions_from(to_numpy(outputs[:, 0]))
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
        values = dataset.preparation.predictions_from(to_numpy(outputs[:DRAWN_ROWS, 0]))
        return list(short(values))

    return Scatter(train=drawn(train), validation=drawn(validation))
