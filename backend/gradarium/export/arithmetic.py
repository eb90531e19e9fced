"""A trained model's forward pass in NumPy, so that predicting needs no PyTorch.

The engine's own pass is bound to its training buffers. The tests hold these formulas to it.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from safetensors.numpy import load
from scipy.special import expit, ndtr, softmax

from gradarium.classical.models import ClassicalModel, KernelModel, LinearModel, TreeModel
from gradarium.data.arrays import Floats

_LEAST_PROBABILITY = 1e-300

ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "identity": lambda z: z,
    "relu": lambda z: np.maximum(z, 0),
    "leaky_relu": lambda z: np.maximum(z, 0.01 * z),
    "tanh": np.tanh,
    "sigmoid": expit,
    "scaled_sigmoid": lambda z: 2 * np.tanh(z / 2),  # 4σ(z) − 2
    "gelu": lambda z: z * ndtr(z),  # z Φ(z)
}


@dataclass(frozen=True)
class Network:
    layers: list[LinearModel]
    activation: str

    def outputs(self, x: Floats) -> Floats:
        for layer in self.layers[:-1]:
            x = ACTIVATIONS[self.activation](layer.outputs(x))
        return self.layers[-1].outputs(x)


Member = Network | ClassicalModel


def members_in(weights_file: bytes, activation: str | None) -> list[Member]:
    """One model, or each of an ensemble's. A classical one has no `activation`."""
    by_member = defaultdict[int, dict[str, np.ndarray]](dict)
    for name, array in load(weights_file).items():
        parts = name.split(".", 2)
        member, own_name = (int(parts[1]), parts[2]) if parts[0] == "members" else (0, name)
        by_member[member][own_name] = array
    return [_member(by_member[number], activation) for number in sorted(by_member)]


def _member(arrays: dict[str, np.ndarray], activation: str | None) -> Member:
    if "layers.0.weight" not in arrays:
        return KernelModel(**arrays) if "vectors" in arrays else TreeModel(**arrays)
    layers = [
        LinearModel(arrays[f"layers.{layer}.weight"], arrays[f"layers.{layer}.bias"])
        for layer in range(len(arrays) // 2)
    ]
    return layers[0] if activation is None else Network(layers, activation)


def class_logits(members: list[Member], x: Floats, averages_probabilities: bool) -> Floats:
    """[row, class]. A single output z stands for the two classes' logits 0 and z."""
    logits = _outputs(members, x)
    if logits.shape[-1] == 1:
        logits = np.concatenate([np.zeros_like(logits), logits], axis=-1)
    if len(members) == 1 or not averages_probabilities:
        return np.asarray(logits.mean(axis=0))
    return np.asarray(np.log(softmax(logits, axis=-1).mean(axis=0).clip(_LEAST_PROBABILITY)))


def regression_values(members: list[Member], x: Floats) -> Floats:
    """[row], before the target's scale is undone."""
    return np.asarray(_outputs(members, x).mean(axis=0)[:, 0])


def _outputs(members: list[Member], x: Floats) -> Floats:
    """[member, row, output]"""
    return np.stack([member.outputs(x) for member in members]).astype(float)
