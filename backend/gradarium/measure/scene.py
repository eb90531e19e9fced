"""The fixed part of a run's pictures: the points, and the area drawn around them."""

from typing import TYPE_CHECKING

import numpy as np
import torch

from gradarium.classical.models import LinearModel, TreeModel
from gradarium.data.arrays import Floats
from gradarium.data.date_parts import as_written
from gradarium.data.rows import Dataset, Rows
from gradarium.spec.cost import MOST_PROJECTED_VALUES, rows_inspected, rows_scored
from gradarium.spec.experiment import Experiment
from gradarium.spec.pictures import Fitted, Points, Scene, TreeNode

if TYPE_CHECKING:
    from gradarium.classical.fit import Fit

_FARTHEST = 1e38  # For a value that overflowed. The largest float would overflow again in rounding.
DRAWN_ROWS = 1000
_MARGIN = 0.08
_TREE_LEVELS = 6
_DRAWING_REACH = 3.0


def short(values: Floats, digits: int = 6) -> list[float]:
    return [float(f"{value:.{digits}g}") for value in values.tolist()]


class _Placer:
    """Puts rows on the page: where they are, or else on the first two principal components."""

    def __init__(self, dataset: Dataset, scored_rows: int) -> None:
        self._dataset, self._scored_rows = dataset, scored_rows
        self.variance_shares: tuple[float, float] | None = None
        if not dataset.train.points.shape[1]:
            rows = min(DRAWN_ROWS, MOST_PROJECTED_VALUES // dataset.data.input_width)
            sample = dataset.train[:rows].x.astype(float)
            self._centre = sample.mean(axis=0)
            self._axes = _principal_axes(sample - self._centre)
            along = ((sample - self._centre) @ self._axes).var(axis=0)
            first, second = (along / (sample.var(axis=0).sum() or 1)).tolist()
            self.variance_shares = first, second

    def points(self, rows: Rows) -> Points:
        drawn = rows[:DRAWN_ROWS]
        places = (drawn.x - self._centre) @ self._axes if self.variance_shares else drawn.points
        return Points(
            rows=len(rows),
            scored_rows=min(len(rows), self._scored_rows),
            x=[
                short(column, 8 if rows.points.shape[1] else 4)
                for column in np.nan_to_num(places.T, posinf=_FARTHEST, neginf=-_FARTHEST)
            ],
            y=short(self._dataset.preparation.target_scale.undo(drawn.y)),
            wrong=np.flatnonzero(drawn.wrong).tolist(),
        )


def _principal_axes(centred: Floats) -> Floats:
    """[input, 2]. A few rounds of subspace iteration take milliseconds at any width."""
    x = torch.from_numpy(centred)
    basis = x[:10].T
    for _ in range(8):
        basis = torch.linalg.qr(x.T @ (x @ basis)).Q
    axes = (basis @ torch.linalg.svd(x @ basis, full_matrices=False).Vh.T)[:, :2].numpy()
    return np.pad(axes, [(0, 0), (0, 2 - axes.shape[1])])


def scene_of(experiment: Experiment, dataset: Dataset, guess: float, fit: "Fit | None") -> Scene:
    in_mid_run, at_end = (rows_scored(experiment, has_ended) for has_ended in (False, True))
    placer = _Placer(dataset, in_mid_run)
    train, validation = placer.points(dataset.train), placer.points(dataset.validation)
    targets, encoding = train.y + validation.y, dataset.preparation.encoding
    axes = [] if placer.variance_shares else zip(train.x, validation.x, strict=True)
    around = _canvas_around if dataset.data.source == "drawn" else _around
    shares = dataset.class_shares if dataset.class_names else np.ones(1)
    has_rare_class = bool(shares[shares > 0].min() < 0.5 / np.count_nonzero(shares))
    can_suggest = has_rare_class and len(shares) == 2 and dataset.data.balance == "none"
    return Scene(
        task="classification" if dataset.class_names else "regression",
        class_names=dataset.class_names,
        input_names=[name for _, name in dataset.preparation.input_names()],
        column_names=list(encoding.needed()),
        target_name=dataset.data.target,
        bounds=[around(first + second) for first, second in axes],
        projection=placer.variance_shares,
        target_range=None if dataset.class_names else (min(targets), max(targets)),
        loss=experiment.loss,
        guess_loss=guess,
        widths=experiment.widths,
        weight_shapes=[list(layer.weight_shape) for layer in experiment.weighted_layers],
        train=train,
        validation=validation,
        test_rows=len(dataset.test),
        rows_scored_at_end=at_end if at_end > in_mid_run else None,
        inspected_rows=min(len(dataset.train), rows_inspected(experiment)),
        altered={kind: placer.points(rows) for kind, rows in dataset.altered.items()},
        notes=dataset.notes,
        members=len(dataset.members),
        has_rare_class=has_rare_class,
        suggested_threshold=float(f"{shares[1]:.3g}") if can_suggest else None,
        fitted=fit and _fitted(fit, dataset, placer),
    )


def _around(values: list[float]) -> tuple[float, float]:
    margin = _MARGIN * (max(values) - min(values)) or 1.0
    return min(values) - margin, max(values) + margin


def _canvas_around(values: list[float]) -> tuple[float, float]:
    """Fixed, so that the axes do not move under the pen."""
    return min(-_DRAWING_REACH, *values), max(_DRAWING_REACH, *values)


def _fitted(fit: "Fit", dataset: Dataset, placer: _Placer) -> Fitted:
    model = fit.models[0]
    linear = model if isinstance(model, LinearModel) else None
    tree = model if isinstance(model, TreeModel) else None
    return Fitted(
        seconds=fit.seconds,
        converged=fit.converged,
        support=None if fit.support is None else placer.points(dataset.members[0][fit.support]),
        weights=linear and [short(row) for row in linear.weight],
        biases=linear and short(linear.bias),
        tree=tree and _top_of(tree, dataset),
        leaves=tree and int((tree.left < 0).sum()),
    )


def _top_of(tree: TreeModel, dataset: Dataset) -> list[TreeNode]:
    preparation = dataset.preparation
    names = [name for _, name in preparation.input_names()]
    waiting, nodes = [(0, 0)], list[TreeNode]()
    for node, depth in waiting:
        values = preparation.target_scale.undo(tree.values[node])
        described = TreeNode(
            depth=depth,
            rows=int(tree.rows[node]),
            value=short(values),
            **dict.fromkeys(["input", "threshold", "left", "right"]),
        )
        if tree.left[node] >= 0 and depth < _TREE_LEVELS - 1:
            in_own_units = preparation.input_scale.undo(np.full(len(names), tree.threshold[node]))
            described.input = names[tree.input[node]]
            described.threshold = float(in_own_units[tree.input[node]])
            kind = preparation.encoding.kinds.get(described.input)
            described.threshold_text = as_written(described.threshold, kind)
            described.left, described.right = len(waiting), len(waiting) + 1
            waiting += [(tree.left[node], depth + 1), (tree.right[node], depth + 1)]
        nodes.append(described)
    return nodes
