"""A convolution as a matrix product, known as im2col. Each patch of pixels that the kernel covers
is copied out as one row of a matrix, and a linear layer is applied to those rows.

A row serves two neighbouring places at once, because their patches overlap and copying is the
slow part. The linear layer then holds the kernel once for each place, moved along by one pixel.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view

from gradarium.data.arrays import Floats
from gradarium.engine.buffer import Buffer

_VALUES_AT_ONCE = 2**17  # So many stay in a core's cache.


class Patches:
    """Slides a kernel over `images`, with `margins` of zeros before and after them, to give
    `outputs`. It takes one member, and a few of its images, at a time."""

    def __init__(
        self, images: Buffer, outputs: Buffer, side: int, margins: tuple[int, int]
    ) -> None:
        self._images = _channels_last(images)
        _, rows, height, width, channels = self._images.shape
        _, _, units, down, across = outputs.data.shape
        number, (before, after) = self._images.dtype, margins
        places = 2 if across % 2 == 0 else 1
        line_length = (side + places - 1) * channels
        # The last value of each row stays 1, and multiplies the bias.
        matrix_shape = down * across // places, side * line_length + 1
        at_once = min(rows, max(1, _VALUES_AT_ONCE // math.prod(matrix_shape)))
        self._matrix = np.ones((at_once, *matrix_shape), number)

        padded_shape = at_once, before + height + after, before + width + after, channels
        padded = np.zeros(padded_shape, number)
        self._inside = padded[:, before : before + height, before : before + width]
        # Both are [image, top, left, line of the patch, value in that line].
        lines = padded.reshape(*padded_shape[:2], -1)
        windows = sliding_window_view(lines, (side, line_length), axis=(1, 2))
        patches = windows[:, :, :: places * channels]
        copies = self._matrix[..., :-1].reshape(patches.shape)
        # To NumPy a line is one opaque item, which it copies sooner than a few numbers.
        line = np.dtype((np.void, line_length * number.itemsize))
        self._patches, self._copies = patches.view(line), copies.view(line)

        self._weights = _WideKernel(channels, side, units, places, number)
        self._gradients = _WideKernel(channels, side, units, places, number)

    def convolve(self, member: int, kernel: Floats, bias: Floats | float, out: Buffer) -> None:
        """`kernel` is [in, side, side, out]."""
        self._weights.kernels[:], self._weights.biases[:] = kernel, bias
        for matrix, outputs in self._in_parts(member, out):
            matrix.dot(self._weights.matrix, outputs)

    def gradients(self, member: int, delta: Buffer) -> tuple[Floats, Floats]:
        """For the kernel and for the bias. Each is the sum over its copies."""
        wide = self._gradients
        wide.matrix[:] = sum(matrix.T.dot(part) for matrix, part in self._in_parts(member, delta))
        return wide.kernels.sum(axis=0), wide.biases.sum(axis=0)

    def _in_parts(self, member: int, by_output: Buffer) -> Iterator[tuple[Floats, Floats]]:
        """The matrix of a few images, and their part of a buffer that has the outputs' shape."""
        all_images, all_outputs = self._images[member], _channels_last(by_output)[member]
        at_once, (row_length, columns) = len(self._matrix), self._weights.matrix.shape
        for start in range(0, len(all_images), at_once):
            images = all_images[start : start + at_once]
            count = len(images)
            self._inside[:count] = images
            self._copies[:count] = self._patches[:count]
            outputs = all_outputs[start : start + count]
            yield self._matrix[:count].reshape(-1, row_length), outputs.reshape(-1, columns)


class _WideKernel:
    """The linear layer that is applied to the patches, and views of the copies that lie in it."""

    def __init__(
        self, channels: int, side: int, units: int, places: int, number: np.dtype[np.floating]
    ) -> None:
        patch_shape = side, side + places - 1, channels
        self.matrix = np.zeros((math.prod(patch_shape) + 1, places * units), number)
        self.biases = self.matrix[-1].reshape(places, units)
        by_pixel = self.matrix[:-1].reshape(*patch_shape, places, units)
        down, across, by_channel, by_place, by_unit = by_pixel.strides
        # The next place's copy has columns of its own, and lies one pixel further across.
        self.kernels: Floats = as_strided(
            by_pixel,
            shape=(places, channels, side, side, units),
            strides=(by_place + across, by_channel, down, across, by_unit),
        )


def _channels_last(images: Buffer) -> Floats:
    """[member, row, height, width, channel], as they lie in memory."""
    return array_of(images).transpose(0, 1, 3, 4, 2)


def array_of(buffer: Buffer) -> Floats:
    assert buffer.array is not None  # It is on the CPU.
    return buffer.array
