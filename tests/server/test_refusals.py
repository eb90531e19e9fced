import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gradarium.spec.catalog import build_catalog
from gradarium.spec.limits import LIMITS
from tests.server.calls import ENDLESS, ok, refused, start

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("body", "field", "allowed"),
    [
        ('{"model": {"hidden": [1000000]}}', "model.hidden.0", "1024"),
        ('{"model": {"dropout": 1}}', "model.dropout", "less than 1"),
        ('{"model": {"dropout": [0.1, 1]}}', "model.dropout.1", "less than 1"),
        ('{"model": {"dropout": [0.1]}}', "model.dropout", "2 hidden layers"),
        ('{"model": {"activation": "swish"}}', "model.activation", "'gelu'"),
        ('{"model": {"depth": 3}}', "model.depth", "no such field"),
        (json.dumps({"model": {"hidden": [1024] * 9}}), "model.hidden", "5000000"),
        ('{"training": {"learning_rate": NaN}}', "training.learning_rate", "finite"),
        ('{"training": {"learning_rate": 1e999}}', "training.learning_rate", "finite"),
        ('{"training": {"steps": true}}', "training.steps", "integer"),
        ('{"data": {"source": "\\ud800"}}', "data.source", ""),
        ('{"data": {"source": "sine"}, "training": {"loss": "hinge"}}', "training.loss", "mse"),
        ('{"data": {"source": "wine", "validation_rows": 500}}', "data.validation_rows", "178"),
        ('{"data": {"source": "linear", "informative": 11}}', "data.informative", "10"),
        (
            '{"data": {"source": "linear", "features": 5000, "train_rows": 9000}}',
            "data.train_rows",
            "30000000",
        ),
        (
            '{"data": {"train_rows": 200000}, "training": {"batch_size": 200000}}',
            "training.batch_size",
            "at most",
        ),
        ('{"seed": -1}', "seed", "0"),
        ("{", "body", "not valid JSON"),
        ("[]", "body", "dictionary"),
        ("[" * 100_000, "body", ""),
    ],
    ids=lambda value: value[:50],
)
def test_a_bad_experiment_is_refused_by_field(api, body, field, allowed):
    response = api.post("/api/runs", content=body, headers=JSON)
    assert response.is_client_error
    assert allowed in refused(response, response.status_code, field)["message"]


@pytest.mark.parametrize(
    ("changes", "field", "allowed"),
    [
        ({"model": {"activation": "relu"}}, "model.activation", "model.dropout"),
        ({"seed": 1}, "seed", "mid-run"),
        ({"model": {"dropout": [0.5]}}, "model.dropout", "2 hidden layers"),
        ({"weights": [{"layer": 3, "unit": 0, "value": 1}]}, "weights.0.layer", "2"),
        ({"weights": [{"layer": 0, "unit": 0, "source": 2, "value": 1}]}, "weights.0.source", "1"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(api, changes, field, allowed):
    run = start(api, paused=True)
    assert allowed in refused(api.patch(run, json=changes), 422, field)["message"]
    refused(api.post(f"{run}/fork", json={"changes": changes}), 422, f"changes.{field}")
    recipe = {"edits": [{"step": 1, "changes": changes}]}
    refused(api.post("/api/runs/replay", json=recipe), 422, f"edits.0.changes.{field}")
    assert ok(api.get(run))["edits"] == []


def test_bad_parameters_and_paths_are_refused(api):
    run = start(api, paused=True)
    for pace in ("0", "nan", "inf", "fast"):
        refused(api.post(f"/api/runs?pace={pace}"), 422, "pace")
    refused(api.get(f"{run}?wait=nan"), 422, "wait")
    refused(api.post(f"{run}/advance?steps=-1"), 422, "steps")
    refused(api.get("/api/nothing"), 404, "path")
    refused(api.put("/api/runs"), 405, "method")
    assert "Content-Type" in refused(api.post("/api/runs", data={"a": 1}), 422, "body")["message"]


def test_a_huge_body_is_refused_whether_or_not_its_length_is_given(api):
    body = b" " * (LIMITS.body_bytes + 1)
    refused(api.post("/api/runs", content=body, headers=JSON), 413, "body")
    refused(api.post("/api/runs", content=iter([body]), headers=JSON), 413, "body")


def test_paused_and_ended_runs_never_count_against_the_limit(api):
    tiny = {"data": {"train_rows": 2, "validation_rows": 1}, "model": {"hidden": []}}
    start(api, tiny | {"training": {"steps": 0}})
    paused = start(api, tiny, paused=True)
    runs = [start(api, tiny, pace=0.01) for _ in range(LIMITS.running_per_visitor)]
    assert refused(api.post("/api/runs", json=tiny), 429, "runs")["code"] == "too_many_runs"
    refused(api.post(f"{paused}/resume"), 429, "runs")
    api.patch(runs[0], json={"training": {"steps": 0}})
    start(api, tiny)


def test_one_visitor_cannot_take_all_the_memory(api):
    wide = {"source": "linear", "features": 5000, "train_rows": 3000}
    large = ENDLESS | {"data": wide, "model": {"hidden": []}}
    responses = (api.post("/api/runs?pace=1", json=large) for _ in range(10))
    refusal = next(response for response in responses if response.is_error)
    assert refusal.json()["detail"][0]["code"] == "too_much_training"


def values_for(setting):
    odd = st.sampled_from(
        [None, True, "", -1, 0, 1, 2, 3, 0.5, 1e-300, 1e6, 10**30, [], [1, 1], {}]
    )
    return odd | st.sampled_from(setting.choices) if setting.choices else odd


SETTINGS = build_catalog().settings
ONE_SETTING = st.one_of(
    st.tuples(st.just(name), values_for(setting)) for name, setting in SETTINGS.items()
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    source=st.sampled_from(SETTINGS["data.source"].choices),
    chosen=st.lists(ONE_SETTING, max_size=3),
)
def test_any_experiment_is_trained_or_refused(api, source, chosen):
    body = {"data": {"source": source}, "model": {"hidden": [3]}, "training": {}}
    for name, value in chosen:
        section, _, field = name.rpartition(".")
        (body[section] if section else body)[field] = value
    response = api.post("/api/runs?paused=true", json=body)
    if response.status_code != 422:
        run = f"/api/runs/{ok(response)['id']}"
        assert ok(api.post(f"{run}/advance?steps=3"))["state"] != "failed", body
        ok(api.get(f"{run}/frame?parts=picture&parts=network&parts=details&parts=variance"))
        api.delete(run)


def test_edits_that_race_cannot_pass_the_limit(api):
    edits = [{"step": 0, "changes": {}}] * (LIMITS.edits - 1)
    run = ok(api.post("/api/runs/replay", json={"experiment": ENDLESS, "edits": edits}))["id"]
    with ThreadPoolExecutor(4) as threads:
        answers = threads.map(lambda _: api.patch(f"/api/runs/{run}", json=ENDLESS), range(4))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
