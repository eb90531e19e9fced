from itertools import pairwise

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gradarium.spec.recipe import Edit
from gradarium.training.checkpoints import BYTES_PER_RUN, Checkpoint, nearest, thinned
from gradarium.training.history import is_recorded, next_recorded_step
from tests.building import experiment, frame, recipe, trainer
from tests.oracle import Oracle

EDITED = recipe(
    experiment(model={"hidden": [7, 5], "dropout": 0.2}, training={"batch_size": 9, "steps": 60}),
    (0, {"weights": [{"layer": 0, "unit": 1, "source": 0, "value": 2.0}]}),
    (17, {"training": {"weight_decay": 0.1, "learning_rate": 0.02}}),
    (40, {"model": {"dropout": [0.0, 0.5]}, "weights": [{"layer": 2, "unit": 0, "value": -1.0}]}),
    (60, {"training": {"steps": 133, "l1": 0.01}}),
)
UNDISTURBED = trainer(EDITED, steps=133)


def assert_undisturbed(run):
    np.testing.assert_array_equal(run.history.values, UNDISTURBED.history.values)
    assert torch.equal(run.stack.parameters.flat, UNDISTURBED.stack.parameters.flat)


@given(st.lists(st.integers(0, 133), max_size=6))
def test_pausing_and_looking_change_nothing(pauses):
    run = trainer(EDITED)
    for step in [*sorted(pauses), 133]:
        while run.step < step:
            run.advance(step, seconds=1e-4)
        frame(run, "picture", "network", "details", "variance")
    assert_undisturbed(run)


@given(st.integers(0, 133))
def test_a_checkpoint_goes_on_with_the_same_numbers(step):
    first = trainer(EDITED, steps=step)
    assert_undisturbed(
        trainer(EDITED, steps=133, history=first.history, checkpoint=first.checkpoint())
    )


def test_edits_made_live_match_the_recipe_made_in_advance():
    live = trainer(EDITED.before(0))
    for edit in EDITED.edits:
        live.advance(edit.step)
        live.revise([live.recipes[0].with_edit(edit)])
    live.advance(133)
    assert_undisturbed(live)


def test_an_edit_applies_from_the_next_step():
    frozen = recipe(experiment(), (5, {"training": {"learning_rate": 0.0}}))
    losses = trainer(frozen, steps=10).history.column("train_loss")[:, 0]
    assert len(set(losses[:6])) == 6
    assert len(set(losses[5:])) == 1


def test_lowering_the_last_step_ends_the_run_where_it_stands():
    run = trainer(experiment(), steps=137)
    ended = run.recipes[0].with_edit(Edit(step=137, changes={"training": {"steps": 5}}))
    run.revise([ended])
    assert ended.last_step == run.history.last_step == 137


def test_history_is_dense_at_first_and_thins_out():
    steps = [0]
    while steps[-1] < 1_000_000:
        steps.append(next_recorded_step(steps[-1]))
    assert sum(step <= 3000 for step in steps) >= 100
    assert len(steps) < 700
    assert [step for step in range(20_000) if is_recorded(step)] == [s for s in steps if s < 20_000]


def test_checkpoints_stay_within_their_budget_and_spread_out():
    kept = []
    for step in range(100, 100_001, 100):
        kept = thinned([*kept, Checkpoint(step, [np.zeros(50_000, "f")])])
    assert sum(each.size for each in kept) <= BYTES_PER_RUN
    assert max(after.step - before.step for before, after in pairwise(kept)) < 15_000
    assert nearest(kept, 100_000).step == 100_000
    assert nearest(kept, 0) is None


@pytest.mark.parametrize("rate", [10.0, 0.45])
def test_divergence_is_placed_exactly_however_the_run_is_sliced(rate):
    start = experiment(
        data__source="linear",
        model__hidden=[],
        training={"optimizer": "sgd", "learning_rate": rate * 2},
    )
    at_once, stepwise = trainer(start, steps=3000), trainer(start)
    while not stepwise.divergence:
        stepwise.advance(stepwise.step + 1)
    assert at_once.divergence == stepwise.divergence
    assert np.isfinite(at_once.history.column("val_loss")).all()

    oracle = Oracle(start, trainer(start).stack.parameters)
    optimizer, rows, steps = oracle.optimizer(), at_once.datasets[0].train, 0
    while oracle.weights[0].abs().max() < torch.finfo(torch.float32).max:
        optimizer.zero_grad()
        oracle.loss(rows.x, rows.y).backward()
        optimizer.step()
        steps += 1
    # In float32 the outputs overflow a little before the weights would.
    assert 0.95 * steps - 1 <= at_once.divergence.step <= steps


def test_the_first_layer_to_overflow_is_blamed():
    model = {"hidden": [4] * 8, "activation": "identity", "init": "constant", "init_scale": 1e6}
    divergence = trainer(experiment(model=model)).divergence
    # Each layer after the first multiplies by 4e6, and float32 ends at 3e38.
    assert (divergence.step, divergence.layer, divergence.quantity) == (0, 5, "activations")
