"""Made-up data. Each generator returns points [rows, columns] and a target for each."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from gradarium.data.arrays import Floats, Integers
from gradarium.spec.data import Data

# A shape places one point, before any noise, for each class index that it is given.
Shape = Callable[[Generator, Integers, Data], Floats]


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(rng: Generator, labels: Integers, data: Data) -> Floats:
    upper = _polar(1.0, rng.uniform(0, np.pi, len(labels)))
    return np.where(labels[:, None] == 0, upper, np.array([1.0, 0.5]) - upper)


def _circles(rng: Generator, labels: Integers, data: Data) -> Floats:
    return _polar(2.0 - labels, rng.uniform(0, 2 * np.pi, len(labels)))


def _xor(rng: Generator, labels: Integers, data: Data) -> Floats:
    first_sign = rng.choice([-1, 1], len(labels))
    signs = np.column_stack([first_sign, first_sign * (1 - 2 * labels)])
    return np.asarray(signs * rng.uniform(0.3, 2.0, signs.shape))


def _blobs(rng: Generator, labels: Integers, data: Data) -> Floats:
    # A class has one cluster on each ring. Each ring is turned by one class against the last,
    # so with several clusters no straight line separates the classes.
    ring = rng.integers(data.clusters or 1, size=len(labels))
    first_radius = max(np.sqrt(2), 0.35 * data.class_count)
    angle = 2 * np.pi * (labels + ring) / data.class_count + 1.25 * np.pi
    return _polar(first_radius + 2.0 * ring, angle)


def _spiral(rng: Generator, labels: Integers, data: Data) -> Floats:
    outwards = rng.uniform(0.1, 1, len(labels))
    return _polar(4.5 * outwards, 4 * np.pi * outwards + np.pi * labels)


def _checkerboard(rng: Generator, labels: Integers, data: Data) -> Floats:
    column = rng.integers(4, size=len(labels))
    row = 2 * rng.integers(2, size=len(labels)) + (column + labels) % 2
    return np.asarray(2 * (np.column_stack([column, row]) + rng.random((len(labels), 2))) - 4)


def _gaussians(rng: Generator, labels: Integers, data: Data) -> Floats:
    return rng.normal(np.array(data.means)[labels], np.array(data.spreads)[labels, None])


def _weighted_sum(x: Floats, data: Data) -> Floats:
    count = data.informative or 0
    if data.signal is None:  # Weights of 1/√k on k columns keep the sum's variance at 1.
        return np.asarray(x[:, :count].sum(axis=1) / np.sqrt(count or 1))
    return np.asarray(x[:, :count] @ (data.signal * (-1.0) ** np.arange(count)))


def _sparse(rng: Generator, labels: Integers, data: Data) -> Floats:
    # A row is of class 1 with probability σ(w·x). Negating a row swaps the two probabilities,
    # which turns any row into a fair draw from the class that is wanted.
    x = rng.standard_normal((len(labels), data.input_width))
    drawn = _weighted_sum(x, data) > rng.logistic(size=len(labels))
    return np.where((drawn == labels)[:, None], x, -x)


SHAPES: dict[str, Shape] = {
    "moons": _moons,
    "circles": _circles,
    "xor": _xor,
    "blobs": _blobs,
    "spiral": _spiral,
    "checkerboard": _checkerboard,
    "gaussians": _gaussians,
    "sparse": _sparse,
}

# A function draws points and gives the exact target at each.
Function = Callable[[Generator, int, Data], tuple[Floats, Floats]]


def _sine(rng: Generator, rows: int, data: Data) -> tuple[Floats, Floats]:
    x = rng.uniform(-np.pi, np.pi, (rows, 1))
    return x, np.sin(2 * x[:, 0])


def _plane(rng: Generator, rows: int, data: Data) -> tuple[Floats, Floats]:
    x = rng.uniform(-2, 2, (rows, 2))
    return x, (x[:, 0] + x[:, 1]) / 2


def _hills(rng: Generator, rows: int, data: Data) -> tuple[Floats, Floats]:
    x = rng.uniform(-3, 3, (rows, 2))
    return x, 2 * np.sin(1.5 * x[:, 0]) * np.cos(x[:, 1])


def _polynomial(rng: Generator, rows: int, data: Data) -> tuple[Floats, Floats]:
    x = rng.uniform(-1, 1, (rows, 1))
    return x, 4 * x[:, 0] ** 3 + x[:, 0] ** 2 - 3 * x[:, 0]


def _linear(rng: Generator, rows: int, data: Data) -> tuple[Floats, Floats]:
    x = rng.standard_normal((rows, data.features or 0))
    return x, _weighted_sum(x, data)


FUNCTIONS: dict[str, Function] = {
    "sine": _sine,
    "polynomial": _polynomial,
    "plane": _plane,
    "hills": _hills,
    "linear": _linear,
}


def generate(data: Data, rows: int, rng: Generator) -> tuple[Floats, Floats]:
    noise = data.noise or 0.0
    if data.task == "regression":
        x, y = FUNCTIONS[data.source](rng, rows, data)
        return x, y + noise * rng.standard_normal(rows)
    labels = np.arange(rows) % data.class_count
    if data.minority is not None and data.minority != 0.5:
        labels = (np.arange(rows) < np.clip(round(data.minority * rows), 1, rows - 1)).astype(int)
    labels = rng.permutation(labels)
    points = SHAPES[data.source](rng, labels, data)
    return points + noise * rng.standard_normal(points.shape), labels.astype(float)
