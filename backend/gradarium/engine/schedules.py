"""Learning-rate schedules: the factor on the rate after `step` steps of one of `length`."""

import math
from collections.abc import Callable

from gradarium.spec.experiment import ScheduleName

FLOOR = 0.01  # Not 0, so that a change made after the schedule has run out still shows.


def _from_floor(height: float) -> float:
    return FLOOR + (1 - FLOOR) * height


SCHEDULES: dict[ScheduleName, Callable[[int, int], float]] = {
    "constant": lambda step, length: 1.0,
    "cosine": lambda step, length: _from_floor((1 + math.cos(math.pi * min(1, step / length))) / 2),
    "linear": lambda step, length: _from_floor(1 - min(1, step / length)),
    "step": lambda step, length: 0.5 ** (step // length),
    "warmup": lambda step, length: _from_floor(min(1, step / length)),
}
