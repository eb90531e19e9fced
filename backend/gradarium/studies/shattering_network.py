"""Which labellings of a few points a small network fits: all of them, trained as one stack."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from gradarium.data.arrays import Floats
from gradarium.engine.batches import TrainingRows
from gradarium.engine.evaluator import Evaluator
from gradarium.engine.stack import Stack
from gradarium.measure.grids import packed
from gradarium.spec.experiment import Experiment
from gradarium.spec.model import Model
from gradarium.spec.pictures import Boundary
from gradarium.spec.shattering import BOARD_REACH, Labelling, ShatteringRequest
from gradarium.spec.training import Training

_PICTURE_SIDE = 32
_LEARNING_RATE = 0.1
_CLEAR_OF_ROUNDING = 1e-3  # Or two points in one place could seem to be told apart.


@torch.inference_mode()
def try_networks(request: ShatteringRequest, every: Sequence[Sequence[int]]) -> list[Labelling]:
    """`every` is in the order of binary counting, so its second half mirrors its first with the
    classes swapped. Negating a network's last layer swaps them too: only one half is trained."""
    labels = np.array(every[: len(every) // 2], dtype=np.float32)
    points = np.array(request.points)
    inputs = _standardized(np.concatenate([points, _picture_points()]), like=points)
    stack = _stack(request, inputs[: len(points)], labels)
    stack.train(request.steps)

    signs = torch.from_numpy(2 * labels - 1)[:, None]
    outputs = _outputs(stack, inputs).view(len(labels), request.tries, -1)
    # [labelling, try]: how far the worst point lies on its own side.
    leads = (outputs[..., : len(points)] * signs).amin(dim=2).nan_to_num(-torch.inf)
    best_leads, best_tries = leads.max(dim=1)
    pictures = outputs[torch.arange(len(labels)), best_tries, len(points) :]
    is_fitted = best_leads > _CLEAR_OF_ROUNDING
    results = zip(
        every,
        torch.cat([is_fitted, is_fitted.flip(0)]).tolist(),
        torch.cat([pictures, -pictures.flip(0)]).sigmoid().numpy(),
        strict=True,
    )
    return [
        Labelling(
            labels=list(each),
            fitted=fitted,
            line=None,
            picture=Boundary(probability=packed(shades, _PICTURE_SIDE, (0, 1)), classes=None),
        )
        for each, fitted, shades in results
    ]


def _stack(request: ShatteringRequest, x: Floats, labels: Floats) -> Stack:
    """A member for each try of each labelling."""
    first = Experiment(
        seed=request.seed,
        model=Model(hidden=request.hidden, activation=request.activation),
        training=Training(optimizer="adam", learning_rate=_LEARNING_RATE, batch_size=len(x)),
    )
    tries = [first.reseeded(offset) for offset in range(request.tries)]
    rows = [TrainingRows(x, each[:, None], np.ones(len(x))) for each in labels for _ in tries]
    return Stack(tries * len(labels), rows, torch.device("cpu"))


def _outputs(stack: Stack, x: Floats) -> Tensor:
    """[member, row, 1]."""
    return Evaluator(stack.parameters).outputs(torch.from_numpy(x)[None])


def _picture_points() -> Floats:
    centres = BOARD_REACH * ((2 * np.arange(_PICTURE_SIDE) + 1) / _PICTURE_SIDE - 1)
    return np.column_stack([axis.ravel() for axis in np.meshgrid(centres, centres)])


def _standardized(x: Floats, like: Floats) -> Floats:
    """It helps descent on a huddle of points. It changes nothing about what can be fitted,
    because the first layer could do the same."""
    centre = like.mean(axis=0)
    return np.asarray((x - centre) / max((like - centre).std(), 1e-3), dtype=np.float32)
