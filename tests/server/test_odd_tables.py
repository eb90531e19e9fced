"""Tables and settings that only the rows can show to be odd get an answer, or a clear refusal."""

import numpy as np
import pandas as pd

from tests.own_tables import as_bytes
from tests.server.calls import ended, ok, refused, start


def uploaded(api, scale=1.0, first_cell=None):
    x = np.random.default_rng(0).random((100, 2)) * scale
    x[0, 0] = first_cell or x[0, 0]
    rows = pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "label": ["x", "y"] * 50})
    table = ok(api.post("/api/tables", files={"file": as_bytes(rows)}))
    return {"table": table["id"], "target": "label"}


def studied(api, data):
    request = {"experiment": {"data": data, "training": {"steps": 5}}}
    return ended(api, f"/api/studies/{ok(api.post('/api/studies', json=request))['id']}")


def test_a_cell_beyond_the_range_of_floats_can_be_cleaned_away(api):
    data = uploaded(api, first_cell=9.9e99) | {"clean": ["invalid"], "bounded": False}
    assert studied(api, data)["state"] == "finished"
    cleaned = ok(api.get(f"{start(api, {'data': data}, paused=True)}/scene"))["altered"]["cleaned"]
    assert min(cleaned["x"][0]) > 1e30


def test_a_tables_width_may_be_given_without_its_row_counts(api):
    assert studied(api, uploaded(api) | {"features": 2})["state"] == "finished"


def test_more_rows_than_a_table_has_are_refused_as_for_built_in_data(api):
    answer = api.post("/api/runs", json={"data": uploaded(api) | {"train_rows": 500}})
    problem = refused(answer, 422, "data.train_rows")
    assert (problem["code"], problem["facts"]["limit"]) == ("too_few_rows", 100)


def test_an_svm_that_overflows_names_the_remedy_and_the_remedy_works(api):
    data, model = uploaded(api, scale=1e20), {"kind": "svm"}
    answer = api.post("/api/runs", json={"data": data | {"standardize": False}, "model": model})
    assert refused(answer, 422, "data.standardize")["code"] == "fit_overflowed"
    run = start(api, {"data": data | {"standardize": True}, "model": model})
    assert ended(api, run)["state"] == "finished"
