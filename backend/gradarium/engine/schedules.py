"""Learning-rate schedules: the factor on the rate after `step` steps of one of `length`."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from gradarium.spec.training import ScheduleName, Training

FLOOR = 0.01  # Not 0, so that a change made after the schedule has run out still shows.


@dataclass(frozen=True, slots=True)
class Schedule:
    factor: Callable[[int, int], float]
    in_python: str
    """The same, as an exported script writes it."""


def _from_floor(height: float) -> float:
    return FLOOR + (1 - FLOOR) * height


def _cosine(step: int, length: int) -> float:
    return _from_floor((1 + math.cos(math.pi * min(1, step / length))) / 2)


SCHEDULES: dict[ScheduleName, Schedule] = {
    "constant": Schedule(lambda step, length: 1.0, "1"),
    "cosine": Schedule(
        _cosine, "{floor} + {rest} * (1 + math.cos(math.pi * min(1, {step} / {length}))) / 2"
    ),
    "linear": Schedule(
        lambda step, length: _from_floor(1 - min(1, step / length)),
        "1 - {rest} * min(1, {step} / {length})",
    ),
    "step": Schedule(lambda step, length: 0.5 ** (step // length), "0.5 ** ({step} // {length})"),
    "warmup": Schedule(
        lambda step, length: _from_floor(min(1, step / length)),
        "{floor} + {rest} * min(1, {step} / {length})",
    ),
}


def rate_factor(settings: Training) -> Callable[[int], float]:
    """Of the step that follows so many earlier ones. The schedule starts when any warm-up ends."""
    rise, schedule = SCHEDULES["warmup"].factor, SCHEDULES[settings.schedule].factor
    warmup, length = settings.steps_before_schedule, settings.schedule_steps
    return lambda step: rise(step, warmup) if step < warmup else schedule(step - warmup, length)


def rate_factor_in_python(settings: Training) -> str:
    """An expression in `step`."""

    def written(name: ScheduleName, step: str, length: int) -> str:
        numbers = {"floor": FLOOR, "rest": 1 - FLOOR, "step": step, "length": length}
        return SCHEDULES[name].in_python.format(**numbers)

    warmup = settings.steps_before_schedule
    if not warmup:
        return written(settings.schedule, "step", settings.schedule_steps)
    after = written(settings.schedule, f"(step - {warmup})", settings.schedule_steps)
    return f"{written('warmup', 'step', warmup)} if step < {warmup} else {after}"
