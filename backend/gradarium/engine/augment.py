"""Augmentation: each batch sees its rows changed a little, and never in the same way twice."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from gradarium.data.prepare import Scale
from gradarium.data.rows import Dataset
from gradarium.data.streams import Purpose
from gradarium.engine.draws import Draws, Members
from gradarium.spec.data import ImageShape
from gradarium.spec.training import Training


def pixel_scale(dataset: Dataset) -> Scale:
    """What a shift undoes before it moves an image, and does again after. Each pixel has its own
    mean and spread, so z-scores that moved with the image would no longer show the same ink."""
    return Scale() if dataset.data.shift_z_scores else dataset.preparation.input_scale


class Augmentation:
    """Reads `source`, and writes the changed rows into `x`. Both are [member, row, input]."""

    def __init__(
        self,
        source: Tensor,
        settings: Sequence[Training],
        members: Members,
        scales: Sequence[Scale],
        image_shape: ImageShape | None,
    ) -> None:
        self._source, self.x = source, torch.zeros_like(source)
        inputs = source.shape[2]
        self._jitter = source.new_tensor([each.jitter for each in settings])[:, None, None]
        self._reach = source.new_tensor([each.image_shift for each in settings])[:, None, None]
        any_jitter, any_shift = (
            any(getattr(s, n) for s in settings) for n in ("jitter", "image_shift")
        )
        self._noise = Draws(members, Purpose.JITTER, inputs) if any_jitter else None
        self._moves = Draws(members, Purpose.IMAGE_SHIFT, 2) if any_shift else None
        self._image_shape = image_shape
        self._mean, self._spread = torch.empty(2, len(scales), 1, inputs, device=source.device)
        for member, scale in enumerate(scales):
            self._mean[member] = source.new_tensor(scale.mean)
            self._spread[member] = source.new_tensor(scale.spread)

    def draw(self, step: int) -> None:
        self.x.copy_(self._source if self._moves is None else self._shifted(self._moves, step))
        if self._noise is not None:
            # √2 erf⁻¹(2u − 1) is standard normal. Half a float32 step keeps u away from 0.
            normal = self._noise.uniform(step).mul_(2).sub_(1 - 2**-24).erfinv_()
            self.x.addcmul_(normal, self._jitter, value=math.sqrt(2))

    def _shifted(self, moves: Draws, step: int) -> Tensor:
        assert self._image_shape is not None
        channels, height, width = self._image_shape
        down_and_across = (moves.uniform(step) * (2 * self._reach + 1)).floor() - self._reach
        # For each pixel, the row and the column that it comes from. Beyond the edge is blank.
        down, across = down_and_across.long()[..., None, None].unbind(2)
        rows = torch.arange(height, device=down.device)[:, None] - down
        columns = torch.arange(width, device=down.device) - across
        inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        origins = (rows * width + columns) * inside
        # Each [member, row, channel, pixel], and the same for every channel.
        origins, inside = (
            each.flatten(2)[:, :, None].expand(-1, -1, channels, -1) for each in (origins, inside)
        )
        pixels = torch.addcmul(self._mean, self._source, self._spread).view(origins.shape)
        moved = (pixels.gather(3, origins) * inside).flatten(2)
        return moved.sub_(self._mean).div_(self._spread)
