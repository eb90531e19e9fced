"""Activation functions h = φ(z), each beside its derivative."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor

from gradarium.spec.experiment import ActivationName

Operation = Callable[[], object]
"""A computation that is already bound to the tensors it reads and writes."""

aten = torch.ops.aten
LEAK = 0.01


@dataclass(frozen=True, slots=True)
class Activation:
    forward: Callable[[Tensor, Tensor], Operation]
    """From (z, h): the operation that writes φ(z) into h."""
    backward: Callable[[Tensor, Tensor, Tensor], Operation]
    """From (g, z, h): the operation that turns g = ∂loss/∂h into ∂loss/∂z = g φ′(z), in place."""
    module: str
    """How an exported script writes it."""
    bounds: tuple[float, float] | None = None
    """The range of a function that saturates."""
    switches_off: bool = False
    """Whether a unit can give exactly 0, with no gradient, and so die."""


def _times_slope(derivative: torch._ops.OpOverloadPacket, g: Tensor, *at: object) -> Operation:
    """g ← g φ′, by one of ATen's fused derivatives."""
    return partial(derivative.grad_input.op, g, *at, grad_input=g)


def _tanh(z: Tensor, h: Tensor) -> Operation:
    if z.is_cpu:  # NumPy's kernel, on the same memory, is up to ten times faster than torch's.
        return partial(np.tanh, z.numpy(), h.numpy())
    return partial(torch.tanh, z, out=h)


def _scaled_sigmoid(z: Tensor, h: Tensor) -> Operation:
    # 4σ(z) − 2 = 2 tanh(z/2). Written the first way, it would round to 0 for small z.
    tanh_in_place = _tanh(h, h)
    return lambda: (torch.mul(z, 0.5, out=h), tanh_in_place(), h.mul_(2))


ACTIVATIONS: dict[ActivationName, Activation] = {
    "identity": Activation(
        module="nn.Identity()",
        forward=lambda z, h: partial(h.copy_, z),
        backward=lambda g, z, h: lambda: None,  # φ′ = 1
    ),
    "relu": Activation(
        module="nn.ReLU()",
        forward=lambda z, h: partial(torch.clamp_min, z, 0, out=h),
        backward=lambda g, z, h: _times_slope(aten.threshold_backward, g, z, 0),  # 1 if z > 0, or 0
        switches_off=True,
    ),
    "leaky_relu": Activation(
        module="nn.LeakyReLU()",
        forward=lambda z, h: partial(aten.leaky_relu.out, z, LEAK, out=h),
        backward=lambda g, z, h: _times_slope(aten.leaky_relu_backward, g, z, LEAK, False),
    ),
    "tanh": Activation(
        module="nn.Tanh()",
        forward=_tanh,
        backward=lambda g, z, h: _times_slope(aten.tanh_backward, g, h),  # 1 − h²
        bounds=(-1, 1),
    ),
    "sigmoid": Activation(
        module="nn.Sigmoid()",
        forward=lambda z, h: partial(torch.sigmoid, z, out=h),
        backward=lambda g, z, h: _times_slope(aten.sigmoid_backward, g, h),  # h (1 − h)
        bounds=(0, 1),
    ),
    "scaled_sigmoid": Activation(
        module="ScaledSigmoid()",
        forward=_scaled_sigmoid,
        backward=lambda g, z, h: lambda: g.addcmul_(g * h, h, value=-0.25),  # 1 − h²/4
        bounds=(-2, 2),
    ),
    "gelu": Activation(
        module="nn.GELU()",
        forward=lambda z, h: partial(aten.gelu.out, z, out=h),
        backward=lambda g, z, h: _times_slope(aten.gelu_backward, g, z),  # Φ(z) + z Φ′(z)
    ),
}
