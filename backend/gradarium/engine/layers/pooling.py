"""Pooling: each square of 2 × 2 pixels becomes its largest value, or its mean."""

import torch
from torch import Tensor

from gradarium.engine.buffer import Buffer
from gradarium.engine.layers.base import Layer, Setup, Spelling
from gradarium.engine.squares import OneSquare, as_one_pixel, suits_one_square
from gradarium.spec import layers as specs

aten = torch.ops.aten
_SQUARES = {"kernel_size": [2, 2], "stride": [2, 2], "padding": [0, 0], "ceil_mode": False}


def _images(buffer: Buffer) -> Tensor:
    """With no weights of their own, all members' images are pooled in one call."""
    return buffer.data.flatten(0, 1)


class _Largest:
    """Max pooling that remembers which pixel of each square won, as the backward pass needs."""

    def __init__(self, x: Buffer, output: Buffer) -> None:
        self.winners = torch.zeros_like(_images(output), dtype=torch.int64)
        self.squares = None
        if suits_one_square(_images(x)):
            self.squares = OneSquare(_images(x)), OneSquare(_images(x.grad))
            self.winners = as_one_pixel(self.winners)

    def find(self, x: Tensor, output: Tensor) -> None:
        if self.squares:
            values, _ = self.squares
            values.read_images()
            x, output = values.data, as_one_pixel(output)
        aten.max_pool2d_with_indices.out(x, **_SQUARES, out=output, indices=self.winners)

    def hand_back(self, delta: Tensor, x: Tensor, gradient: Tensor) -> None:
        """The pixel that won gets all of the gradient, and the others none."""
        if self.squares:
            values, gradients = self.squares
            delta, x, gradient = as_one_pixel(delta), values.data, gradients.data
        aten.max_pool2d_with_indices_backward.grad_input(
            delta, x, **_SQUARES, dilation=[1, 1], indices=self.winners, grad_input=gradient
        )
        if self.squares:
            gradients.write_images()


class Pooling(Layer, spec=specs.Pooling):
    def __init__(self, spec: specs.Pooling, x: Buffer, setup: Setup) -> None:
        super().__init__(spec, x, setup)
        self.output = x.zeros(spec.output_shape)
        self.takes_largest = spec.function == "max"
        self.largest = (
            _Largest(x, self.output) if self.takes_largest and setup.has_backward else None
        )

    def forward(self) -> None:
        x, output = _images(self.x), _images(self.output)
        if not self.takes_largest:
            aten.avg_pool2d.out(x, **_SQUARES, out=output)
        elif self.largest:
            self.largest.find(x, output)
        else:  # The same values, up to ten times sooner.
            of_two_rows = torch.maximum(x[:, :, :-1:2], x[:, :, 1::2])
            torch.maximum(of_two_rows[..., :-1:2], of_two_rows[..., 1::2], out=output)

    def backward(self) -> None:
        x, delta, gradient = _images(self.x), _images(self.output.grad), _images(self.x.grad)
        if self.largest:
            self.largest.hand_back(delta, x, gradient)
        else:  # Each of the four gets a quarter.
            aten.avg_pool2d_backward.grad_input(
                delta,
                x,
                **_SQUARES,
                count_include_pad=True,
                divisor_override=None,
                grad_input=gradient,
            )

    @staticmethod
    def in_pytorch(spec: specs.Pooling) -> Spelling:
        return Spelling("nn.MaxPool2d(2)" if spec.function == "max" else "nn.AvgPool2d(2)")
