"""Inverted dropout: a mask is 0 with probability p and 1/(1 − p) otherwise, so its mean is 1."""

from collections.abc import Sequence

import torch
from torch import Tensor

from gradarium.data.streams import Purpose
from gradarium.engine.draws import Draws, Members


class Dropout:
    def __init__(self, rates: Sequence[Sequence[float]], widths: list[int], members: Members):
        """`rates` is [member][hidden layer]."""
        by_unit = torch.tensor(rates).repeat_interleave(torch.tensor(widths), dim=1)[:, None]
        # A rate that rounded up to 1 would drop every unit.
        self._rates = by_unit.float().clamp_max(1 - 2**-24).to(members.device)
        self._scales = 1 / (1 - self._rates)
        self._draws = Draws(members, Purpose.DROPOUT, sum(widths))
        self.masks: list[Tensor | None] = [
            mask if any(member[layer] for member in rates) else None
            for layer, mask in enumerate(torch.split(self._draws.values, widths, dim=2))
        ]

    def draw(self, step: int) -> None:
        self._draws.uniform(step).ge_(self._rates).mul_(self._scales)
