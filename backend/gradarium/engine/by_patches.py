"""A convolution layer's two passes as matrix products, where that is quicker than PyTorch's own."""

from functools import cached_property

from gradarium.data.arrays import Floats
from gradarium.engine.buffer import Buffer
from gradarium.engine.patches import Patches, array_of
from gradarium.spec import layers as specs

_SMALL_IMAGE_WORK = 50_000  # Multiply-adds.
_LARGEST_GREY_KERNEL = 3


def suits_patches(spec: specs.Convolution, x: Buffer) -> bool:
    """PyTorch's convolution is slow to start, and slow with a single channel. Otherwise it wins."""
    is_grey = spec.input_shape[0] == 1 and spec.kernel <= _LARGEST_GREY_KERNEL
    is_quicker = spec.multiply_adds <= _SMALL_IMAGE_WORK or is_grey
    return is_quicker and x.by_numpy and x.array is not None


class ByPatches:
    def __init__(
        self, spec: specs.Convolution, x: Buffer, weight: Buffer, bias: Buffer, output: Buffer
    ) -> None:
        self._spec, self._x, self._weight, self._bias, self._output = spec, x, weight, bias, output
        self._of_images = Patches(x, output, spec.kernel, spec.margins)

    @cached_property
    def _of_deltas(self) -> Patches:
        side, (before, after) = self._spec.kernel, self._spec.margins
        margins = side - 1 - before, side - 1 - after
        return Patches(self._output.grad, self._x.grad, side, margins)

    def _kernel(self, weight: Buffer, member: int) -> Floats:
        """A view as [in, side, side, out]."""
        side = self._spec.kernel
        matrix: Floats = array_of(weight)[member]
        return matrix.reshape(-1, side, side, weight.columns)

    def forward(self) -> None:
        for member, bias in enumerate(array_of(self._bias)):
            kernel = self._kernel(self._weight, member)
            self._of_images.convolve(member, kernel, bias, out=self._output)

    def backward(self) -> None:
        for member in range(self._x.members):
            self._backward_for(member)

    def _backward_for(self, member: int) -> None:
        weight, bias = self._weight, self._bias
        by_kernel, by_bias = self._of_images.gradients(member, self._output.grad)
        if weight.requires_grad:
            self._kernel(weight.grad, member)[:] = by_kernel
        if bias.requires_grad:
            array_of(bias.grad)[member] = by_bias
        if self._x.requires_grad:
            # A pixel gets its gradient from each output that read it. That is a convolution too,
            # by the kernel turned through half a circle, with its inputs and outputs exchanged.
            turned = self._kernel(weight, member)[:, ::-1, ::-1].swapaxes(0, 3)
            self._of_deltas.convolve(member, turned, 0.0, out=self._x.grad)
