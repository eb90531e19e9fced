"""Seeded random networks on two-class data that a sound network learns to over 90% accuracy.

The rules and the cures are tuned on `TUNING` alone, and judged on `JUDGING`.
"""

import random
from typing import get_args

from gradarium.spec.experiment import Experiment
from gradarium.spec.model import InitName

JUDGING = range(200)
TUNING = range(1000, 1400)

# Of the validation accuracy at the last step.
BROKEN_BELOW = 0.62
MENDED_ABOVE = 0.80
GOOD_FROM = 0.90

_DATA = [
    {"source": "moons", "train_rows": 200},
    {"source": "circles", "train_rows": 200},
    {"source": "xor", "train_rows": 200},
    {"source": "blobs", "train_rows": 200, "clusters": 2},
    {"source": "spiral"},
    {"source": "checkerboard", "noise": 0.1},
    {"source": "breast_cancer"},
]
_ACTIVATIONS = ["relu", "leaky_relu", "tanh", "sigmoid", "scaled_sigmoid", "gelu", "identity"]
# Powers of ten: from far too slow to far too fast for each optimiser.
_RATES = {"sgd": (-3.5, 1.0), "momentum": (-4.0, 0.5), "adam": (-4.5, 0.0)}


def random_network(number: int) -> Experiment:
    rng = random.Random(number)

    def between_powers(low: float, high: float) -> float:
        return float(f"{10 ** rng.uniform(low, high):.2g}")

    def sometimes(chance: float, value: float, otherwise: float = 0.0) -> float:
        return value if rng.random() < chance else otherwise

    depth = rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 8, 10, 12, 14])
    # Deep networks are drawn narrower, which keeps the benchmark to a few minutes.
    widths = [2, 4, 8, 16, 32, 64] if depth <= 4 else [2, 4, 8, 16, 32]
    if rng.random() < 0.25:
        hidden = [rng.choice(widths) for _ in range(depth)]
    else:
        hidden = [rng.choice(widths)] * depth
    optimizer = rng.choice(list(_RATES))
    model = {
        "hidden": hidden,
        "activation": rng.choice(_ACTIVATIONS),
        "init": rng.choice(get_args(InitName)),
        "init_scale": sometimes(0.3, between_powers(-2, 1), otherwise=1.0),
        "dropout": sometimes(0.3, rng.choice([0.1, 0.2, 0.5, 0.7, 0.9])),
    }
    training = {
        "optimizer": optimizer,
        "learning_rate": between_powers(*_RATES[optimizer]),
        "batch_size": rng.choice([1, 4, 16, 32, 64, 128, 128]),
        "steps": rng.choice([600, 1000, 1500]),
        "weight_decay": sometimes(0.3, between_powers(-5, 0)),
        "l1": sometimes(0.15, between_powers(-5, -0.5)),
    }
    fields = {"seed": number, "data": rng.choice(_DATA), "model": model, "training": training}
    return Experiment.model_validate(fields)
