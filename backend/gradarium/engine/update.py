"""From the data's gradient to new weights: clipping, penalties and the optimiser, in order."""

from collections.abc import Sequence

import torch
from torch import Tensor

from gradarium.engine.optimizers import Optimizer
from gradarium.engine.parameters import Parameters
from gradarium.engine.schedules import rate_factor
from gradarium.spec.training import Training

STATISTICS_MOMENTUM = 0.1  # How far a running statistic moves towards each batch's.


class UpdateRule:
    """Each member has its own numbers. A stage that no member uses costs nothing."""

    def __init__(
        self,
        settings: Sequence[Training],
        stopped: Sequence[bool],
        parameters: Parameters,
        gradients: Parameters,
        optimizer: Optimizer,
    ) -> None:
        self._parameters, self._gradients, self._optimizer = parameters, gradients, optimizer
        self.rate_factor = rate_factor(settings[0])

        def on_weights(values: list[float]) -> Tensor | None:
            return parameters.spread(values)[: len(parameters.all_weights)] if any(values) else None

        # Whatever moves a weight is multiplied by the rate, so a rate of 0 stops a member.
        rates = [0 if halt else s.learning_rate for s, halt in zip(settings, stopped, strict=True)]
        members = list(zip(settings, rates, strict=True))
        learned = len(parameters.flat)
        optimizer.set_rate(parameters.spread(rates)[:learned])
        momenta = parameters.spread([0 if halt else STATISTICS_MOMENTUM for halt in stopped])
        self._statistics_momentum = momenta[learned:] if len(parameters.statistics) else None
        self._decay = on_weights([s.weight_decay * (not s.decoupled_decay) for s in settings])
        self._shrink = on_weights([r * s.weight_decay * s.decoupled_decay for s, r in members])
        self._l1_threshold = on_weights([r * s.l1 for s, r in members])
        limits = [s.clip_norm or torch.inf for s in settings]
        clipping = any(s.clip_norm for s in settings)
        self._longest = parameters.flat.new_tensor(limits)[:, None, None] if clipping else None
        kept = [s.keep_largest or torch.inf for s in settings]
        pruning = any(s.keep_largest for s in settings)
        self._kept = parameters.flat.new_tensor(kept)[:, None] if pruning else None

    def apply(self, step: int) -> None:
        """Take the step that follows `step` earlier ones. Overwrites the gradients."""
        w, g = self._parameters.all_weights, self._gradients.all_weights
        factor = self.rate_factor(step)
        if self._longest is not None:
            self._clip(self._longest)
        if self._decay is not None:
            g.addcmul_(w, self._decay)  # The gradient of (λ/2)‖w‖² is λw.
        if self._shrink is not None:
            w.addcmul_(w, self._shrink, value=-factor)  # Decoupled: w ← (1 − rate × λ) w
        self._optimizer.update(self._parameters.flat, self._gradients.flat, factor, step + 1)
        if self._l1_threshold is not None:
            # Move each weight towards 0 by the threshold, but not past it: zeros are exact.
            gain = self._optimizer.gain(step + 1)
            gain = gain[: len(w)] if isinstance(gain, Tensor) else gain
            threshold = self._l1_threshold * gain * factor
            w.sub_(w.clamp(-threshold, threshold))
        if self._kept is not None:
            self._keep_largest(self._kept)
        if self._statistics_momentum is not None:
            of_the_batch = self._gradients.statistics
            self._parameters.statistics.lerp_(of_the_batch, self._statistics_momentum)

    def _keep_largest(self, count: Tensor) -> None:
        """The nearest point with at most `count` weights that are not 0: an L0 constraint."""
        layers = [weight.flatten(1) for weight in self._parameters.weights]
        order = torch.cat(layers, dim=1).abs().argsort(dim=1, descending=True, stable=True)
        is_kept = torch.arange(order.shape[1], device=order.device) < count
        masks = torch.empty_like(is_kept).scatter_(1, order, is_kept)
        sizes = [layer.shape[1] for layer in layers]
        for layer, mask in zip(layers, torch.split(masks, sizes, dim=1), strict=True):
            layer.mul_(mask)

    def _clip(self, longest: Tensor) -> None:
        parts = self._gradients.learned
        # In float32 the norm of an exploding gradient would itself overflow.
        by_member = torch.cat([part.flatten(1) for part in parts], dim=1)
        norm = torch.linalg.vector_norm(by_member, dim=1, dtype=torch.float64)[:, None, None]
        scale = (longest / (norm + 1e-6)).clamp_max_(1).float()
        for part in parts:
            part.mul_(scale)
