import math
from typing import get_args

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gradarium.engine.batches import RowOrder, TrainingRows
from gradarium.engine.inits import initial_weights
from gradarium.engine.stack import Stack
from gradarium.spec.model import InitName
from tests.building import experiment, trainer

N_IN, N_OUT = 300, 200
SPREADS = {
    "xavier_normal": (math.sqrt(2 / (N_IN + N_OUT)), None),
    "xavier_uniform": (math.sqrt(2 / (N_IN + N_OUT)), math.sqrt(6 / (N_IN + N_OUT))),
    "he_normal": (math.sqrt(2 / N_IN), None),
    "he_uniform": (math.sqrt(2 / N_IN), math.sqrt(6 / N_IN)),
    "torch_default": (math.sqrt(1 / (3 * N_IN)), 1 / math.sqrt(N_IN)),
    "normal": (1, None),
    "uniform": (math.sqrt(1 / 3), 1),
    "constant": (1, 1),
    "zeros": (0, 0),
}


@pytest.mark.parametrize("init", get_args(InitName))
def test_inits_have_their_stated_spread(init):
    rms, bound = SPREADS[init]
    model = {"hidden": [N_IN, N_OUT], "init": init, "init_scale": 0.5}
    weights = initial_weights(experiment(model=model))[1]
    assert np.sqrt(np.mean(weights**2)) == pytest.approx(0.5 * rms, rel=0.01)
    if bound is None:
        assert np.abs(weights).max() > 3 * 0.5 * rms
    else:
        assert np.abs(weights).max() == pytest.approx(0.5 * bound, rel=0.001)


def test_the_model_seed_redraws_the_weights_alone():
    plain = experiment(training__batch_size=10, model__dropout=0.5)
    first, second = (trainer(each).stack for each in (plain, experiment(plain, model__seed=7)))
    assert torch.equal(first.batches.x, second.batches.x)
    assert torch.equal(first.masks["dropouts.0"], second.masks["dropouts.0"])
    assert not torch.equal(first.parameters.flat, second.parameters.flat)


@given(st.integers(2, 10_000), st.integers(0, 300), st.integers(0, 9))
def test_every_epoch_holds_each_row_once(rows, epoch, seed):
    stretch = RowOrder(rows, seed).stretch(epoch * rows, 2 * rows)
    assert sorted(stretch[:rows]) == sorted(stretch[rows:]) == list(range(rows))
    assert list(RowOrder(rows, seed).stretch(epoch * rows + 1, rows)) == list(stretch[1 : rows + 1])


def test_a_member_matches_the_same_run_alone():
    members = [
        experiment(
            seed=seed,
            data__train_rows=rows,
            model={"hidden": [16, 16], "dropout": dropout},
            training={"batch_size": 32, "weight_decay": decay, "l1": decay / 10},
        )
        for seed, rows, dropout, decay in [
            (0, 100, 0.3, 0.0),
            (1, 20, 0.5, 0.01),
            (2, 61, 0.0, 0.1),
        ]
    ]
    together = trainer(*members, steps=100).history
    for index, member in enumerate(members):
        alone = trainer(member, steps=100).history
        for name in ("train_loss", "val_loss"):
            np.testing.assert_allclose(
                together.column(name)[:, index], alone.column(name)[:, 0], rtol=1e-4
            )


def test_a_diverged_member_spoils_no_other():
    sound = experiment(data__source="sine", training__optimizer="sgd")
    losses = trainer(experiment(sound, training__learning_rate=10.0), sound, steps=100).history
    alone = trainer(sound, steps=100).history
    assert np.isnan(losses.column("val_loss")[-1, 0])
    np.testing.assert_allclose(losses.column("val_loss")[:, 1:], alone.column("val_loss"), 1e-4)


def test_a_stopped_member_keeps_its_weights():
    start = experiment(training={"weight_decay": 0.1, "l1": 0.01, "decoupled_decay": True})
    stack = trainer(start, start, steps=5).stack
    stack.configure([start, start], stopped=[True, False])
    before = stack.parameters.weights[1].clone()
    stack.train(5)
    assert torch.equal(stack.parameters.weights[1][0], before[0])
    assert not torch.equal(stack.parameters.weights[1][1], before[1])


def test_a_row_with_weight_two_counts_as_two_rows():
    start = experiment(model__hidden=[4])
    x, y = np.float32([[1, 2], [3, -1], [0, 1]]), np.float32([[1], [0], [1]])
    weighted = TrainingRows(x, y, np.array([2, 1, 1]) * 3 / 4)
    repeated = TrainingRows(x[[0, 0, 1, 2]], y[[0, 0, 1, 2]], np.ones(4))
    stack = Stack([start, start], [weighted, repeated], torch.device("cpu"))
    stack.find_gradients()
    torch.testing.assert_close(*stack.gradients.weights[0])
