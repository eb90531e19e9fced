"""The network as a diagram: what each neuron responds to, and how it is wired."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.data.rows import Dataset
from gradarium.engine.losses import probabilities
from gradarium.engine.parameters import layer_outputs
from gradarium.engine.stack import Stack
from gradarium.measure.grids import Canvas, packed
from gradarium.measure.layers import UnitStates
from gradarium.measure.pictures import grid_side
from gradarium.measure.scene import short
from gradarium.measure.scores import to_numpy
from gradarium.spec.pictures import Grid, NetworkLayer, Neuron
from gradarium.spec.sources import SOURCES

_MANY_LAYERS = 8


class Diagram:
    """Of a single network at one step. Here layer 0 is the inputs."""

    def __init__(self, stack: Stack, canvas: Canvas, dataset: Dataset, health: list[UnitStates]):
        self._stack, self._canvas, self._dataset, self._health = stack, canvas, dataset, health
        self._widths = stack.parameters.widths
        stack.find_gradients()  # Draws the next step's masks.

    def overview(self) -> list[NetworkLayer]:
        most, side = (8, 20) if len(self._widths) <= _MANY_LAYERS else (4, 12)
        layers, sources = [], list[int]()
        for layer, (width, responses) in enumerate(
            zip(self._widths, self._responses(side), strict=False)
        ):
            is_hidden = 0 < layer < len(self._widths) - 1
            count = min(width, most if is_hidden else 10)
            units = np.linspace(0, width - 1, count).round().astype(int).tolist()
            neurons = [self._neuron(layer, unit, sources, responses, side) for unit in units]
            layers.append(NetworkLayer(width=width, neurons=neurons))
            sources = units
        return layers

    def close_up(self, layer: int, unit: int) -> Neuron:
        side = grid_side(len(self._stack.parameters.flat))
        responses = next(each for n, each in enumerate(self._responses(side)) if n == layer)
        sources = range(self._widths[layer - 1] if layer else 0)
        return self._neuron(layer, unit, sources, responses, side)

    def _responses(self, side: int) -> Iterator[Floats | None]:
        """[cell, unit] for each layer, or None where the data cannot be drawn."""
        if not self._canvas.bounds:
            yield from repeat(None, len(self._widths))
            return
        x = self._canvas.inputs(side)
        outputs = layer_outputs(self._stack.parameters.of_members(0, 1), self._stack.activation, x)
        for layer, values in enumerate(chain([x], outputs)):
            is_class_output = self._dataset.class_names and layer == len(self._widths) - 1
            yield to_numpy((probabilities(values) - 0.5 if is_class_output else values)[0])

    def _neuron(
        self, layer: int, unit: int, sources: Sequence[int], responses: Floats | None, side: int
    ) -> Neuron:
        tile = None if responses is None else packed(responses[:, unit], side)
        if layer == 0:
            return Neuron(unit=unit, tile=tile, bias=None, weights=[], dead=False, dropped=False)
        parameters, linear = self._stack.parameters, layer - 1
        weights = to_numpy(parameters.weights[linear])[0, :, unit]
        is_hidden = linear < len(self._health)
        dead = self._health[linear].dead if is_hidden else None
        mask = self._stack.network.hiddens[linear].mask if is_hidden else None
        return Neuron(
            unit=unit,
            tile=tile or (self._image(weights) if layer == 1 else None),
            bias=float(parameters.biases[linear][0, 0, unit]),
            weights=list(short(weights[sources], 4)),
            dead=dead is not None and bool(dead[unit]),
            dropped=mask is not None and bool(mask[0, 0, unit] == 0),
        )

    def _image(self, weights: Floats) -> Grid | None:
        side = SOURCES[self._dataset.data.source].image_side
        # An image's first row is its top one, and a grid's is its bottom one.
        return None if side is None else packed(weights.reshape(side, side)[::-1].ravel(), side)
