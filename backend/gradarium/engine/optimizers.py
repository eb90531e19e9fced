"""Optimisers: how a gradient g moves the parameters w. All work on flat tensors."""

import math
from typing import Protocol

import torch
from torch import Tensor

from gradarium.spec.experiment import OptimizerName


class Optimizer(Protocol):
    memory: list[Tensor]
    """What it carries from one step to the next."""

    def __init__(self, w: Tensor) -> None: ...

    def update(self, w: Tensor, g: Tensor, rate: Tensor, factor: float, step: int) -> None:
        """Move w, at a learning rate of rate × factor. `step` counts from 1."""

    def gain(self, step: int) -> Tensor | float:
        """How far a steady gradient of 1 moves a weight at a learning rate of 1.
        The L1 threshold is scaled by it, so that λ means the same under every optimiser."""


class Sgd:
    def __init__(self, w: Tensor) -> None:
        self.memory: list[Tensor] = []

    def update(self, w: Tensor, g: Tensor, rate: Tensor, factor: float, step: int) -> None:
        w.addcmul_(g, rate, value=-factor)  # w ← w − rate × g

    def gain(self, step: int) -> float:
        return 1.0


class Momentum:
    BETA = 0.9

    def __init__(self, w: Tensor) -> None:
        self.velocity = torch.zeros_like(w)
        self.memory = [self.velocity]

    def update(self, w: Tensor, g: Tensor, rate: Tensor, factor: float, step: int) -> None:
        torch.add(g, self.velocity, alpha=self.BETA, out=self.velocity)  # v ← β v + g
        w.addcmul_(self.velocity, rate, value=-factor)  # w ← w − rate × v

    def gain(self, step: int) -> float:
        return 1 / (1 - self.BETA)


class Adam:
    BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8

    def __init__(self, w: Tensor) -> None:
        self.mean, self.mean_square = torch.zeros_like(w), torch.zeros_like(w)
        self.memory = [self.mean, self.mean_square]
        self._scratch = torch.zeros_like(w)

    def update(self, w: Tensor, g: Tensor, rate: Tensor, factor: float, step: int) -> None:
        self.mean.lerp_(g, 1 - self.BETA_1)  # m ← β₁ m + (1 − β₁) g
        self.mean_square.mul_(self.BETA_2).addcmul_(g, g, value=1 - self.BETA_2)  # v, from g²
        # w ← w − rate × m̂ / (√v̂ + ε). The hats undo the averages' start from 0: m̂ = m/(1 − β₁ᵗ).
        direction = torch.div(self.mean, self._divisor(step), out=self._scratch)
        w.addcmul_(direction, rate, value=-factor / (1 - self.BETA_1**step))

    def gain(self, step: int) -> Tensor:
        return self._divisor(step).reciprocal_()

    def _divisor(self, step: int) -> Tensor:
        root = torch.sqrt(self.mean_square, out=self._scratch)
        return root.div_(math.sqrt(1 - self.BETA_2**step)).add_(self.EPSILON)


OPTIMIZERS: dict[OptimizerName, type[Optimizer]] = {"sgd": Sgd, "momentum": Momentum, "adam": Adam}
