"""The loss and the penalty over a grid of two weights, their lowest points, and descents."""

from collections.abc import Callable

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.spec.landscape import Descent, Landscape, LandscapeRequest, LowestPoint
from gradarium.spec.training import Training

Height = Callable[[Floats], Floats]
"""From weights [point, 2] to a height for each."""

_HALF_SIDE = 40
_FREE_WEIGHTS: list[list[int]] = [[0], [1], [0, 1]]
_SAME_HEIGHT = 1e-12
_ARRIVED = 0.01  # A share of the picture's reach.


def survey(request: LandscapeRequest) -> Landscape:
    from gradarium.studies.two_weights import TwoWeights  # It needs torch.

    model, training = TwoWeights(request.experiment), request.experiment.training

    def penalty(w: Floats) -> Floats:
        by_weight = training.weight_decay / 2 * w**2 + training.l1 * abs(w) + request.l0 * (w != 0)
        return np.asarray(by_weight.sum(axis=1))

    axis = request.reach * np.arange(-_HALF_SIDE, _HALF_SIDE + 1) / _HALF_SIDE
    grid = np.column_stack([each.ravel() for each in np.meshgrid(axis, axis)])
    losses, penalties = model.loss(grid), penalty(grid)

    def lowest(height: Height, heights: Floats, most_weights: int) -> LowestPoint:
        w = _lowest(height, grid, heights, most_weights)[None]
        on_edge = bool(abs(w).max() > 0.999 * request.reach)
        return LowestPoint(
            w1=w[0, 0], w2=w[0, 1], loss=model.loss(w)[0], penalty=penalty(w)[0], on_edge=on_edge
        )

    goal = lowest(lambda w: model.loss(w) + penalty(w), losses + penalties, training.keep_largest)
    has_classes = request.experiment.data.task == "classification"

    def descent(settings: Training) -> Descent:
        path = model.descend(request.start, settings)
        return Descent(
            optimizer=settings.optimizer,
            learning_rate=settings.learning_rate,
            w1=path[:, 0].tolist(),
            w2=path[:, 1].tolist(),
            loss=model.loss(path).tolist(),
            penalty=penalty(path).tolist(),
            accuracy=model.accuracy(path).tolist() if has_classes else None,
            diverged=len(path) <= settings.steps,
            arrival=_arrival(path, goal, request),
        )

    path, *other_paths = map(descent, request.trainings)
    return Landscape(
        weights=axis.tolist(),
        loss=losses.reshape(len(axis), -1).tolist(),
        penalty=penalties.reshape(len(axis), -1).tolist(),
        path=path,
        other_paths=other_paths,
        lowest=goal,
        lowest_loss=lowest(model.loss, losses, 0),
    )


def _arrival(path: Floats, goal: LowestPoint, request: LandscapeRequest) -> int | None:
    w = np.array([goal.w1, goal.w2])
    is_there = np.linalg.norm(path - w, axis=1) <= _ARRIVED * request.reach
    if request.l0:  # A weight that is nearly 0 pays in full.
        is_there &= np.count_nonzero(path, axis=1) == np.count_nonzero(w)
    if goal.on_edge or not is_there[-1]:
        return None
    return int(np.flatnonzero(~is_there).max(initial=-1)) + 1


def _lowest(height: Height, grid: Floats, heights: Floats, most_weights: int) -> Floats:
    """L0 and L1 cut grooves along the axes, which a search of the plane would step over. So the
    origin, each axis and the plane are searched in turn, and a tie goes to the fewest weights."""
    reach = grid.max()
    best: Floats = np.zeros(2)
    for free in _FREE_WEIGHTS:
        if 0 < most_weights < len(free):
            continue
        is_free = np.isin([0, 1], free)
        candidates = np.flatnonzero(((grid != 0) == is_free).all(axis=1))
        found = _polished(height, grid[candidates[heights[candidates].argmin()]], free, reach)
        if height(found[None])[0] < height(best[None])[0] - _SAME_HEIGHT:
            best = found
    return best


def _polished(height: Height, near: Floats, free: list[int], reach: float) -> Floats:
    """Nelder and Mead's search needs no slope, which hinge and L1 lack in places."""
    from scipy.optimize import minimize

    embed = np.eye(2)[free]
    inwards = -np.diag(np.sign(near[free])) * reach / _HALF_SIDE / 2
    simplex = np.vstack([near[free], near[free] + inwards])
    found = minimize(
        lambda w: height(w[None] @ embed)[0] if abs(w).max() <= reach else np.inf,
        near[free],
        method="Nelder-Mead",
        options={"initial_simplex": simplex, "xatol": 1e-7 * reach, "fatol": _SAME_HEIGHT},
    )
    return np.asarray(found.x @ embed)
