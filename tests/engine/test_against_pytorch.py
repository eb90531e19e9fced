from typing import get_args

import numpy as np
import pytest
import torch
from torch.optim import lr_scheduler

from gradarium.spec.model import ActivationName
from gradarium.spec.training import LossName, OptimizerName
from tests.building import experiment, trainer
from tests.engine.following import follow

TASKS = [({"source": "sine"}, "mse")] + [
    (data, loss)
    for data in ({"source": "moons"}, {"source": "blobs", "classes": 3, "noise": 1.0})
    for loss in get_args(LossName)
]
OPTIMIZERS = get_args(OptimizerName)
# Every pair of an activation, a task and an optimiser occurs.
CASES = [
    (activation, data, loss, OPTIMIZERS[(row + column) % len(OPTIMIZERS)])
    for row, activation in enumerate(get_args(ActivationName))
    for column, (data, loss) in enumerate(TASKS)
]
DEVICES = ["cpu"] + ["cuda"] * torch.cuda.is_available()


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("width", [1, 3], ids=["alone", "stacked"])
@pytest.mark.parametrize(("activation", "data", "loss", "optimizer"), CASES)
def test_gradients_and_twenty_steps(activation, data, loss, optimizer, width, device):
    # The members differ in seed, rate, decay and dropout, and in rows: one has mini-batches,
    # one is padded, and one has exactly the full batch.
    members = [
        experiment(
            seed=member,
            data=data | {"train_rows": [37, 11, 17][member], "validation_rows": 5},
            model={"hidden": [6, 5], "activation": activation, "dropout": [0.2, 0.0, 0.4][member]},
            training={
                "optimizer": optimizer,
                "loss": loss,
                "batch_size": 17,
                "learning_rate": [0.01, 0.02, 0.005][member],
                "weight_decay": [0.05, 0.1, 0.0][member],
            },
        )
        for member in range(width)
    ]
    follow(members, device=device)


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="This torch has no oneDNN")
@pytest.mark.parametrize("onednn", [True, False])
def test_a_wide_network_by_each_kernel(onednn, monkeypatch):
    monkeypatch.setattr("gradarium.engine.products.PREFERS_ONEDNN", onednn)
    monkeypatch.setattr("gradarium.engine.products.NUMPY_USES_AVX512", not onednn)
    data = {"source": "linear", "features": 150, "train_rows": 300}
    model = {"hidden": [130, 170], "dropout": 0.2}
    follow([experiment(data=data, model=model, training={"optimizer": "sgd", "batch_size": 250})])


def test_a_network_with_no_hidden_layer():
    follow([experiment(data__source="linear", model__hidden=[], training__optimizer="sgd")])


def test_decoupled_decay_is_adamw():
    coupled = experiment(model__hidden=[8], training__weight_decay=2.0)
    follow([experiment(coupled, training__decoupled_decay=True), coupled])


@pytest.mark.parametrize("optimizer", get_args(OptimizerName))
def test_clipping_matches_clip_grad_norm(optimizer):
    base = experiment(model__hidden=[8], training__optimizer=optimizer, training__weight_decay=0.1)
    follow([experiment(base, training__clip_norm=limit) for limit in (0.05, 0.0, 100.0)])


@pytest.mark.parametrize(
    ("name", "length", "scheduler"),
    [
        ("cosine", 20, lambda o: lr_scheduler.CosineAnnealingLR(o, 20, eta_min=0.003)),
        ("linear", 12, lambda o: lr_scheduler.LinearLR(o, 1, 0.01, 12)),
        ("warmup", 12, lambda o: lr_scheduler.LinearLR(o, 0.01, 1, 12)),
        ("step", 6, lambda o: lr_scheduler.StepLR(o, 6, 0.5)),
    ],
)
def test_schedules_match_pytorchs(name, length, scheduler):
    training = {"optimizer": "momentum", "learning_rate": 0.3}
    training |= {"schedule": name, "schedule_steps": length}
    follow([experiment(model__hidden=[8], training=training)], scheduler=scheduler)


@pytest.mark.parametrize("optimizer", ["momentum", "rmsprop", "adam"])
def test_momentum_and_beta2_are_pytorchs(optimizer):
    training = {"optimizer": optimizer, "momentum": 0.6, "beta2": 0.8}
    follow([experiment(model__hidden=[8], training=training)])


def test_a_schedule_starts_where_the_warm_up_ends():
    def scheduler(optimizer):
        rise = lr_scheduler.LinearLR(optimizer, 0.01, 1, 7)
        fall = lr_scheduler.CosineAnnealingLR(optimizer, 13, eta_min=0.003)
        return lr_scheduler.SequentialLR(optimizer, [rise, fall], milestones=[7])

    training = {"optimizer": "sgd", "learning_rate": 0.3, "warmup_steps": 7}
    training |= {"schedule": "cosine", "schedule_steps": 13}
    follow([experiment(model__hidden=[8], training=training)], scheduler=scheduler)


def test_scaled_sigmoid_keeps_tiny_inputs():
    tiny = experiment(model__activation="scaled_sigmoid", model__init_scale=1e-9)
    stack = trainer(tiny).stack
    expected = stack.batches.x[0] @ stack.parameters.weights[0][0]
    np.testing.assert_allclose(stack.network.activations[0][0], expected, rtol=1e-4, atol=1e-16)
