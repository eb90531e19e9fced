"""The state of each layer of a stack's first member."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from gradarium.data.arrays import Flags, Floats
from gradarium.engine.activations import Activation
from gradarium.engine.parameters import Matrices, Parameters, layer_outputs
from gradarium.engine.stack import Stack
from gradarium.measure.histograms import distribution
from gradarium.measure.scores import to_numpy
from gradarium.spec.frame import LayerDetails

_OUTER_SHARE_OF_RANGE = 0.05


@dataclass(frozen=True)
class UnitStates:
    """Of one hidden layer, on training rows with dropout off. None where it cannot happen."""

    dead: Flags | None  # [unit]
    saturated_share: float | None
    symmetric: bool

    @property
    def dead_share(self) -> float | None:
        return None if self.dead is None else float(self.dead.mean())


def hidden_health(parameters: Matrices, activation: Activation, x: Tensor) -> list[UnitStates]:
    layers = zip(parameters.weights[:-1], layer_outputs(parameters, activation, x), strict=False)
    return [_health(to_numpy(weight[0]), to_numpy(h[0]), activation) for weight, h in layers]


def _health(weight: Floats, h: Floats, activation: Activation) -> UnitStates:
    saturated_share = None
    if activation.bounds is not None:
        low, high = activation.bounds
        margin = (high - low) * _OUTER_SHARE_OF_RANGE / 2
        saturated_share = np.count_nonzero((h < low + margin) | (h > high - margin)) / h.size
    return UnitStates(
        dead=np.asarray(~h.any(axis=0)) if activation.switches_off else None,
        saturated_share=saturated_share,
        # Units that have merely all died give the same output too, but from different weights.
        symmetric=h.shape[1] > 1 and _same_columns(weight) and _same_columns(h),
    )


def _same_columns(matrix: Floats) -> bool:
    first_row = matrix[0]
    if abs(first_row[0] - first_row[1]) > 1e-2 * abs(first_row[0]):  # Nearly always settles it.
        return False
    return bool(np.ptp(matrix, axis=1).max() <= 1e-4 * np.abs(matrix).max())


@np.errstate(all="ignore")
def layer_summaries(stack: Stack) -> Floats:
    """[layer, 4]: gradient RMS, weight RMS, and the activations' mean and variance."""
    stack.find_gradients()
    weight_sizes = [n_in * n_out for n_in, n_out in pairwise(stack.parameters.widths)]
    rows = stack.batch_rows[0]
    activation_sizes = [rows * width for width in stack.parameters.widths[1:]]
    activations = [to_numpy(each)[0, :rows].ravel() for each in stack.network.activations]
    values = np.concatenate(activations, dtype=float)
    mean = _means(values, activation_sizes)
    variance = np.maximum(_means(values**2, activation_sizes) - mean**2, 0)
    gradient_rms, weight_rms = (
        np.sqrt(_means(np.square(_initial_weights(each), dtype=float), weight_sizes))
        for each in (stack.gradients, stack.parameters)
    )
    return np.column_stack([gradient_rms, weight_rms, mean, variance])


def _initial_weights(parameters: Parameters) -> Floats:
    if parameters.members == 1:
        return to_numpy(parameters.all_weights)
    return to_numpy(torch.cat([weight[0].view(-1) for weight in parameters.weights]))


def _means(flat: Floats, sizes: list[int]) -> Floats:
    """Of consecutive stretches. One call serves all layers, which matters when there are 50."""
    return np.asarray(np.add.reduceat(flat, np.cumsum([0, *sizes[:-1]])) / sizes)


def layer_details(stack: Stack, health: list[UnitStates]) -> list[LayerDetails]:
    update_ratios = _update_ratios(stack)
    stack.find_gradients()
    return [
        LayerDetails(
            gradients=distribution(to_numpy(stack.gradients.weights[layer][0])),
            weights=distribution(to_numpy(stack.parameters.weights[layer][0])),
            activations=distribution(to_numpy(stack.network.activations[layer][0])),
            dead_share=hidden and hidden.dead_share,
            saturated_share=hidden and hidden.saturated_share,
            update_ratio=update_ratios[layer],
        )
        for layer, hidden in enumerate([*health, None])
    ]


def _update_ratios(stack: Stack) -> list[float]:
    """Takes the next step, measures it, and takes it back."""
    saved, step = stack.state(), stack.step
    before = [weight[0].double() for weight in stack.parameters.weights]
    stack.train(1)
    pairs = zip(before, stack.parameters.weights, strict=True)
    ratios = [float((new[0] - old).norm() / old.norm()) for old, new in pairs]
    stack.restore(saved, step)
    return ratios
