"""A tensor that is made once and written at every step, with its gradient beside it."""

from functools import cached_property

import torch
from torch import Tensor

from gradarium.spec.layers import Shape

# Up to this size, much of an operation's time goes on the call, and NumPy's calls are cheaper.
_SMALL_VALUES = 16_384


class Buffer:
    """`data` is [member, row, unit], or for images [member, row, channel, height, width].
    A weight's is [member, in, out].

    Making a view of a tensor takes as long as a small product, so each view is made once.
    """

    def __init__(
        self,
        data: Tensor,
        grad: Tensor | None = None,
        requires_grad: bool = True,
        by_numpy: bool = True,  # Whether NumPy may multiply it, and the buffers made from it.
    ) -> None:
        self.data, self.requires_grad, self.by_numpy = data, requires_grad, by_numpy
        self.members, self.rows, self.columns = data.shape[:3]
        self.matrix = data[0]
        """The first member's part."""
        self.array = data.numpy() if data.is_cpu else None
        """The same memory for NumPy, unless it is on a GPU."""
        is_for_numpy = by_numpy and self.members == 1
        self.numpy_matrix = self.array[0] if self.array is not None and is_for_numpy else None
        """`matrix` for NumPy, if there is no other member."""
        self.small = self.numpy_matrix if data.numel() <= _SMALL_VALUES else None
        """The same, if it is small too."""
        if grad is not None:
            self.grad = self._of(grad)

    def _of(self, data: Tensor) -> "Buffer":
        return Buffer(data, by_numpy=self.by_numpy)

    def __repr__(self) -> str:
        return f"Buffer({self.data})"

    def zeros(self, shape: Shape) -> "Buffer":
        """Another buffer for the same members and rows. `shape` is that of one row."""
        # In memory a pixel's channels lie side by side, where convolution and pooling are quickest.
        units, *pixels = shape
        return self._of(self.data.new_zeros(self.members, self.rows, *pixels, units).movedim(-1, 2))

    @cached_property
    def grad(self) -> "Buffer":
        """∂loss/∂data. Scoring never asks for it, and so never makes it."""
        return self.zeros(self.data.shape[2:])

    @cached_property
    def T(self) -> "Buffer":
        # A column is a row already. With a row's strides, products take their quick path.
        is_column = self.columns == 1 and self.data.is_contiguous()
        return self._of(self.data.view(self.members, 1, -1) if is_column else self.data.mT)

    @cached_property
    def by_unit(self) -> "Buffer":
        """[member, row × pixel, channel]: an image's channels as units, and its pixels as rows."""
        return self._of(self.data.movedim(2, -1).view(self.members, -1, self.columns))

    @cached_property
    def each(self) -> tuple[Tensor, ...]:
        """Each member's part."""
        return torch.unbind(self.data)

    def column_of_ones(self) -> "Buffer":
        """[member, row, 1]. The quickest sum over the rows is a product with it."""
        return self._of(self.data.new_ones(self.members, self.rows, 1))
