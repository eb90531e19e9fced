"""Optimisers: how a gradient g moves the parameters w. All work on flat tensors."""

import math

import torch
from torch import Tensor

from gradarium.spec.training import OptimizerName, Training


class Optimizer:
    memory: list[Tensor]
    """What it carries from one step to the next."""

    def __init__(self, w: Tensor, settings: Training) -> None:
        self.memory = []

    def set_rate(self, rate: Tensor) -> None:
        """The learning rate of each parameter, since each member has its own."""
        self.rate = rate

    def update(self, w: Tensor, g: Tensor, factor: float, step: int) -> None:
        """Move w, at a learning rate of rate × factor. `step` counts from 1."""
        raise NotImplementedError

    def gain(self, step: int) -> Tensor | float:
        """How far a steady gradient of 1 moves a weight at a learning rate of 1.
        The L1 threshold is scaled by it, so that λ means the same under every optimiser."""
        raise NotImplementedError

    @staticmethod
    def in_pytorch(settings: Training) -> tuple[str, str]:
        """Its class in `torch.optim`, made for `groups`. And 1 / `gain`, from a weight's `state`
        after the step that follows `step` earlier ones."""
        raise NotImplementedError


class Sgd(Optimizer):
    def update(self, w: Tensor, g: Tensor, factor: float, step: int) -> None:
        w.addcmul_(g, self.rate, value=-factor)  # w ← w − rate × g

    def gain(self, step: int) -> float:
        return 1.0

    @staticmethod
    def in_pytorch(settings: Training) -> tuple[str, str]:
        return "SGD(groups)", ""


class Momentum(Optimizer):
    def __init__(self, w: Tensor, settings: Training) -> None:
        self.beta = settings.momentum
        self.velocity = torch.zeros_like(w)
        self.memory = [self.velocity]

    def update(self, w: Tensor, g: Tensor, factor: float, step: int) -> None:
        torch.add(g, self.velocity, alpha=self.beta, out=self.velocity)  # v ← β v + g
        w.addcmul_(self.velocity, self.rate, value=-factor)  # w ← w − rate × v

    def gain(self, step: int) -> float:
        return 1 / (1 - self.beta)

    @staticmethod
    def in_pytorch(settings: Training) -> tuple[str, str]:
        return f"SGD(groups, momentum={settings.momentum})", f"1 - {settings.momentum}"


class AdaGrad(Optimizer):
    """Each weight's steps shrink with all the gradient that it has ever had."""

    EPSILON = 1e-10

    def __init__(self, w: Tensor, settings: Training) -> None:
        self.squares = torch.zeros_like(w)
        self.memory = [self.squares]
        self._scratch, self._epsilon = torch.zeros_like(w), w.new_tensor(self.EPSILON)

    def update(self, w: Tensor, g: Tensor, factor: float, step: int) -> None:
        self.remember(g)
        direction = torch.div(g, self._divisor(), out=self._scratch)
        w.addcmul_(direction, self.rate, value=-factor)  # w ← w − rate × g / (√s + ε)

    def remember(self, g: Tensor) -> None:
        self.squares.addcmul_(g, g)  # s ← s + g²

    def gain(self, step: int) -> Tensor:
        return self._divisor().reciprocal_()

    def _divisor(self) -> Tensor:
        return torch.sqrt(self.squares, out=self._scratch).add_(self._epsilon)

    @staticmethod
    def in_pytorch(settings: Training) -> tuple[str, str]:
        return "Adagrad(groups)", f'state["sum"].sqrt() + {AdaGrad.EPSILON}'


class RmsProp(AdaGrad):
    """AdaGrad that forgets, so that its steps do not dwindle to nothing."""

    EPSILON = 1e-8

    def __init__(self, w: Tensor, settings: Training) -> None:
        super().__init__(w, settings)
        self.alpha = settings.square_decay

    def remember(self, g: Tensor) -> None:
        self.squares.mul_(self.alpha).addcmul_(g, g, value=1 - self.alpha)  # s ← α s + (1 − α) g²

    @staticmethod
    def in_pytorch(settings: Training) -> tuple[str, str]:
        divisor = f'state["square_avg"].sqrt() + {RmsProp.EPSILON}'
        return f"RMSprop(groups, alpha={settings.square_decay})", divisor


class Adam(Optimizer):
    """RMSProp with momentum: w ← w − rate × m̂ / (√v̂ + ε).

    The hats undo the averages' start from 0: m̂ = m / (1 − β₁ᵗ), and v̂ = v / (1 − β₂ᵗ).
    """

    EPSILON = 1e-8

    def __init__(self, w: Tensor, settings: Training) -> None:
        self.beta_1, self.beta_2 = settings.momentum, settings.square_decay
        self.mean, self.mean_square = torch.zeros_like(w), torch.zeros_like(w)
        self.memory = [self.mean, self.mean_square]
        self._scratch = torch.zeros_like(w)
        self._in_one_pass = settings.fast_math
        # Plain numbers would be made into tensors at every step, which takes as long as the sums.
        self._beta_2, self._epsilon = w.new_tensor(self.beta_2), w.new_tensor(self.EPSILON)

    def update(self, w: Tensor, g: Tensor, factor: float, step: int) -> None:
        self.mean.lerp_(g, 1 - self.beta_1)  # m ← β₁ m + (1 − β₁) g
        self.mean_square.mul_(self._beta_2).addcmul_(g, g, value=1 - self.beta_2)  # v, from g²
        direction = torch.div(self.mean, self._divisor(step), out=self._scratch)
        w.addcmul_(direction, self.rate, value=-factor / (1 - self.beta_1**step))

    def gain(self, step: int) -> Tensor:
        return self._divisor(step).reciprocal_()

    def _divisor(self, step: int) -> Tensor:
        """√v̂ + ε"""
        root = torch.sqrt(self.mean_square, out=self._scratch)
        correction = math.sqrt(1 - self.beta_2**step)
        if self._in_one_pass:
            return torch.add(self._epsilon, root, alpha=1 / correction, out=root)
        return root.div_(correction).add_(self._epsilon)

    @staticmethod
    def in_pytorch(settings: Training) -> tuple[str, str]:
        betas = settings.momentum, settings.square_decay
        unbiased = f'state["exp_avg_sq"] / (1 - {betas[1]} ** (step + 1))'
        return f"Adam(groups, betas={betas})", f"({unbiased}).sqrt() + {Adam.EPSILON}"


class FusedAdam(Adam):
    """The same sums by the kernel of `torch.optim.Adam(fused=True)`. It passes over the parameters
    once instead of seven times, in a third of the time, but takes only one learning rate."""

    def __init__(self, w: Tensor, settings: Training) -> None:
        super().__init__(w, settings)
        self._step = w.new_zeros(())

    def set_rate(self, rate: Tensor) -> None:
        self._only_rate = float(rate[0])

    def update(self, w: Tensor, g: Tensor, factor: float, step: int) -> None:
        torch._fused_adam_(
            [w],
            [g],
            exp_avgs=[self.mean],
            exp_avg_sqs=[self.mean_square],
            max_exp_avg_sqs=[],
            state_steps=[self._step.fill_(step)],
            lr=self._only_rate * factor,
            beta1=self.beta_1,
            beta2=self.beta_2,
            weight_decay=0.0,
            eps=self.EPSILON,
            amsgrad=False,
            maximize=False,
        )


OPTIMIZERS: dict[OptimizerName, type[Optimizer]] = {
    "sgd": Sgd,
    "momentum": Momentum,
    "adagrad": AdaGrad,
    "rmsprop": RmsProp,
    "adam": Adam,
}
