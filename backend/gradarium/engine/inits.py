"""Initial weights: a shape of distribution, and a variance that may depend on the layer's size."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.data.streams import Purpose, stream
from gradarium.spec.experiment import Experiment
from gradarium.spec.model import InitName


@dataclass(frozen=True)
class Init:
    shape: Literal["normal", "uniform", "constant"]
    mean_square: Callable[[int, int], float]
    """Of one weight, from (n_in, n_out). For the random shapes, this is the variance γ. A
    convolution counts each pixel of its kernel, as PyTorch does."""


INITS: dict[InitName, Init] = {
    "xavier_normal": Init("normal", lambda n_in, n_out: 2 / (n_in + n_out)),
    "xavier_uniform": Init("uniform", lambda n_in, n_out: 2 / (n_in + n_out)),
    "he_normal": Init("normal", lambda n_in, n_out: 2 / n_in),
    "he_uniform": Init("uniform", lambda n_in, n_out: 2 / n_in),
    # Uniform within ±a has variance a²/3.
    "torch_default": Init("uniform", lambda n_in, n_out: 1 / (3 * n_in)),
    "normal": Init("normal", lambda n_in, n_out: 1),
    "uniform": Init("uniform", lambda n_in, n_out: 1 / 3),
    "constant": Init("constant", lambda n_in, n_out: 1),
    "zeros": Init("constant", lambda n_in, n_out: 0),
}


def weight_variances(experiment: Experiment) -> list[float]:
    model = experiment.model
    mean_square = INITS[model.init].mean_square
    layers = experiment.weighted_layers
    return [model.init_scale**2 * mean_square(each.fan_in, each.fan_out) for each in layers]


def weight_seed(experiment: Experiment) -> int:
    return experiment.seed if experiment.model.seed is None else experiment.model.seed


def initial_weights(experiment: Experiment) -> list[Floats]:
    """An [in, out] matrix for each layer."""
    shape = INITS[experiment.model.init].shape
    sizes = [(layer.fan_in, layer.units) for layer in experiment.weighted_layers]
    weights = []
    for layer, (size, variance) in enumerate(zip(sizes, weight_variances(experiment), strict=True)):
        rng = stream(weight_seed(experiment), Purpose.INIT, layer)
        if shape == "normal":
            unit_draw = rng.standard_normal(size)
        elif shape == "uniform":
            unit_draw = rng.uniform(-np.sqrt(3), np.sqrt(3), size)
        else:
            unit_draw = np.ones(size)
        weights.append((np.sqrt(variance) * unit_draw).astype(np.float32))
    return weights
