"""The state of a network's layers, from their named tensors. They may be any network's."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from gradarium.data.arrays import Flags, Floats
from gradarium.engine.activations import ActivationFunction
from gradarium.measure.histograms import distribution, magnitude_histogram
from gradarium.measure.norms import NormTensors, norm_details
from gradarium.spec.frame import Layer, LayerDetails

_OUTER_SHARE_OF_RANGE = 0.05


@dataclass(frozen=True)
class LayerTensors:
    """Of one layer with weights, at one step. The arrays may have any shape."""

    name: str
    weights: Floats
    gradients: Floats  # Of the data's loss, for the weights.
    activations: Floats  # What the layer passes on.


@dataclass(frozen=True)
class UnitStates:
    """Of one hidden layer, on training rows with dropout off. None where it cannot happen."""

    dead: Flags | None  # [unit]
    saturated_share: float | None
    symmetric: bool

    @property
    def dead_share(self) -> float | None:
        return None if self.dead is None else float(self.dead.mean())


def unit_states(weight: Floats, h: Floats, activation: ActivationFunction) -> UnitStates:
    """`weight` is [in, unit] and `h` is [row, unit]. A convolution's units are its channels, and
    its rows are all the pixels."""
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


def gradient_histograms(layers: Sequence[LayerTensors]) -> list[Layer]:
    return [Layer(name=each.name, gradients=magnitude_histogram(each.gradients)) for each in layers]


@np.errstate(all="ignore")
def layer_summaries(layers: Sequence[LayerTensors]) -> Floats:
    """[layer, 4]: gradient RMS, weight RMS, and the activations' mean and variance."""
    activations = _EndToEnd([layer.activations for layer in layers])
    mean = activations.means()
    variance = np.maximum(activations.mean_squares() - mean**2, 0)
    gradient_rms = _EndToEnd([layer.gradients for layer in layers]).rms()
    weight_rms = _EndToEnd([layer.weights for layer in layers]).rms()
    return np.column_stack([gradient_rms, weight_rms, mean, variance])


@np.errstate(all="ignore")
def update_ratios(weights: Sequence[Floats], changes: Sequence[Floats]) -> Floats:
    """[layer]: ‖a step's change to the weights‖ / ‖the weights‖, or NaN if they are all 0."""
    sizes = _EndToEnd(weights).rms()
    return np.where(sizes > 0, _EndToEnd(changes).rms() / sizes, np.nan)


class _EndToEnd:
    """An array for each layer, joined, so that one call turns them all into float64. In float32
    the square of an exploding gradient would overflow, and that of a vanishing one would be 0."""

    def __init__(self, arrays: Sequence[Floats]) -> None:
        self._values = np.concatenate([each.ravel("K") for each in arrays], dtype=float)
        self._sizes = [each.size for each in arrays]
        self._bounds = list(accumulate(self._sizes, initial=0))

    def means(self) -> Floats:
        return np.asarray(np.add.reduceat(self._values, self._bounds[:-1]) / self._sizes)

    def mean_squares(self) -> Floats:
        parts = (self._values[start:end] for start, end in pairwise(self._bounds))
        return np.divide([part.dot(part) for part in parts], self._sizes)

    def rms(self) -> Floats:
        return np.sqrt(self.mean_squares())


def layer_details(
    layer: LayerTensors, units: UnitStates | None, update_ratio: float, norm: NormTensors | None
) -> LayerDetails:
    """The output layer has no `units`."""
    return LayerDetails(
        gradients=distribution(layer.gradients),
        weights=distribution(layer.weights),
        activations=distribution(layer.activations),
        dead_share=units and units.dead_share,
        saturated_share=units and units.saturated_share,
        update_ratio=update_ratio,
        norm=norm and norm_details(norm),
    )
