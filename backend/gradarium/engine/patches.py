"""A convolution as a matrix product. Each square of pixels that the kernel covers is copied out as
one row of a matrix, and a linear layer is applied to those rows.

Only for a small kernel on grey images is that quicker than PyTorch's convolution.
"""

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.engine.buffer import Buffer
from gradarium.spec import layers as specs

_LARGEST_KERNEL = 3


def suits_patches(spec: specs.Convolution, x: Buffer) -> bool:
    is_small = spec.input_shape[0] == 1 and spec.kernel <= _LARGEST_KERNEL
    return is_small and x.by_numpy and x.array is not None


class Patches:
    """Takes one member at a time, so that its matrix stays in the processor's cache."""

    def __init__(self, spec: specs.Convolution, x: Buffer) -> None:
        _, height, width = spec.input_shape
        before, after = spec.margins
        padded = x.data.new_zeros(x.rows, before + height + after, before + width + after)
        self._x = x
        self._inside = padded[:, before : before + height, before : before + width]
        # A view as [kernel row, kernel column, row, height, width].
        squares = padded.unfold(1, spec.kernel, 1).unfold(2, spec.kernel, 1)
        self._squares = squares.permute(3, 4, 0, 1, 2)
        self._copied = padded.new_zeros(self._squares.shape)
        self._matrix: Floats = self._copied.view(spec.kernel**2, -1).numpy().T

    def _of_member(self, member: int) -> Floats:
        """[row × pixel, kernel²]"""
        self._inside.copy_(self._x.each[member][:, 0])
        self._copied.copy_(self._squares)
        return self._matrix

    def convolve(self, member: int, weight: Buffer, bias: Buffer, out: Buffer) -> None:
        by_pixel = _array_of(out.by_unit)[member]
        self._of_member(member).dot(_array_of(weight)[member], by_pixel)
        # A whole image at a time, since adding to one pixel's few channels at a time is slow.
        by_image = by_pixel.reshape(out.rows, -1)
        by_image += np.tile(_array_of(bias)[member, 0], len(by_pixel) // out.rows)

    def kernel_gradient(self, member: int, delta: Buffer, out: Buffer) -> None:
        self._of_member(member).T.dot(_array_of(delta.by_unit)[member], _array_of(out)[member])


def _array_of(buffer: Buffer) -> Floats:
    assert buffer.array is not None  # It is on the CPU.
    return buffer.array
