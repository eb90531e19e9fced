from typing import get_args

import numpy as np
import pytest
import torch
from torch.optim import lr_scheduler

from gradarium.spec.experiment import ActivationName, LossName, OptimizerName
from tests.building import experiment, trainer
from tests.oracle import Oracle

TASKS = [({"source": "sine"}, "mse")] + [
    (data, loss)
    for data in ({"source": "moons"}, {"source": "blobs", "classes": 3, "noise": 1.0})
    for loss in get_args(LossName)
]
DEVICES = ["cpu"] + ["cuda"] * torch.cuda.is_available()


def batch_of(stack, member):
    """The rows and masks that the engine chose, so that the oracle can use the same."""
    rows = stack.batch_rows[member]
    targets = stack.batches.targets[member, :rows].cpu()
    y = targets[:, 0] if targets.shape[1] == 1 else targets.argmax(1)
    masks = [None if h.mask is None else h.mask[member, :rows].cpu() for h in stack.network.hiddens]
    return stack.batches.x[member, :rows].cpu(), y, masks


def share_rounding_errors(oracle, gradients, member):
    """Where the hinge's ±1 terms cancel, only rounding error is left, and Adam, which divides
    by a gradient's own size, turns that into a full step. So there the oracle takes ours."""
    pairs = zip(
        [*oracle.weights, *oracle.biases], gradients.weights + gradients.biases, strict=True
    )
    for theirs, ours in pairs:
        theirs.grad = torch.where(theirs.grad.abs() < 1e-7, ours[member].cpu(), theirs.grad)


def follow(members, steps=20, device="cpu", scheduler=None):
    stack = trainer(*members, device=torch.device(device)).stack
    oracles = [Oracle(each, stack.parameters, index) for index, each in enumerate(members)]
    optimizers = [oracle.optimizer() for oracle in oracles]
    schedules = [scheduler(each) for each in optimizers if scheduler]
    for _ in range(steps):
        stack.find_gradients()
        for member, (oracle, optimizer) in enumerate(zip(oracles, optimizers, strict=True)):
            optimizer.zero_grad()
            oracle.loss(*batch_of(stack, member)).backward()
            oracle.assert_matches(stack.gradients, member, gradients=True, atol=2e-6)
            share_rounding_errors(oracle, stack.gradients, member)
            if limit := oracle.experiment.training.clip_norm:
                torch.nn.utils.clip_grad_norm_(oracle.parameters(), limit)
            optimizer.step()
        for schedule in schedules:
            schedule.step()
        stack.train(1)
    for member, oracle in enumerate(oracles):
        oracle.assert_matches(stack.parameters, member)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("width", [1, 3], ids=["alone", "stacked"])
@pytest.mark.parametrize("optimizer", get_args(OptimizerName))
@pytest.mark.parametrize(("data", "loss"), TASKS)
@pytest.mark.parametrize("activation", get_args(ActivationName))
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
def test_a_wide_network_by_onednn(monkeypatch):
    monkeypatch.setattr("gradarium.engine.products.PREFERS_ONEDNN", True)
    data = {"source": "linear", "features": 150, "train_rows": 300}
    model = {"hidden": [130, 170], "dropout": 0.2}
    follow([experiment(data=data, model=model, training__optimizer="sgd")])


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


def test_scaled_sigmoid_keeps_tiny_inputs():
    tiny = experiment(model__activation="scaled_sigmoid", model__init_scale=1e-9)
    stack = trainer(tiny).stack
    hidden = stack.network.hiddens[0]
    expected = stack.batches.x[0] @ stack.parameters.weights[0][0]
    np.testing.assert_allclose(hidden.output[0], expected, rtol=1e-4, atol=1e-16)
