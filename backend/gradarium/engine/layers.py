"""The forward and backward pass over one batch.

Every buffer is made once, so each operation can be bound to its tensors in advance, and a pass
is just a list of calls.
"""

from functools import partial

import torch
from torch import Tensor

from gradarium.engine.activations import Activation
from gradarium.engine.parameters import Parameters
from gradarium.engine.products import bound_product


class Linear:
    """z = x W + b. Backward, from δ = ∂loss/∂z: ∂loss/∂W = xᵀ δ, ∂loss/∂b = Σ δ over the rows,
    and ∂loss/∂x = δ Wᵀ."""

    def __init__(
        self,
        x: Tensor,
        x_gradient: Tensor | None,  # The data itself needs none.
        index: int,
        parameters: Parameters,
        gradients: Parameters,
    ) -> None:
        weight, bias = parameters.weights[index], parameters.biases[index]
        members, rows, _ = x.shape
        self.z = x.new_zeros(members, rows, weight.shape[2])
        self.z_gradient = torch.zeros_like(self.z)
        ones = x.new_ones(members, 1, rows)  # A product with ones is the quickest sum.

        self.forward = bound_product(x, weight, out=self.z, plus=bias)
        self.backward = [
            bound_product(x.mT, self.z_gradient, out=gradients.weights[index]),
            bound_product(ones, self.z_gradient, out=gradients.biases[index]),
        ]
        if x_gradient is not None:
            self.backward.append(bound_product(self.z_gradient, weight.mT, out=x_gradient))


class Hidden:
    """h = φ(z), then dropout: output = h × mask. Backward, the gradient is multiplied by the
    same mask, then by φ′(z)."""

    def __init__(self, linear: Linear, activation: Activation, mask: Tensor | None) -> None:
        h = torch.zeros_like(linear.z)
        self.output, self.mask = h, mask
        # Arrives as ∂loss/∂output, and is turned in place into the linear layer's ∂loss/∂z.
        self.gradient = linear.z_gradient

        self.forward = [activation.forward(linear.z, h)]
        self.backward = [activation.backward(self.gradient, linear.z, h)]
        if mask is not None:
            self.output = torch.zeros_like(h)
            self.forward.append(partial(torch.mul, h, mask, out=self.output))
            self.backward.insert(0, partial(self.gradient.mul_, mask))


class Network:
    """Layers wired to each other's buffers: fill `x`, and call `forward`."""

    def __init__(
        self,
        x: Tensor,
        parameters: Parameters,
        gradients: Parameters,
        activation: Activation,
        masks: list[Tensor | None],
    ) -> None:
        self.x = x
        linear = Linear(x, None, 0, parameters, gradients)
        self._forward, self._backward = [linear.forward], linear.backward
        self.hiddens: list[Hidden] = []
        for index, mask in enumerate(masks, start=1):
            hidden = Hidden(linear, activation, mask)
            linear = Linear(hidden.output, hidden.gradient, index, parameters, gradients)
            self.hiddens.append(hidden)
            self._forward = [*self._forward, *hidden.forward, linear.forward]
            self._backward = [*linear.backward, *hidden.backward, *self._backward]
        self.output, self.output_gradient = linear.z, linear.z_gradient
        # What each linear layer passes on: after φ and the mask, or the raw outputs.
        self.activations = [hidden.output for hidden in self.hiddens] + [self.output]

    def forward(self) -> None:
        for operation in self._forward:
            operation()

    def backward(self) -> None:
        """The chain rule, from `output_gradient` back to the first layer's weights."""
        for operation in self._backward:
            operation()
