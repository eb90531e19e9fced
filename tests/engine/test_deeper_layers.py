"""Norms, skip connections, convolutions and pooling, against PyTorch's own modules."""

import pytest
import torch

from gradarium.engine.evaluator import Evaluator
from tests.building import experiment
from tests.engine.following import follow

DENSE = {"hidden": [6, 6, 5, 5]}
POOLED = [{"channels": 3}, {"channels": 4, "kernel": 2, "padding": "valid", "pool": "average"}]
UNPOOLED = [{"channels": 2, "kernel": 4, "pool": "none"}, {"channels": 2, "kernel": 2}]
MODELS = {
    "batch norm": (DENSE | {"norm": "batch"}, "adam"),
    # Over a handful of units, a variance can be near 0, which magnifies rounding.
    "layer norm": ({"hidden": [24, 20], "norm": "layer", "activation": "gelu"}, "rmsprop"),
    "residual": (DENSE | {"residual": True, "activation": "relu"}, "adagrad"),
    "residual from the inputs": ({"hidden": [64], "residual": True}, "sgd"),
    "batch norm, residual": (DENSE | {"norm": "batch", "residual": True}, "momentum"),
    "convolution": ({"conv": POOLED, "hidden": [5]}, "adam"),
    "convolution alone": ({"conv": [{"channels": 1, "kernel": 5}], "hidden": []}, "sgd"),
    "convolution, batch norm": ({"conv": POOLED, "hidden": [5], "norm": "batch"}, "momentum"),
    "convolution, layer norm": ({"conv": POOLED, "hidden": [5], "norm": "layer"}, "sgd"),
    "convolution, residual": ({"conv": UNPOOLED, "hidden": [32], "residual": True}, "momentum"),
}


@pytest.mark.filterwarnings("ignore:Using padding='same' with even kernel")
@pytest.mark.parametrize("width", [1, 3], ids=["alone", "uneven folds"])
@pytest.mark.parametrize("name", MODELS)
def test_gradients_running_statistics_twenty_steps_and_scores(name, width):
    model, optimizer = MODELS[name]
    # Three folds of 50 rows leave 33 or 34 to train on, so a whole batch is padded in some.
    members = [
        experiment(
            data={"source": "digits", "train_rows": 40, "validation_rows": 10}
            | {"folds": 3, "fold": fold, "standardize": False},
            model=model | {"dropout": [0.2, 0.0, 0.4][fold], "seed": fold},
            training={
                "optimizer": optimizer,
                "batch_size": 64 if width > 1 else 16,
                "learning_rate": [0.001, 0.002, 0.0005][fold],
                "weight_decay": [0.05, 0.1, 0.0][fold],
                "clip_norm": [0.5, 0.0, 0.0][fold],
            },
        )
        for fold in range(width)
    ]
    stack, oracles = follow(members)
    assert len(set(stack.batch_rows)) == min(width, 2)
    x = torch.rand(1, 7, 64, generator=torch.Generator().manual_seed(0))
    for outputs, oracle in zip(Evaluator(stack.parameters).outputs(x), oracles, strict=True):
        torch.testing.assert_close(outputs.double(), oracle.eval()(x[0]), rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("channels_at_once", [1, 16], ids=["pixel by pixel", "in pairs"])
def test_either_way_of_convolving_matches(channels_at_once, monkeypatch):
    monkeypatch.setattr("gradarium.engine.convolving._CHANNELS_AT_ONCE", channels_at_once)
    monkeypatch.setattr("gradarium.engine.by_patches._SMALL_IMAGE_WORK", 0)
    model = {"conv": [{"channels": 5, "kernel": 5}, {"channels": 3, "padding": "valid"}]}
    training = {"optimizer": "sgd", "batch_size": 8}
    follow([experiment(data__source="digits", model=model, training=training)], steps=3)


@pytest.mark.filterwarnings("ignore:Using padding='same' with even kernel")
@pytest.mark.parametrize("by_patches", [True, False], ids=["by patches", "by PyTorch"])
@pytest.mark.parametrize("padding", ["same", "valid"])
@pytest.mark.parametrize("kernel", [1, 2, 3, 4, 5])
def test_the_gradient_passes_back_through_any_kernel(kernel, padding, by_patches, monkeypatch):
    """The patches of a batch are taken in several parts, of which the last is shorter."""
    monkeypatch.setattr("gradarium.engine.by_patches._SMALL_IMAGE_WORK", 10**9 if by_patches else 0)
    monkeypatch.setattr("gradarium.engine.patches._VALUES_AT_ONCE", 4_000)
    second = {"channels": 4, "kernel": kernel, "padding": padding, "pool": "none"}
    model = {"conv": [{"channels": 3, "pool": "none"}, second], "hidden": []}
    training = {"optimizer": "sgd", "batch_size": 31}
    start = experiment(data__source="digits", model=model, training=training)
    stack, _ = follow([start, start.reseeded(1)], steps=2)
    assert bool(stack.network.named["layers.1"].patches) == by_patches


@pytest.mark.parametrize("members", [1, 2])
@pytest.mark.parametrize(
    ("kernel", "padding", "channels"),
    [(1, "same", 3), (2, "same", 6), (3, "valid", 5), (3, "same", 8)],
)
def test_patches_and_one_square_match(kernel, padding, channels, members):
    """A digit's blank margin gives many squares whose four pixels tie."""
    conv = [{"channels": channels, "kernel": kernel, "padding": padding}]
    training = {"optimizer": "sgd", "batch_size": 8}
    start = experiment(data__source="placed_digits", model={"conv": conv}, training=training)
    stack, _ = follow([start.reseeded(number) for number in range(members)], steps=3)
    assert stack.network.named["layers.0"].patches
    assert bool(stack.network.named["pools.0"].largest.squares) == (channels != 8)
