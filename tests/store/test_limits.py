"""What was stored under wider limits still belongs to its owner."""

import asyncio

import pytest
from pydantic import ValidationError

from gradarium.spec.accepted import as_accepted
from gradarium.spec.limits import LIMITS
from gradarium.spec.recipe import Recipe
from gradarium.store.database import Database
from tests.server.calls import ok, refused
from tests.server.in_process import client_of

SMALL = {"data": {"validation_rows": 20}, "model": {"hidden": [4]}, "training": {"steps": 5}}
STUDY = {"experiment": SMALL, "vary": {"model.hidden": [[1], [5]]}}


async def started(api, kind, body):
    return f"/api/{kind}/{ok(await api.post(f'/api/{kind}', json=body))['id']}"


async def answers(api, paths):
    found = {path: await api.get(path) for path in paths}
    assert [path for path, answer in found.items() if not answer.is_success] == []
    return {path: answer.text for path, answer in found.items()}


@pytest.mark.parametrize("limit", ["parameters", "data_values", "step_work"])
def test_runs_and_studies_outlive_a_tightened_limit(tmp_path, monkeypatch, limit):
    async def use():
        async with client_of(Database(tmp_path)) as api:
            run, study = await started(api, "runs", SMALL), await started(api, "studies", STUDY)
            for each in (run, study):
                assert ok(await api.get(each, params={"wait": 60}))["state"] == "finished"
            paths = ["/api/runs", run, f"{run}/history.csv", f"{run}/recipe", f"{run}/scene"]
            paths += [f"{run}/weights.safetensors", f"{study}/results.csv", f"{study}/cells/1"]
            before, (summary,) = await answers(api, paths), ok(await api.get("/api/studies"))

        monkeypatch.setattr(LIMITS, limit, 10)
        async with client_of(Database(tmp_path)) as api:
            assert (await api.post("/api/runs", json=SMALL)).status_code == 422
            assert await answers(api, paths) == before
            for opened in (*ok(await api.get("/api/studies")), ok(await api.get(study))):
                assert opened | {"seconds": 0} == summary | {"seconds": 0}
            for each in (run, study):
                assert (await api.delete(each)).status_code == 204
                refused(await api.get(each), 404, "id")

    asyncio.run(use())


def test_an_unfinished_study_trains_the_cells_that_are_still_allowed(tmp_path, monkeypatch):
    async def use():
        async with client_of(Database(tmp_path)) as api:
            study = await started(api, "studies", STUDY)
            assert ok(await api.post(f"{study}/cancel"))["progress"] == 0

        monkeypatch.setattr(LIMITS, "parameters", 10)
        async with client_of(Database(tmp_path)) as api:
            ok(await api.post(f"{study}/resume"))
            small, large = ok(await api.get(study, params={"wait": 60}))["cells"]
            assert (small["finished"], large["finished"]) == (1, 0)
            assert large["error"]["code"] == "too_many_parameters"
            refused(await api.get(f"{study}/cells/1"), 422, "model.hidden")

    asyncio.run(use())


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
