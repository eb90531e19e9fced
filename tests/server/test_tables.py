import csv
import io
import json
from pathlib import Path

import httpx
import numpy as np
import pytest

from tests.own_tables import as_bytes, customers
from tests.server.calls import ended, ok, refused, start

REAL = Path(__file__).parents[3] / "shared" / "tables"
EXPECTED = json.loads((REAL / "expected.json").read_bytes()) if REAL.is_dir() else []
SHORT = {"training": {"steps": 150}, "model": {"hidden": [8]}}


def upload(api, content, name="data.csv", **options):
    fields = {"options": json.dumps(options)}
    return ok(api.post("/api/tables", files={"file": (name, content)}, data=fields))


def trained(api, rows, target="left", data=None, **settings):
    on_table = {"table": upload(api, as_bytes(rows))["id"], "target": target, **(data or {})}
    run = start(api, SHORT | settings | {"data": on_table})
    ended(api, run)
    return run


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("real", [e for e in EXPECTED if e["rows"] > 300], ids=lambda e: e["file"])
def test_the_suggested_experiment_is_sound_on_real_tables(api, real):
    table = upload(api, (REAL / real["file"]).read_bytes())
    target = real["target"] if real["header"] else table["columns"][real["target"]]["name"]
    experiment = ok(api.get(f"/api/tables/{table['id']}/experiment", params={"target": target}))
    assert experiment["data"]["task"] == real["task"]
    study = ok(api.post("/api/studies", json={"experiment": experiment, "seeds": 5}))
    scores = ended(api, f"/api/studies/{study['id']}")["cells"][0]["scores"]
    metric = "r2" if real["task"] == "regression" else "roc_auc"
    assert scores[metric]["mean"] >= real["reference"][metric] - 0.03


def test_two_files_with_one_name_are_two_tables_and_none_stands_in(api):
    first, second = (upload(api, as_bytes(customers()[:rows])) for rows in (50, 90))
    assert [each["rows"] for each in ok(api.get("/api/tables"))] == [90, 50]
    run = start(api, {"data": {"table": first["id"], "target": "left"}}, paused=True)
    assert len(ok(api.get(f"{run}/data"))["train"]["y"]) == 30
    gone = {"data": {"table": second["id"], "target": "left"}}
    orphan = start(api, gone, paused=True)
    api.post(f"{orphan}/advance?steps=13")
    assert api.delete(f"/api/tables/{second['id']}").status_code == 204
    assert ok(api.get(f"{orphan}/history"))["step"][-1] == 10
    refused(api.post("/api/runs", json=gone), 422, "data.table")
    refused(
        api.post("/api/runs", json={"data": gone["data"] | {"source": "xor"}}), 422, "data.table"
    )


def test_a_table_can_be_used_by_others_but_listed_and_deleted_only_by_its_owner(api, server):
    table = f"/api/tables/{upload(api, as_bytes(customers()))['id']}"
    with httpx.Client(base_url=server.url, timeout=120) as other:
        other.get("/")
        assert ok(other.get("/api/tables")) == ok(other.get("/api/studies")) == []
        experiment = ok(other.get(f"{table}/experiment?target=left"))
        start(other, experiment, paused=True)
        refused(other.delete(table), 403, "id")
    run = start(api, experiment, paused=True)
    api.put(f"{run}/name", json={"name": "kept"})
    assert refused(api.delete(table), 409, "id")["code"] == "table_in_use"


def test_a_bad_file_is_refused_and_a_misread_one_can_be_read_again(api):
    refused(api.post("/api/tables", files={"file": ("empty.csv", b"")}), 422, "file")
    wide = b",".join(b"c%d" % n for n in range(2001)) + b"\n" + b"1," * 2000 + b"1\n"
    refused(api.post("/api/tables", files={"file": ("wide.csv", wide)}), 413, "file")
    bad_options = {"options": '{"header": 0}'}
    assert api.post("/api/tables", files={"file": b"a\n1"}, data=bad_options).status_code == 422
    assert ok(api.get("/api/tables")) == []
    table = upload(api, b"a,b\n1,-999\n2,5\n3,6\n")
    again = ok(api.post(f"/api/tables/{table['id']}/reread", json={"missing": ["-999"]}))
    assert [each["columns"][1]["missing"] for each in (table, again)] == [0, 1]
    problem = refused(api.get(f"/api/tables/{table['id']}/experiment?target=c"), 422, "data.target")
    assert problem["facts"]["columns"] == ["a", "b"]


