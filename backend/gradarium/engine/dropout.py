"""Inverted dropout: a mask is 0 with probability p and 1/(1 − p) otherwise, so its mean is 1."""

from collections.abc import Sequence

import torch
from torch import Tensor

from gradarium.data.streams import Purpose, stream


class Dropout:
    """Each step owns a fixed stretch of each member's stream. So a mask depends on the seed and
    the step alone: not on when dropout came on, nor on the device, nor on the other members."""

    def __init__(
        self,
        rates: Sequence[Sequence[float]],  # [member][hidden layer]
        seeds: Sequence[int],
        rows: Sequence[int],  # Each member's rows in a batch, not counting padding.
        widths: Sequence[int],
        device: torch.device,
    ) -> None:
        by_unit = torch.tensor(rates, dtype=torch.float64).repeat_interleave(
            torch.tensor(widths, dtype=torch.int64), dim=1
        )[:, None]
        # A rate that rounded up to 1 would drop every unit.
        self._rates = by_unit.float().clamp_max(1 - 2**-24).to(device)
        self._scales = 1 / (1 - self._rates)

        # Draws are made on the CPU, and there `.to` gives the very same tensor back.
        self._draws = torch.zeros(len(seeds), max(rows), sum(widths))
        self._all_masks = self._draws.to(device)
        self.masks: list[Tensor | None] = [
            mask if any(member[layer] for member in rates) else None
            for layer, mask in enumerate(torch.split(self._all_masks, list(widths), dim=2))
        ]
        self._streams = [
            (stream(seed, Purpose.DROPOUT), draws[:count])
            for seed, draws, count in zip(seeds, self._draws.numpy(), rows, strict=True)
        ]
        self._next_step = 0

    def draw(self, step: int) -> None:
        for rng, draws in self._streams:
            # A float32 takes half of one of the stream's 64-bit numbers. Advancing also discards
            # a half left over, so that every step starts on a whole one.
            numbers_per_step = (draws.size + 1) // 2
            rng.bit_generator.advance(  # type: ignore[attr-defined]
                (step - self._next_step) * numbers_per_step % 2**128
            )
            rng.random(dtype=draws.dtype, out=draws)
        self._next_step = step + 1
        self._all_masks.copy_(self._draws).ge_(self._rates).mul_(self._scales)
