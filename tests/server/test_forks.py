import pytest
from scipy.stats import binomtest

from gradarium.spec.comparison import Side
from gradarium.studies.comparison import verdict_of
from tests.server.calls import OPENING, ended, eventually, history, ok, refused, start

NOISY = {"model": {"dropout": 0.3}, "training": {"batch_size": 16, "steps": 2000}}
DECAY = {"training": {"weight_decay": 0.005}}


def fork(api, run, query="", **body):
    return f"/api/runs/{ok(api.post(f'{run}/fork{query}', json=body))['id']}"


def finish(api, run):
    api.post(f"{run}/resume")
    ended(api, run)
    return history(api, run), api.get(f"{run}/weights.safetensors").content


def test_a_fork_with_no_change_goes_on_exactly_as_its_parent(api):
    parent = start(api, NOISY, paused=True)
    api.post(f"{parent}/advance?steps=300")
    api.patch(parent, json=DECAY)
    api.post(f"{parent}/advance?steps=477")
    forks = [fork(api, parent)]
    assert ok(api.get(forks[0]))["frame"] == ok(api.get(parent))["frame"]
    expected = finish(api, parent)
    forks += [fork(api, parent, step=step) for step in (301, 1234, 2000)]
    forks.append(fork(api, parent, step=300, changes=DECAY))
    for each in forks:
        assert finish(api, each) == expected


def test_a_fork_leaves_out_the_edits_from_its_step_on(api):
    parent = start(api, NOISY, paused=True, pace=50_000)
    api.post(f"{parent}/advance?steps=500")
    api.patch(parent, json=DECAY | {"weights": [{"layer": 0, "unit": 0, "value": 9}]})
    finish(api, parent)
    twin = fork(api, parent, step=500)
    run = ok(api.get(twin))
    assert (run["state"], run["step"], run["edits"], run["pace"]) == ("paused", 500, [], 50_000)
    assert finish(api, twin) == finish(api, start(api, NOISY))
    refused(api.post(f"{parent}/fork", json={"step": 2001}), 422, "step")


def test_any_earlier_step_shows_the_frame_that_it_had(api):
    run = start(api, NOISY, paused=True)
    then = ok(api.post(f"{run}/advance?steps=1111"))["frame"]
    finish(api, run)
    assert ok(api.get(f"{run}/frame?step=1111")) == then | {"state": "finished"}
    parts = ok(api.get(f"{run}/frame?step=0&parts=variance&parts=details&parts=network"))
    assert len(parts["variance"]["mean_field"]["forward"]) == len(parts["details"]) == 3
    neuron = ok(api.get(f"{run}/neuron?layer=2&unit=63&step=0"))
    assert neuron["weights"][-1] == parts["network"][2]["neurons"][-1]["weights"][-1]
    refused(api.get(f"{run}/neuron?layer=3&unit=1"), 422, "unit")


def test_a_twin_keeps_level_with_its_leader(api):
    leader = start(api, NOISY, paused=True)
    api.post(f"{leader}/advance?steps=100")
    twin = fork(api, leader, "?follow=true", step=40)
    for step in (100, 101, 900):
        api.post(f"{leader}/advance?steps={max(step - ok(api.get(leader))['step'], 0)}")
        eventually(lambda step=step: ok(api.get(twin))["frame"]["step"] == step)
    assert ok(api.get(twin))["step"] == 900
    api.delete(leader)
    eventually(lambda: ok(api.get(twin))["state"] == "paused")


def test_a_recipe_repeats_a_run_with_its_edits(api):
    run = start(api, NOISY, paused=True)
    api.post(f"{run}/advance?steps=2000")
    api.patch(run, json={"training": {"steps": 2500}, "model": {"dropout": [0.1, 0.6]}})
    api.patch(f"{run}?continues=true", json=DECAY)
    expected, recipe = finish(api, run), ok(api.get(f"{run}/recipe"))
    assert [edit.get("continues") for edit in recipe["edits"]] == [None, True]
    copy = ok(api.post("/api/runs/replay", json=recipe))
    assert finish(api, f"/api/runs/{copy['id']}") == expected
    refused(api.post("/api/runs/replay", json=recipe | {"version": 99}), 422, "version")


