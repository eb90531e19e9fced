"""Where a reader's value goes in a lesson that names no variables, as a teacher's may not."""

import tomllib

import pytest

from gradarium.lessons.controls import checked_controls, with_own_settings
from gradarium.lessons.experiments import Experiments
from gradarium.lessons.plan import Plan

PLAN = Plan.model_validate(
    tomllib.loads("""
settings = { data.noise = 0.2 }
runs.plain = {}
runs.shown.settings = { training.l1 = 0.5 }
runs.shown.edits = [{ step = 9, changes.model.dropout = 0.5 }]
runs.heir = { like = "shown" }
runs.stranger.settings = { data.noise = 0.2, training.l1 = 0.5, model.dropout = 0.5 }
runs.jittered.settings = { training.jitter = 0.1 }
runs.unmeasured.settings = { training.l1 = 0.5, training.jitter = 0.1 }
studies.sweep.vary = { data.noise = [0.2, 0.4] }
numbers.losses = "[plain, shown, heir, stranger, jittered].val_loss"
claims.any = { smaller = "0", larger = "1" }
prediction = { options = ["a", "b"], answer = "a", claims = ["any"] }
views.live = { run = "shown", against = "plain", controls = ["training.l1", "model.dropout"] }
views.aside = { run = "unmeasured", controls = ["training.l1", "data.noise"] }
challenge = { goals.any = { smaller = "0", larger = "answer" }, solution = 1 }
""")
)


@pytest.mark.parametrize(
    ("field", "reached"),
    [
        ("model.dropout", {"shown"}),
        ("training.l1", {"shown", "heir"}),
        ("data.noise", set(PLAN.runs) - {"stranger"}),
        ("training.learning_rate", set(PLAN.runs)),
        ("training.jitter", {"shown", "heir", "plain"}),
    ],
    ids=["an edit", "its own", "the lesson's", "named by none", "named by others"],
)
def test_a_value_reaches_what_inherits_it_and_nothing_that_merely_equals_it(field, reached):
    changed = Experiments(with_own_settings(PLAN, PLAN.views["live"], {field: 0.25}))
    assert {run for run in PLAN.runs if changed.last_settings(run)[field] == 0.25} == reached
    assert Experiments(PLAN).last_settings("shown")[field] != 0.25


def test_a_control_that_reaches_nothing_measured_is_not_offered_for_the_check():
    assert checked_controls(PLAN, "live") == ["training.l1", "model.dropout"]
    assert checked_controls(PLAN, "aside") == ["data.noise"]
    only_the_sweep = PLAN.model_copy(update={"numbers": {"cells": "len(sweep.cells)"}})
    assert checked_controls(only_the_sweep, "aside") == []
