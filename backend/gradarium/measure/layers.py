"""The state of each layer of a stack's first member."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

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
    rows = stack.batch_rows[0]
    activation_sizes = [rows * width for width in stack.parameters.widths[1:]]
    activations = [to_numpy(each)[0, :rows].ravel() for each in stack.network.activations]
    values = np.concatenate(activations, dtype=float)
    mean = _means(values, activation_sizes)
    variance = np.maximum(_means(values**2, activation_sizes) - mean**2, 0)
    gradient_rms, weight_rms = (
        _rms_by_layer(_first_members_weights(each), stack)
        for each in (stack.gradients, stack.parameters)
    )
    return np.column_stack([gradient_rms, weight_rms, mean, variance])


@np.errstate(all="ignore")
def update_ratios(stack: Stack) -> Floats:
    """[layer]: ‖the next step's change to the weights‖ / ‖the weights‖, or NaN if they are all 0.
    It takes that step and takes it back. The gradients are put back too, so that the real step
    need not find them again."""
    stack.find_gradients()
    overwritten = [stack.parameters.flat, stack.gradients.flat, *stack.optimizer.memory]
    saved = [tensor.clone() for tensor in overwritten]
    before = _first_members_weights(stack.parameters).astype(float)
    stack.update_rule.apply(stack.step)
    change = _first_members_weights(stack.parameters) - before
    for tensor, values in zip(overwritten, saved, strict=True):
        tensor.copy_(values)
    sizes = _rms_by_layer(before, stack)
    return np.where(sizes > 0, _rms_by_layer(change, stack) / sizes, np.nan)


def _rms_by_layer(weights: Floats, stack: Stack) -> Floats:
    sizes = [n_in * n_out for n_in, n_out in pairwise(stack.parameters.widths)]
    return np.sqrt(_means(np.square(weights, dtype=float), sizes))


def _first_members_weights(parameters: Parameters) -> Floats:
    if parameters.members == 1:
        return to_numpy(parameters.all_weights)
    return to_numpy(torch.cat([weight[0].view(-1) for weight in parameters.weights]))


def _means(flat: Floats, sizes: list[int]) -> Floats:
    """Of consecutive stretches. One call serves all layers, which matters when there are 50."""
    return np.asarray(np.add.reduceat(flat, list(accumulate(sizes[:-1], initial=0))) / sizes)


def layer_details(stack: Stack, health: list[UnitStates]) -> list[LayerDetails]:
    stack.find_gradients()
    ratios = update_ratios(stack).tolist()
    return [
        LayerDetails(
            gradients=distribution(to_numpy(stack.gradients.weights[layer][0])),
            weights=distribution(to_numpy(stack.parameters.weights[layer][0])),
            activations=distribution(to_numpy(stack.network.activations[layer][0])),
            dead_share=hidden and hidden.dead_share,
            saturated_share=hidden and hidden.saturated_share,
            update_ratio=ratios[layer],
        )
        for layer, hidden in enumerate([*health, None])
    ]