def compare(api, run, against, **more):
    body = {"run": run.rpartition("/")[2], "against": against.rpartition("/")[2], **more}
    response = api.post("/api/comparisons", json=body)
    return ok(api.get(f"/api/comparisons/{ok(response)['id']}?wait=100"))


def test_ten_seeds_confirm_a_real_effect(api):
    run = start(api, OPENING, paused=True)
    api.post(f"{run}/advance?steps=700")
    api.patch(run, json={"model": {"dropout": 0.5}})
    own_loss = ok(api.post(f"{run}/advance?steps=410"))["frame"]["val_loss"]
    found = compare(api, run, fork(api, run, step=700), step=1110)
    assert (found["state"], found["progress"], found["run"]["step"][-1]) == ("finished", 1, 1110)
    assert (found["verdict"]["wins"], found["verdict"]["outcome"]) == (10, "better")
    losses, band = found["run"]["final_val_loss"], found["run"]["val_loss"]
    assert len(set(losses)) == 10
    assert losses[0] == pytest.approx(own_loss, rel=0.02)
    assert (band["low"][-1], band["high"][-1]) == (min(losses), max(losses))
    assert api.delete(f"/api/comparisons/{found['id']}").status_code == 204


def test_ten_seeds_do_not_confirm_luck(api):
    short = {"model": {"hidden": [8]}, "training": {"steps": 100}}
    run = start(api, short)
    assert compare(api, run, run)["verdict"]["ties"] == 10
    reseeded = start(api, short | {"model": {"hidden": [8], "seed": 50}})
    assert compare(api, run, reseeded)["verdict"]["outcome"] == "unclear"
    other_task = start(api, {"data": {"source": "sine"}}, paused=True)
    body = {"run": run.rpartition("/")[2], "against": other_task.rpartition("/")[2]}
    refused(api.post("/api/comparisons", json=body), 422, "against")


def test_an_easier_task_is_not_called_a_better_model(api):
    def started(seed=0, **data):
        return start(api, {"seed": seed, "data": data, "training": {"steps": 5}})

    run, noisier = started(noise=0.1), started(noise=0.4)
    body = {"run": run.rpartition("/")[2], "against": noisier.rpartition("/")[2]}
    problem = refused(api.post("/api/comparisons", json=body), 422, "against")
    assert problem["code"] == "other_task"
    assert "data.noise" in problem["message"]
    for same_task in (started(seed=50, noise=0.1), started(noise=0.1, train_rows=30)):
        assert compare(api, run, same_task, seeds=2)["state"] == "finished"


@pytest.mark.parametrize("wins", range(11))
def test_the_verdict_is_scipys_sign_test_and_a_diverged_seed_loses(wins):
    ours = Side.model_construct(final_val_loss=[1.0] * wins + [None] * (10 - wins))
    verdict = verdict_of(ours, Side.model_construct(final_val_loss=[2.0] * 10))
    assert verdict.p_value == pytest.approx(binomtest(wins, 10).pvalue)
    assert verdict.outcome == ("better" if wins >= 9 else "worse" if wins <= 1 else "unclear")


def test_a_classical_model_is_compared_with_a_trained_network(api):
    line, network = (
        start(api, {"model": {"kind": "logistic"}}),
        start(api, {"training": {"steps": 300}}),
    )
    found = compare(api, line, network, step=0)
    assert (found["step"], found["verdict"]["outcome"]) == (300, "worse")


def test_a_fork_has_no_row_that_only_a_dropped_edit_made(api):
    parent = start(api, {"training": {"patience": 5000}}, paused=True)
    before = ok(api.post(f"{parent}/advance?steps=137"))["frame"]
    api.patch(parent, json={"training": {"steps": 137}})
    assert history(api, fork(api, parent, step=137))["val_loss"][-1] == before["val_loss"]
