"""A fix is tried before it is believed, and what is applied is what was tried."""

import pytest

from gradarium.runs.cures import Patient
from tests.building import experiment, recipe
from tests.own_tables import as_bytes, customers
from tests.server.calls import ended, ok, refused, start

XOR = {"source": "xor", "validation_rows": 200}
SOUND = {"learning_rate": 0.01, "steps": 500}
TWO_FAULTS = {
    "data": XOR,
    "model": {"hidden": [32, 32], "init": "zeros"},
    "training": SOUND | {"weight_decay": 1.0, "batch_size": 30},
}


def fixed(api, run, **query):
    """The answer, and the last frames of the run and the twin that it gave."""
    answer = ok(api.post(f"{run}/fix", params=query))
    assert answer["helped"]
    last = [ended(api, f"/api/runs/{answer[side]['id']}")["frame"] for side in ("run", "twin")]
    for frame, trial in zip(last, (answer["best"], answer["unchanged"]), strict=True):
        if trial["score"] is not None:
            assert frame["step"] == trial["step"]
            assert frame["metrics"][answer["metric"]] == pytest.approx(trial["score"], abs=0.02)
    return answer, last[0]


def finished(api, settings):
    run = start(api, settings)
    ended(api, run)
    return run


def test_two_faults_get_two_cures_and_no_more(api):
    answer, frame = fixed(api, finished(api, TWO_FAULTS))
    assert answer["best"]["settings"] == {
        "model.init": "xavier_normal",
        "training.weight_decay": 0,
    }
    assert frame["metrics"]["accuracy"] > 0.9
    assert frame["diagnosis"] == []
    alone = [each["score"] for each in answer["tried"] if len(each["settings"]) == 1]
    assert len(alone) >= 2
    assert max(alone) < 0.62
    outcome = ok(api.get(f"/api/runs/{answer['run']['id']}/outcome"))
    assert set(outcome["changed"]) == set(answer["best"]["settings"])


def test_a_set_of_cures_loses_those_that_it_can_do_without(api):
    crawling = SOUND | {"learning_rate": 1e-7, "batch_size": 30, "jitter": 0.01}
    answer, _ = fixed(api, finished(api, TWO_FAULTS | {"training": crawling}))
    needless = {"training.batch_size", "training.jitter"}
    assert any(needless <= each["settings"].keys() for each in answer["tried"])
    assert needless.isdisjoint(answer["best"]["settings"])


def test_when_no_allowed_cure_helps_nothing_is_changed(api):
    run = finished(api, TWO_FAULTS)
    answer = ok(api.post(f"{run}/fix", params={"locked": ["model.init", "model.hidden"]}))
    assert (answer["helped"], answer["run"], answer["twin"]) == (False, None, None)
    assert answer["tried"]
    assert not any("model.init" in each["settings"] for each in answer["tried"])
    assert len(ok(api.get("/api/runs"))) == 1


def test_overfitting_is_cured_from_the_step_asked_for(api):
    overfits = {"data": {"label_noise": 0.2, "train_rows": 40}, "training": {"steps": 700}}
    run = finished(api, overfits | {"model": {"hidden": [32, 32]}})
    answer, _ = fixed(api, run, step=650)
    assert (answer["diagnosis"], answer["judged_by"]) == ("overfitting", "val_loss")
    cured = ok(api.get(f"/api/runs/{answer['run']['id']}/recipe"))
    assert [edit["step"] for edit in cured["edits"]] == [650]
    refused(api.post(f"{run}/fix", params={"step": 701}), 422, "step")


def test_a_setting_that_was_mended_too_late_is_tried_from_the_start(api):
    killed = {"data": XOR, "model": {"hidden": [32, 32], "activation": "relu", "init": "he_normal"}}
    too_late = {
        "experiment": killed | {"training": SOUND | {"learning_rate": 30.0}},
        "edits": [{"step": 100, "changes": {"training": {"learning_rate": 0.01}}}],
    }
    run = f"/api/runs/{ok(api.post('/api/runs/replay', json=too_late))['id']}"
    ended(api, run)
    assert fixed(api, run)[0]["best"]["settings"] == {"training.learning_rate": 0.01}


def test_a_table_whose_model_diverged_is_fixed(api):
    bills = customers().eval("bill = 900 * spend + 20000 * (plan == 'pro')")
    table = ok(api.post("/api/tables", files={"file": as_bytes(bills)}))
    unscaled = {
        "data": {"table": table["id"], "target": "bill", "standardize": False},
        "model": {"hidden": [32, 32], "activation": "relu", "init": "he_normal"},
        "training": {"optimizer": "sgd", "learning_rate": 0.03, "steps": 500},
    }
    run = start(api, unscaled)
    assert ended(api, run)["state"] == "diverged"
    assert fixed(api, run)[1]["learning"]["has_learned"]


def test_a_classical_model_is_fixed_and_then_has_nothing_to_fix(api):
    run = finished(api, {"data": {"source": "circles"}, "model": {"kind": "svm"}})
    answer, _ = fixed(api, run)
    assert answer["best"]["settings"] == {"model.kernel": "rbf"}
    again = ok(api.post(f"/api/runs/{answer['run']['id']}/fix"))
    assert (again["helped"], again["diagnosis"], again["tried"]) == (False, None, [])


@pytest.mark.parametrize("hidden", [[2], [1024, 1024], [8] * 100])
def test_a_run_of_millions_of_steps_is_tried_on_few(hidden):
    long = experiment(model__hidden=hidden, training__steps=1_000_000)
    longer = recipe(long, (50, {"training": {"steps": 10_000_000}}))
    patient = Patient(longer, None, 100, None, has_diverged=False, locked=())
    unchanged, smaller = (
        patient.cut_short(patient.recipe_with(settings, live=False))
        for settings in ({}, {"model.hidden": [1]})
    )
    assert 100 < smaller.last_step == unchanged.last_step < 50_000
