"""Batch norm: each unit is standardised over the rows of the batch.

Scoring has no batch, and uses running averages of the batches' means and variances. `forward`
only reports this batch's. The update moves the averages, so that looking changes nothing.
"""

import torch

from gradarium.engine.buffer import Buffer
from gradarium.engine.layers.base import Setup, Spelling
from gradarium.engine.layers.norm import Norm
from gradarium.engine.products import product
from gradarium.spec import layers as specs


class BatchNorm(Norm, spec=specs.BatchNorm):
    def __init__(self, spec: specs.BatchNorm, x: Buffer, setup: Setup) -> None:
        super().__init__(spec, x, setup)
        # Each is [member, 1, unit].
        self.running_mean = setup.parameter(f"{spec.name}.running_mean")
        self.running_variance = setup.parameter(f"{spec.name}.running_var")
        self.inverse_spread = torch.zeros_like(self.scale.data)  # 1 / √(variance + ε)
        self.has_batch = setup.real_rows is not None
        if setup.real_rows is None:
            return
        # A statistic has no gradient. In its place the update finds the batch's own value.
        self.mean, self.variance = self.running_mean.grad, self.running_variance.grad

        pixels = x.by_unit.rows // x.rows
        counts = pixels * x.data.new_tensor(setup.real_rows)[:, None, None]
        is_real = torch.arange(x.by_unit.rows, device=counts.device)[:, None] < counts
        self.shares = Buffer(is_real / counts)  # [member, row, 1]: 1/n, and for padding 0
        self.is_real = is_real.to(x.data.dtype) if min(setup.real_rows) < x.rows else None
        # As in PyTorch, the running variance averages Σ d² / (n − 1). The batch uses Σ d² / n.
        degrees_of_freedom = (counts - 1).clamp_min(1)
        self.unbiased_shares = Buffer(is_real / degrees_of_freedom)
        self.to_biased = degrees_of_freedom / counts

    def forward(self) -> None:
        if self.has_batch:
            self._by_batch_statistics()
        else:
            self._by_running_statistics()

    def _by_batch_statistics(self) -> None:
        x, x_hat, squares = self.x.by_unit, self.standardised.by_unit, self.scratch.by_unit
        product(self.shares.T, x, out=self.mean)
        torch.sub(x.data, self.mean.data, out=x_hat.data)
        if self.is_real is not None:  # Nothing else keeps a padding row from overflowing.
            x_hat.data.mul_(self.is_real)
        torch.mul(x_hat.data, x_hat.data, out=squares.data)
        product(self.unbiased_shares.T, squares, out=self.variance)
        torch.addcmul(self.epsilon, self.variance.data, self.to_biased, out=self.inverse_spread)
        x_hat.data.mul_(self.inverse_spread.rsqrt_())
        self.scale_and_shift()

    def _by_running_statistics(self) -> None:
        # They are fixed, so γ (x − mean) / √(variance + ε) + β is just slope × x + intercept.
        torch.add(self.epsilon, self.running_variance.data, out=self.inverse_spread).rsqrt_()
        slope = self.scale.data * self.inverse_spread
        intercept = self.shift.data.addcmul(self.running_mean.data, slope, value=-1)
        torch.addcmul(intercept, self.x.by_unit.data, slope, out=self.output.by_unit.data)

    def backward(self) -> None:
        if self.has_batch:
            self._back_through_batch_statistics()
        else:
            self._back_past_running_statistics()

    def _back_through_batch_statistics(self) -> None:
        # Each row also moves the mean and the variance, and through them all the other rows:
        # ∂loss/∂x = γ (δ − (Σ δ + x̂ Σ δ x̂) / n) / √(variance + ε)
        self.find_parameter_gradients()
        delta, x_hat = self.output.grad.by_unit.data, self.standardised.by_unit.data
        gradient = self.x.grad.by_unit.data
        torch.addcmul(self.shift.grad.data, x_hat, self.scale.grad.data, out=gradient)
        torch.addcmul(delta, gradient, self.shares.data, value=-1, out=gradient)
        gradient.mul_(self.scale.data * self.inverse_spread)

    def _back_past_running_statistics(self) -> None:
        # No row moves them, so ∂loss/∂x = γ δ / √(variance + ε). The forward pass skipped x̂.
        deviation = self.x.by_unit.data - self.running_mean.data
        torch.mul(deviation, self.inverse_spread, out=self.standardised.by_unit.data)
        self.find_parameter_gradients()
        slope = self.scale.data * self.inverse_spread
        torch.mul(self.output.grad.by_unit.data, slope, out=self.x.grad.by_unit.data)

    @staticmethod
    def in_pytorch(spec: specs.BatchNorm) -> Spelling:
        is_image = len(spec.input_shape) > 1
        return Spelling(f"nn.BatchNorm{'2d' if is_image else '1d'}({spec.units})")
