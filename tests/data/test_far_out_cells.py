"""No single cell ruins a model, and each such cell is named."""

import numpy as np
import pandas as pd
import pytest

from gradarium.data.outliers import Span, usual_span
from gradarium.spec.versions import upgraded
from tests.building import frame, inspector, trainer
from tests.models import LINEAR, exported
from tests.own_tables import as_table, notes, on_table, prepared


def cars():
    rng = np.random.default_rng(0)
    age, km = rng.integers(1, 11, 100), rng.integers(5, 80, 100) * 1000.0
    price = 12 - 0.7 * age - km / 50_000 + rng.normal(0, 0.2, 100)
    return pd.DataFrame({"age": age, "km": km, "price": price.round(2)})


def fitted(rows, target="price", **settings):
    return trainer(on_table(target, **LINEAR, **settings), steps=200, table=as_table(rows))


@pytest.mark.parametrize("split", ["train", "validation"])
@pytest.mark.parametrize(("column", "code"), [("km", "far_out_input"), ("price", "far_out_target")])
def test_one_far_out_cell_is_named_and_the_other_rows_are_fitted(split, column, code):
    rows = cars()
    place = int(getattr(prepared(rows, "price"), split).ids[0])
    rows.loc[place, column] = 2_000_000
    run = fitted(rows)
    assert frame(run).metrics["r2"] > 0.97
    facts = {"column": column, "row": place + 2, "value": "2000000.0", "count": 1}
    assert notes(run.datasets[0])[code] == facts
    assert frame(fitted(rows, data__bounded=False)).metrics["r2"] < 0.96


def test_a_far_out_target_counts_as_invalid():
    rows = cars()
    rows.loc[3, "price"] *= 1000
    made = prepared(rows, "price", data__split="ordered", data__clean=["invalid"])
    assert made.altered["cleaned"].ids.tolist() == [3]
    assert notes(made)["invalid_dropped"] == {"count": 1}


def test_later_targets_that_are_all_far_out_are_still_scored():
    rows = cars()
    rows.loc[60:, "price"] += 1000
    assert len(prepared(rows, "price", data__split="ordered").validation) == 30


def test_a_long_tail_is_usual_and_values_cut_off_from_it_are_not():
    tail = np.random.default_rng(0).lognormal(0, 1.5, 500)
    whole = Span(tail.min(), tail.max())
    assert usual_span(tail) == whole
    assert usual_span(np.append(tail, [-9999, np.nan, 1e6, 2e6])) == whole
    assert usual_span(np.repeat([0.0, 1.0], [98, 2])) == Span(0, 1)


def test_far_out_values_that_mark_a_rare_class_are_kept():
    amounts = np.random.default_rng(0).random(100) + np.repeat([9, 0], [3, 97])
    rows = pd.DataFrame({"amount": amounts, "fraud": np.where(amounts > 5, "yes", "no")})
    run = fitted(rows, "fraud")
    assert "far_out_input" not in notes(run.datasets[0])
    assert frame(run).metrics["balanced_accuracy"] == 1


def test_a_new_row_beyond_the_bounds_gets_a_sane_answer_and_a_note():
    rows = cars()
    rows.loc[prepared(rows, "price").train.ids[0], "km"] = 2_000_000
    new = [{"age": 4, "km": km} for km in (85_000, 200_000, 2_000_000)]
    found = exported(fitted(rows)).predict_rows(new)
    assert found.predictions[0] == pytest.approx(12 - 2.8 - 1.7, abs=0.3)
    assert all(6 < answer < 9 for answer in found.predictions)
    assert [len(row) for row in found.notes] == [0, 1, 1]


def test_no_count_is_predicted_negative_and_every_score_agrees():
    hour = np.random.default_rng(0).integers(24, size=200)
    rows = pd.DataFrame({"hour": hour, "rentals": np.maximum(0, 20 * (hour - 12))})
    run = fitted(rows, "rentals", data__task="regression")
    held_out = rows.iloc[run.datasets[0].validation.ids]
    answers = np.array(exported(run).predict_rows(held_out.to_dict("records")).predictions)
    assert answers.min() == 0 == min(frame(run, "evaluation").evaluation.predicted)
    r2 = 1 - np.mean((answers - held_out.rentals) ** 2) / held_out.rentals.var(ddof=0)
    assert frame(run).metrics["r2"] == pytest.approx(r2, abs=1e-5)
    assert run.current_row()[run.history.names.index("val_r2"), 0] == pytest.approx(r2, abs=1e-5)
    assert min(frame(run, "picture").picture.y) == 0 < inspector(run).scene.target_range[1]
    below = fitted(rows.assign(rentals=rows.rentals - 1), "rentals", data__task="regression")
    assert exported(below).predict_rows([{"hour": 0}]).predictions[0] < -1


def test_a_recipe_of_version_1_is_prepared_as_it_was():
    rows = cars().assign(took="2h 5m", plan=["pro", "Pro", "basic", "basic"] * 25)
    rows.loc[::2, "took"], rows.loc[0, "km"] = "1h", 2_000_000
    old = upgraded({"experiment": {"data": {"table": "any", "target": "price"}}})["experiment"]
    settings = {f"data__{name}": value for name, value in old["data"].items()}
    made = prepared(rows, "price", data__split="ordered", **settings)
    names = [name for _, name in made.preparation.input_names()]
    assert names[2:] == ["took = 1h", "took = 2h 5m", "plan = Pro", "plan = basic", "plan = pro"]
    km = rows.km[made.train.ids]
    np.testing.assert_allclose(made.train.x[:, 1], (km - km.mean()) / km.std(ddof=0), atol=1e-5)
