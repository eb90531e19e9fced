"""What was stored under wider limits still belongs to its owner."""

import asyncio
from contextlib import closing

import pytest
from pydantic import ValidationError

from gradarium.spec.accepted import as_accepted
from gradarium.spec.limits import LIMITS
from gradarium.spec.recipe import Recipe
from gradarium.spec.stored import StudyRecord
from gradarium.store.database import Database
from gradarium.store.studies import save_study
from tests.server.calls import ok, refused
from tests.server.in_process import visiting_in_thread

SMALL = {"data": {"validation_rows": 20}, "model": {"hidden": [4]}, "training": {"steps": 5}}
STUDY = {"experiment": SMALL, "vary": {"model.hidden": [[1], [5]]}}


def started(api, kind, body):
    return f"/api/{kind}/{ok(api.post(f'/api/{kind}', json=body))['id']}"


def answers(api, paths):
    found = {path: api.get(path) for path in paths}
    assert [path for path, answer in found.items() if not answer.is_success] == []
    return {path: answer.text for path, answer in found.items()}


@pytest.mark.parametrize("limit", ["parameters", "data_values", "step_work"])
def test_runs_and_studies_outlive_a_tightened_limit(tmp_path, monkeypatch, limit):
    with visiting_in_thread(tmp_path) as api:
        run, study = started(api, "runs", SMALL), started(api, "studies", STUDY)
        for each in (run, study):
            assert ok(api.get(each, params={"wait": 60}))["state"] == "finished"
        paths = ["/api/runs", run, f"{run}/history.csv", f"{run}/recipe", f"{run}/scene"]
        paths += [f"{run}/weights.safetensors", f"{study}/results.csv", f"{study}/cells/1"]
        before, (summary,) = answers(api, paths), ok(api.get("/api/studies"))

    monkeypatch.setattr(LIMITS, limit, 10)
    with visiting_in_thread(tmp_path) as api:
        assert api.post("/api/runs", json=SMALL).status_code == 422
        assert answers(api, paths) == before
        for opened in (*ok(api.get("/api/studies")), ok(api.get(study))):
            assert opened | {"seconds": 0} == summary | {"seconds": 0}
        for each in (run, study):
            assert api.delete(each).status_code == 204
            refused(api.get(each), 404, "id")


def test_an_unfinished_study_trains_the_cells_that_are_still_allowed(tmp_path, monkeypatch):
    cut_short, study = StudyRecord(request=STUDY, created=0), "/api/studies/cut-short"
    with closing(Database(tmp_path)) as database:
        asyncio.run(save_study(database, "cut-short", "", cut_short))

    monkeypatch.setattr(LIMITS, "parameters", 10)
    with visiting_in_thread(tmp_path) as api:
        small, large = ok(api.get(study, params={"wait": 60}))["cells"]
        assert (small["finished"], large["finished"]) == (1, 0)
        assert large["error"]["code"] == "too_many_parameters"
        refused(api.get(f"{study}/cells/1"), 422, "model.hidden")


def test_a_value_outside_todays_range_is_kept_and_the_rest_gets_its_defaults():
    edit = {"step": 3, "changes": {"training": {"image_shift": 9}}}
    fields = {"experiment": {"data": {"source": "digits"}, "model": {"hidden": [5000]}}}
    recipe = as_accepted(Recipe, fields | {"edits": [edit]})
    assert recipe.experiment.widths == [64, 5000, 10]
    assert recipe.experiment.data.split == "stratified"
    assert recipe.model_dump()["edits"] == [edit]


@pytest.mark.parametrize("model", [{"hidden": "wide"}, {"depth": 3}, {"activation": "sine"}])
def test_a_record_of_the_wrong_shape_is_not_passed_off_as_sound(model):
    with pytest.raises(ValidationError):
        as_accepted(Recipe, {"experiment": {"model": model}})
