"""Random streams. Each purpose has its own, so that changing one setting disturbs no other."""

from enum import IntEnum

import numpy as np


class Purpose(IntEnum):
    """Part of every recipe's meaning: renumbering these would change old runs."""

    ROWS = 0
    WRONG_LABELS = 1
    SPLIT = 2
    INIT = 3
    BATCHES = 4
    DROPOUT = 5
    PROBE = 6
    OUTLIERS = 7
    EXTRA_COLUMNS = 8
    BALANCE = 9
    ENSEMBLE = 10
    JITTER = 11
    IMAGE_SHIFT = 12


def stream(seed: int, purpose: Purpose, *part: int) -> np.random.Generator:
    """`part` tells apart the streams of one purpose, such as one for each layer."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(purpose, *part)))
