"""A quicker layout for max pooling. PyTorch's kernel takes eight channels at once, and any that
are left over one by one, four times as slowly. So all the squares of 2 × 2 pixels, of every
channel and image, are handed to it as the channels of a single square."""

import numpy as np
import torch
from torch import Tensor

_CHANNELS_AT_ONCE = 8


def suits_one_square(images: Tensor) -> bool:
    _, channels, height, width = images.shape
    has_channels_left_over = channels > 1 and channels % _CHANNELS_AT_ONCE != 0
    return images.is_cpu and has_channels_left_over and height % 2 == 0 and width % 2 == 0


def as_one_pixel(pooled: Tensor) -> Tensor:
    """A view as [1, value, 1, 1], in the order of `OneSquare`."""
    return pooled.movedim(1, -1).view(1, 1, 1, -1).movedim(-1, 1)


class OneSquare:
    """`data` is [1, value, 2, 2]: a copy of images in which a pixel's channels lie side by side."""

    def __init__(self, images: Tensor) -> None:
        rows, channels, height, width = images.shape
        by_square = images.movedim(1, -1).view(rows, height // 2, 2, width // 2, 2, channels)
        # To NumPy a pixel is one opaque item, which it copies sooner than a few numbers.
        pixel = np.dtype((np.void, channels * images.element_size()))
        # Both are [row in the square, column in the square, row, height / 2, width / 2].
        self._in_images = by_square.numpy().view(pixel)[..., 0].transpose(2, 4, 0, 1, 3)
        self._copy = np.zeros(self._in_images.shape, pixel)
        numbers = torch.from_numpy(self._copy.view(np.uint8)).view(images.dtype)
        self.data = numbers.view(1, 2, 2, -1).movedim(-1, 1)

    def read_images(self) -> None:
        np.copyto(self._copy, self._in_images)

    def write_images(self) -> None:
        np.copyto(self._in_images, self._copy)
