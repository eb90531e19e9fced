"""The columns of a history that say how fast training moves."""

import numpy as np
import pytest
import torch

from tests.building import experiment, frame, trainer
from tests.oracle import Oracle

SMALL = experiment(model__hidden=[6, 5], training={"steps": 10, "learning_rate": 0.03})


@pytest.mark.parametrize(
    "training",
    [
        {"optimizer": "sgd", "weight_decay": 0.1},
        {"optimizer": "momentum", "clip_norm": 0.05},
        {"optimizer": "adam", "weight_decay": 0.5, "decoupled_decay": True},
    ],
)
def test_the_update_ratio_is_that_of_pytorchs_next_step(training):
    settings = experiment(SMALL, **{f"training__{name}": v for name, v in training.items()})
    run = trainer(settings)
    oracle, rows = Oracle(settings, run.stack.parameters), run.datasets[0].train
    optimizer = oracle.optimizer()
    run.advance(10)
    for step in range(11):
        before = [weight.detach().clone() for weight in oracle.weights]
        optimizer.zero_grad()
        oracle.loss(rows.x, rows.y).backward()
        torch.nn.utils.clip_grad_norm_(oracle.parameters(), training.get("clip_norm", torch.inf))
        optimizer.step()
        for layer, (old, new) in enumerate(zip(before, oracle.weights, strict=True)):
            expected = ((new - old).norm() / old.norm()).item()
            recorded = run.history.column(f"layers.{layer}.update_ratio")[step, 0]
            assert recorded == pytest.approx(expected, rel=1e-3)


def test_measuring_the_update_changes_no_weight():
    training = {"weight_decay": 0.1, "clip_norm": 0.1, "l1": 0.01, "batch_size": 16}
    settings = experiment(model__dropout=0.3, training=training)
    recorded = trainer(settings, steps=30)
    alone = trainer(settings).stack
    alone.configure([settings], [False])  # So that it finds its first gradients afresh.
    alone.train(30)
    assert torch.equal(recorded.stack.parameters.flat, alone.parameters.flat)


def test_weights_of_zero_have_no_update_ratio():
    run = trainer(experiment(SMALL, model__init="zeros", model__hidden=[]), steps=1)
    at_first, after_a_step = run.history.column("layers.0.update_ratio")[:, 0]
    assert np.isnan(at_first)
    assert after_a_step > 0


def test_an_epoch_is_one_pass_over_the_training_rows():
    run = trainer(experiment(SMALL, data__train_rows=80, training__batch_size=20), steps=10)
    assert run.history.as_lists()["epoch"] == [step / 4 for step in range(11)]
    assert frame(run).epoch == 2.5
