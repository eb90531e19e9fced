"""From the data's own columns to the network's inputs. Fitted on training rows alone."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.spec.sources import InputName

INPUTS: dict[InputName, Callable[[Floats, Floats], Floats]] = {
    "x1": lambda x1, x2: x1,
    "x2": lambda x1, x2: x2,
    "x1_squared": lambda x1, x2: x1**2,
    "x2_squared": lambda x1, x2: x2**2,
    "x1_x2": lambda x1, x2: x1 * x2,
    "sin_x1": lambda x1, x2: np.sin(x1),
    "sin_x2": lambda x1, x2: np.sin(x2),
}


@dataclass(frozen=True)
class Scale:
    """(value − mean) / spread, column by column. The default changes nothing."""

    mean: Floats | float = 0.0
    spread: Floats | float = 1.0

    @staticmethod
    def standardizing(values: Floats) -> "Scale":
        is_constant = np.ptp(values, axis=0) == 0
        return Scale(values.mean(axis=0), np.where(is_constant, 1.0, values.std(axis=0)))

    def apply(self, values: Floats) -> Floats:
        return (values - self.mean) / self.spread

    def undo(self, values: Floats) -> Floats:
        return values * self.spread + self.mean


def expand(points: Floats, inputs: list[InputName] | None) -> Floats:
    if inputs is None:
        return points
    return np.column_stack([INPUTS[name](points[:, 0], points[:, 1]) for name in inputs])


@dataclass(frozen=True)
class Preparation:
    inputs: list[InputName] | None
    input_scale: Scale
    target_scale: Scale

    def network_inputs(self, points: Floats) -> Floats:
        return self.input_scale.apply(expand(points, self.inputs)).astype(np.float32)
