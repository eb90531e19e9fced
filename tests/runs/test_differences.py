"""What differs between two recipes, and the recipes that a change makes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradarium.runs.change import changed_recipe, edited, rewound
from gradarium.runs.differences import differences_between
from gradarium.runs.edits import (
    changes_in,
    edit_of,
    experiment_at,
    flattened,
    restarted,
    without_latest_change,
)
from gradarium.spec.recipe import Recipe
from tests.building import experiment, trainer

DROPOUT, DECAY, RATE = "model.dropout", "training.weight_decay", "training.learning_rate"
STEPS = "training.steps"
A_WEIGHT = [{"layer": 0, "unit": 1, "source": 0, "value": 3.0}]


def with_edits(*edits, **settings):
    return Recipe(experiment=experiment(**settings), edits=[edit_of(*each) for each in edits])


def stretches(recipe, other):
    found = differences_between(recipe, other)
    return [(each.field, each.step, each.until, each.before, each.after) for each in found]


small_recipes = st.lists(
    st.tuples(
        st.integers(0, 7),
        st.dictionaries(
            st.sampled_from([DROPOUT, DECAY, RATE]), st.sampled_from([0.1, 0.3]), min_size=1
        ),
    ),
    max_size=4,
).map(
    lambda edits: with_edits(
        *sorted(edits, key=lambda edit: edit[0]),
        model={"hidden": [6], "dropout": 0.1},
        training={"steps": 9, "weight_decay": 0.1, "learning_rate": 0.1},
    )
)


@given(small_recipes, small_recipes)
def test_differences_are_just_what_is_in_force_and_the_curves_part_there(recipe, other):
    found = differences_between(recipe, other)
    for step in range(9):
        ours, theirs = (flattened(experiment_at(r, step).model_dump()) for r in (recipe, other))
        expected = {f: (theirs[f], ours[f]) for f in ours if ours[f] != theirs[f]}
        covering = [each for each in found if each.step <= step < (each.until or 99)]
        assert {each.field: (each.before, each.after) for each in covering} == expected
    losses = [trainer(each, steps=9).history.as_lists()["train_loss"] for each in (recipe, other)]
    parted = [step for step, (a, b) in enumerate(zip(*losses, strict=True)) if a != b]
    assert parted[:1] == [each.step + 1 for each in found[:1]]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"model__dropout": [0.5, 0.5]}, {"model__dropout": 0.5}),
        ({"training__loss": "cross_entropy"}, {}),
        ({"model__seed": 0}, {}),
        ({"model__c": 9.0}, {}),
        ({"training__schedule_steps": 5}, {}),
    ],
)
def test_another_spelling_or_an_unread_setting_is_no_difference(ours, theirs):
    recipes = with_edits(**ours), with_edits(**theirs)
    assert stretches(*recipes) == []
    histories = [trainer(each, steps=5).history.as_lists() for each in recipes]
    assert histories[0] == histories[1]


def test_a_change_before_a_later_edit_is_the_only_difference():
    link = with_edits((3000, {DROPOUT: 0.5, STEPS: 4000}))
    changed = edited(link, {DECAY: 0.005}, 1000)
    assert stretches(changed, link) == [(DECAY, 1000, None, 0, 0.005)]
    assert stretches(edited(link, {DROPOUT: 0.5}, 10), link) == [(DROPOUT, 10, 3000, 0, 0.5)]
    longer = edited(with_edits((3000, {STEPS: 4000})), {STEPS: 9000}, 10)
    assert (longer.last_step, len(longer.edits)) == (9000, 2)


def test_a_drag_is_one_change_even_across_another_edit():
    recipe = with_edits((5, {DROPOUT: 0.1}), (6, {DECAY: 0.1}), (7, {DROPOUT: 0.4}, True))
    assert [(each.step, len(each.differences)) for each in changes_in(recipe)] == [(5, 1), (6, 1)]
    assert stretches(recipe, with_edits((6, {DECAY: 0.1}))) == [(DROPOUT, 5, None, 0, 0.4)]
    assert stretches(recipe, without_latest_change(recipe)) == [(DECAY, 6, None, 0, 0.1)]

    put_back = with_edits((5, {DROPOUT: 0.1}), (9, {DROPOUT: 0.0}, True))
    (difference,) = differences_between(put_back, with_edits())
    assert (difference.until, difference.put_back) == (9, True)
    switched_off = with_edits((5, {DROPOUT: 0.1}), (6, {DROPOUT: 0.3}, True), (9, {DROPOUT: 0.0}))
    (difference,) = differences_between(switched_off, with_edits())
    assert (difference.after, difference.put_back) == (0.3, False)


def test_a_restart_keeps_the_edits_that_still_fit():
    old = with_edits(
        (5, {DROPOUT: [0.1, 0.2], "weights": A_WEIGHT}), (9, {"model.threshold": 0.2, DECAY: 0.1})
    )
    relu = changed_recipe(old, {"model.activation": "relu"}, 20)
    assert stretches(relu, old) == [("model.activation", 0, None, "tanh", "relu")]

    deeper = changed_recipe(old, {"model.hidden": [4, 4, 4]}, 20)
    assert experiment_at(deeper, 20).model.dropout == [0.1, 0.2, 0.2]
    assert ("weights", 5, None, 1, 0) in stretches(deeper, old)

    dropped = with_edits((5, {DROPOUT: 0.5}))
    svm = changed_recipe(dropped, {"model.kind": "svm"}, 20)
    assert stretches(svm, dropped) == [("model.kind", 0, None, "network", "svm")]
    assert changed_recipe(svm, {"model.kind": "network"}, 0) == dropped

    sine = experiment_at(changed_recipe(old, {"data.source": "sine"}, 20), 20)
    assert (sine.model.threshold, sine.training.weight_decay) == (None, 0.1)


def test_new_data_keeps_what_was_chosen_or_locked():
    old = with_edits(data={"label_noise": 0.1})
    spiral = changed_recipe(old, {"data.source": "spiral"}, 0).experiment.data
    assert (spiral.label_noise, spiral.train_rows) == (0.1, 500)
    locked = changed_recipe(old, {"data.source": "spiral"}, 0, ["data.train_rows"]).experiment.data
    assert locked.train_rows == 100


def test_new_data_resets_what_it_has_no_use_for():
    old = with_edits(data={"source": "digits"}, training={"image_shift": 1, "loss": "hinge"})
    moons, sine = (changed_recipe(old, {"data.source": name}, 0) for name in ("moons", "sine"))
    assert (moons.experiment.training.image_shift, moons.experiment.loss) == (0, "hinge")
    assert sine.experiment.training.loss == "auto"


def test_a_reset_folds_in_the_past_and_keeps_what_is_to_come():
    recipe = with_edits((100, {DROPOUT: 0.5}), (3000, {DECAY: 0.1, STEPS: 4000}))
    early, late = restarted(recipe, 200), restarted(recipe, 4000)
    assert (early.experiment.model.dropout, early.edits) == (0.5, recipe.edits[1:])
    assert (late.experiment.training.weight_decay, late.edits, late.last_step) == (0.1, [], 3000)
    assert stretches(rewound(recipe, 200, 4000), recipe) == [(DECAY, 3000, None, 0.1, 0)]
