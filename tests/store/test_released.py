"""What a released server stored opens whole, with the same numbers."""

import base64
import json
import zlib

import pytest

from gradarium.spec.frame import Frame
from gradarium.spec.own_data import StoredTable
from gradarium.spec.pictures import Scene
from tests.golden.test_golden import about
from tests.server.calls import ended, history, ok
from tests.server.in_process import visiting_in_thread
from tests.store.released import EXPECTED, unpacked

each_run = pytest.mark.parametrize("stored", EXPECTED["runs"], ids=lambda run: run["name"])
PAUSED = EXPECTED["runs"][0]


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    directory = unpacked(tmp_path_factory.mktemp("released"))
    with visiting_in_thread(directory) as client:
        yield client


def assert_holds(whole, part):
    if isinstance(part, dict):
        for name in part:
            assert_holds(whole[name], part[name])
    else:
        assert whole == part


def assert_is_whole(model, answer):
    """Stored JSON is sent as it is, so a new field needs a line in the migration."""
    assert model.model_validate(answer).model_dump(mode="json") == answer


def assert_same_curves(api, run, stored):
    curves = history(api, run)
    for name, values in stored["history"].items():
        assert curves[name][: len(values)] == about(values), name


def test_everything_is_listed(upgraded):
    for kind in ("runs", "studies"):
        listed = {each["id"] for each in ok(upgraded.get(f"/api/{kind}"))}
        assert listed >= {each["id"] for each in EXPECTED[kind]}
    (table,) = ok(upgraded.get("/api/tables"))
    assert_holds(table, EXPECTED["table"])
    assert_is_whole(StoredTable, table)


@each_run
def test_a_run_opens_as_it_was_left(upgraded, stored):
    path = f"/api/runs/{stored['id']}"
    run = ok(upgraded.get(path))
    assert_holds(run, {name: stored[name] for name in ("name", "step", "state")})
    assert_holds(ok(upgraded.get(f"{path}/recipe")), stored["recipe"] | {"version": 2})
    assert_holds(history(upgraded, path), stored["history"])
    assert_is_whole(Frame, run["frame"])
    assert_is_whole(Scene, ok(upgraded.get(f"{path}/scene")))
    if "predictions" in stored:
        answer = ok(upgraded.post(f"{path}/predict", json={"rows": stored["rows"]}))
        assert answer["predictions"] == about(stored["predictions"])


@each_run
def test_a_run_trains_again_to_the_same_numbers(upgraded, stored):
    path = f"/api/runs/{stored['id']}"
    for recipe in (stored["recipe"], ok(upgraded.get(f"{path}/recipe"))):
        copy = f"/api/runs/{ok(upgraded.post('/api/runs/replay', json=recipe))['id']}"
        ended(upgraded, copy)
        assert list(history(upgraded, copy)) == list(history(upgraded, path))
        if stored["state"] != "diverged":  # Divergence magnifies another processor's rounding.
            assert_same_curves(upgraded, copy, stored)


def test_a_paused_run_goes_on_as_its_link_does(upgraded):
    code = EXPECTED["link"].partition("recipe=")[2]
    recipe = json.loads(zlib.decompress(base64.urlsafe_b64decode(code + "==")))["recipe"]
    linked = f"/api/runs/{ok(upgraded.post('/api/runs/replay', json=recipe))['id']}"
    ended(upgraded, linked)
    assert_same_curves(upgraded, linked, PAUSED)

    resumed = f"/api/runs/{PAUSED['id']}"
    ok(upgraded.post(f"{resumed}/resume"))
    assert_holds(ended(upgraded, resumed), {"step": 300, "state": "finished"})
    for name in ("step", "epoch", "train_loss", "val_loss"):
        expected = about(history(upgraded, linked)[name])
        assert history(upgraded, resumed)[name] == expected
    ratios, all_ratios = (
        history(upgraded, run)["layers.0.update_ratio"] for run in (resumed, linked)
    )
    assert ratios[0] is None
    assert ratios[-1:] == about(all_ratios[-1:])


def test_a_study_keeps_its_scores_and_its_cells_open(upgraded):
    (stored,) = EXPECTED["studies"]
    path = f"/api/studies/{stored['id']}"
    cells = ok(upgraded.get(path))["cells"]
    assert [cell["scores"]["val_loss"]["values"] for cell in cells] == stored["val_loss"]
    experiment = ok(upgraded.get(f"{path}/cells/1"))["experiment"]
    run = f"/api/runs/{ok(upgraded.post('/api/runs', json=experiment))['id']}"
    loss = ended(upgraded, run)["frame"]["val_loss"]
    assert [loss] == about(stored["val_loss"][1][:1])
    assert upgraded.get(f"{path}/results.csv").text.count("\n") == 1 + 2 * 3
