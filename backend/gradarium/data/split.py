"""Sharing a fixed set of rows out among training, validation and test."""

import numpy as np
from numpy.random import Generator

from gradarium.data.arrays import Floats, Integers


def stratified_order(labels: Floats, rng: Generator) -> Integers:
    """A shuffle in which every stretch of rows holds each class in proportion."""
    position = np.empty(len(labels))
    for label in np.unique(labels):
        rows = rng.permutation(np.flatnonzero(labels == label))
        position[rows] = (np.arange(len(rows)) + rng.random()) / len(rows)
    return np.argsort(position, kind="stable")


def cut(order: Integers, sizes: tuple[int, int, int]) -> list[Integers]:
    """Training rows come from one end and validation rows from the other, so that asking for
    more training rows adds to them and leaves the validation rows as they were."""
    train, validation, test = sizes
    backwards = order[::-1]
    return [order[:train], backwards[:validation], backwards[validation : validation + test]]