def test_predictions_on_the_validation_rows_give_the_reported_scores(api):
    rows = customers()
    run = trained(api, rows, data={"split": "ordered", "test_rows": 0, "validation_rows": 60})
    frame = ok(api.patch(run, json={"model": {"threshold": 0.2}}))["frame"]
    records = json.loads(rows[-60:].astype({"joined": str}).to_json(orient="records"))
    found = ok(api.post(f"{run}/predict", json={"rows": records}))
    truth = rows.left[-60:].tolist()
    chances = [each[label] for each, label in zip(found["probabilities"], truth, strict=True)]
    assert -np.log(chances).mean() == pytest.approx(frame["val_loss"], rel=1e-5)
    assert np.mean(np.equal(found["predictions"], truth)) == frame["metrics"]["accuracy"]
    assert found["predictions"] == [
        "yes" if p["yes"] > 0.2 else "no" for p in found["probabilities"]
    ]
    assert found["identifiers"] == {"customer_id": rows.customer_id[-60:].tolist()}

    without_plan = {name: value for name, value in records[0].items() if name != "plan"}
    assert (
        "plan"
        in refused(api.post(f"{run}/predict", json={"rows": [without_plan]}), 422, "rows")[
            "message"
        ]
    )
    wordy = records[0] | {"spend": "a lot"}
    assert (
        "a lot"
        in refused(api.post(f"{run}/predict", json={"rows": [wordy]}), 422, "rows")["message"]
    )


def test_built_in_data_is_predicted_in_its_own_units(api):
    run = start(api, {"data": {"source": "sine", "standardize": True, "noise": 0}})
    ended(api, run)
    found = ok(api.post(f"{run}/predict", json={"rows": [{"x1": 0.8}, {"x1": -2}]}))
    assert found["predictions"] == pytest.approx(np.sin([1.6, -4]), abs=0.1)


def test_a_tree_predicts_and_exports(api):
    run = trained(api, customers(), "plan", model={"kind": "tree"})
    rows = csv_rows(
        api.post(f"{run}/predictions.csv", files={"file": as_bytes(customers())}).content
    )
    assert np.mean([row[1] for row in rows[1:]] == customers().plan) > 0.45
    assert b"DecisionTreeClassifier" in api.get(f"{run}/script.py").content


def test_markup_and_formulas_stay_text(api):
    rows = customers().rename(columns={"customer_id": "=1+1", "spend": '<a href=x>"""\\'})
    rows["=1+1"] = "@" + rows["=1+1"]
    rows["left"] = rows.left.map({"yes": "=cmd()", "no": "-1"})
    run = trained(api, rows)
    header, *lines = csv_rows(
        api.post(f"{run}/predictions.csv", files={"file": as_bytes(rows)}).content
    )
    assert (header[0], lines[0][0]) == ("'=1+1", "'@C0000")
    assert {line[1] for line in lines} == {"'=cmd()", "-1"}
    script = api.get(f"{run}/script.py").text
    assert "href" not in script
    compile(script, "script.py", "exec")


def test_unsealing_is_counted_across_runs_on_the_same_data(api):
    first, second, other = (start(api, {"seed": seed}, paused=True) for seed in (1, 1, 2))
    assert ok(api.post(f"{first}/test"))["evaluation"]["rows"] == 500
    assert ok(api.post(f"{second}/test"))["times_unsealed"] == 2
    assert [ok(api.get(f"{run}/test"))["times_unsealed"] for run in (first, other)] == [2, 0]
    none = start(api, {"data": {"test_rows": 0}}, paused=True)
    refused(api.post(f"{none}/test"), 409, "data.test_rows")


def test_early_stopping_finishes_a_run_for_good(api):
    run = start(api, {"data": {"label_noise": 0.2}, "training": {"patience": 50}})
    found = ended(api, run)
    stopped_at = found["frame"]["early_stopping"]["best_step"] + 50
    assert (found["state"], found["step"], found["last_step"]) == (
        "finished",
        stopped_at,
        stopped_at,
    )
    assert ok(api.patch(run, json={"training": {"steps": 9000}}))["state"] == "finished"
