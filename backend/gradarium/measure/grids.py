"""Evenly spaced points across a scene, and values on them packed for the page."""

from base64 import b64encode

import numpy as np
import torch
from torch import Tensor

from gradarium.data.arrays import Floats
from gradarium.data.rows import Dataset
from gradarium.spec.pictures import Grid

_TOP_BYTE, _NOT_FINITE = 254, 255


class Canvas:
    """The network's inputs at the cell centres of a grid, for any fineness of grid."""

    def __init__(
        self, bounds: list[tuple[float, float]], dataset: Dataset, device: torch.device
    ) -> None:
        self.bounds, self.dataset, self._device = bounds, dataset, device
        self._inputs: dict[int, Tensor] = {}

    def points(self, side: int) -> Floats:
        """[cell, column]: the bottom row first, and each row from left to right."""
        axes = [low + (high - low) * (np.arange(side) + 0.5) / side for low, high in self.bounds]
        return np.column_stack([axis.ravel() for axis in np.meshgrid(*axes)])

    def inputs(self, side: int) -> Tensor:
        """[1, cell, input]."""
        if side not in self._inputs:
            inputs = self.dataset.preparation.network_inputs(self.points(side))
            self._inputs[side] = torch.from_numpy(inputs)[None].to(self._device)
        return self._inputs[side]


def packed(values: Floats, columns: int, span: tuple[float, float] | None = None) -> Grid:
    """`span` is by default that of the finite values."""
    is_finite = np.isfinite(values)
    if span is None:
        finite = values[is_finite]
        span = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    low, high = span
    levels = ((values.astype(float) - low) * (_TOP_BYTE / (high - low or 1))).round()
    return Grid(
        columns=columns,
        rows=len(values) // columns,
        values=as_bytes(np.where(is_finite, levels.clip(0, _TOP_BYTE), _NOT_FINITE)),
        low=low,
        high=high,
    )


def as_bytes(levels: Floats) -> str:
    return b64encode(levels.astype(np.uint8).tobytes()).decode()
