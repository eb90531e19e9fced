"""What batch norm and layer norm share: output = x̂ γ + β, where x̂ is x standardised."""

import torch

from gradarium.engine.buffer import Buffer
from gradarium.engine.layers.base import Layer, Setup
from gradarium.engine.products import product
from gradarium.spec import layers as specs


class Norm(Layer):
    """An image has one γ and one β for each channel, so here its pixels count as rows."""

    def __init__(self, spec: specs.Norm, x: Buffer, setup: Setup) -> None:
        super().__init__(spec, x, setup)
        self.scale = setup.parameter(f"{spec.name}.weight")  # γ: [member, 1, unit]
        self.shift = setup.parameter(f"{spec.name}.bias")  # β: [member, 1, unit]
        # With no backward pass to come, nothing needs x or x̂ again, and they are written over.
        self.standardised = x.zeros(spec.output_shape) if setup.has_backward else x  # x̂
        self.output = x.zeros(spec.output_shape) if setup.has_backward else x
        self.scratch = x.zeros(spec.output_shape)
        self.ones = x.by_unit.column_of_ones().T
        self.epsilon = x.data.new_tensor(specs.NORM_EPSILON)

    def scale_and_shift(self) -> None:
        x_hat, output = self.standardised.by_unit, self.output.by_unit
        torch.addcmul(self.shift.data, x_hat.data, self.scale.data, out=output.data)

    def find_parameter_gradients(self) -> None:
        delta, x_hat = self.output.grad, self.standardised
        product(self.ones, delta.by_unit, out=self.shift.grad)  # ∂loss/∂β = Σ δ over the rows
        torch.mul(delta.data, x_hat.data, out=self.scratch.data)
        product(self.ones, self.scratch.by_unit, out=self.scale.grad)  # ∂loss/∂γ = Σ δ x̂
