"""Columns that people really have are used: times, durations, counts of weeks, and untidy ones."""

import numpy as np
import pandas as pd
import pytest

from gradarium.data.messages import DataError
from gradarium.data.tables import read_table
from gradarium.spec.table import ReadOptions
from tests.building import frame, inspector, trainer
from tests.models import LINEAR, exported
from tests.own_tables import as_bytes, as_table, notes, on_table, prepared


def column(cells, name="x", **options):
    rows = pd.DataFrame({name: cells, "k": 1, "y": 2})
    return read_table(as_bytes(rows), ReadOptions(header=1, separator=",", **options))


def kind_of(table):
    return table.description.columns[0].kind


def fitted(rows):
    return trainer(on_table("y", **LINEAR), steps=200, table=as_table(rows))


def moments(count=300):
    minutes = np.random.default_rng(0).integers(2 * 365 * 24 * 60, size=count)
    return pd.Series(pd.Timestamp("1969-01-01") + pd.to_timedelta(minutes, "min"))


@pytest.mark.parametrize(
    ("cells", "kind", "hours"),
    [
        (["08:30", "0:00", "23:45"], "time", [8.5, 0, 23.75]),
        (["8:30 PM", "12:15 am"], "time", [20.5, 0.25]),
        (["2h 50m", "45m", "3h"], "duration", [2 + 50 / 60, 0.75, 3]),
        (["1.5 hours", "90 mins", "2 days"], "duration", [1.5, 1.5, 48]),
        (["2小时30分", "1天", "15分钟"], "duration", [2.5, 24, 0.25]),
        (["26:15", "1:30"], "duration", [26.25, 1.5]),
        (["1 day, 2:00:00", "0:30:00"], "duration", [26, 0.5]),
    ],
)
def test_times_and_durations_are_hours(cells, kind, hours):
    table = column(cells)
    assert (kind_of(table), table.frame.x.tolist()) == (kind, pytest.approx(hours))
    assert kind_of(column(cells, literal=True)) == "category"


@pytest.mark.parametrize(
    "cells", [["5m", "10m"], ["20s", "30s"], ["85分", "90分"], ["2:1", "0:3"], ["19:30", "1:02:10"]]
)
def test_what_only_looks_like_a_time_stays_a_category(cells):
    assert kind_of(column(cells)) == "category"


def test_the_parts_of_a_date_are_those_of_the_calendar():
    when = moments()
    made = prepared(pd.DataFrame({"when": when, "y": np.arange(300)}), "y")
    names = [name for _, name in made.preparation.input_names()]
    x, trained = dict(zip(names, made.train.x.T, strict=True)), when[made.train.ids].dt
    angle = 2 * np.pi * (trained.hour + trained.minute / 60) / 24
    np.testing.assert_allclose(x["when: sin(hour)"], np.sin(angle), atol=1e-5)
    np.testing.assert_array_equal(x["when: weekday = 1"], trained.day_name() == "Monday")
    np.testing.assert_array_equal(x["when: month = 12"], trained.month == 12)


@pytest.mark.parametrize("spelling", ["%Y-%m-%d %H:%M:%S", "%H:%M"])
def test_the_hour_decides_in_training_and_in_new_rows(spelling):
    when = moments()
    at_work = np.where(when.dt.hour.between(8, 19), "in", "out")
    run = fitted(pd.DataFrame({"when": when.dt.strftime(spelling), "y": at_work}))
    assert frame(run).metrics["accuracy"] > 0.93
    new = [{"when": pd.Timestamp(1970, 5, 5, hour).strftime(spelling)} for hour in (13, 2)]
    assert exported(run).predict_rows(new).predictions == ["in", "out"]


def test_a_duration_is_a_quantity_however_a_new_row_spells_it():
    minutes = np.arange(60, 900, 7)
    written = [f"{each // 60}h {each % 60}m" for each in minutes]
    model = exported(fitted(pd.DataFrame({"took": written, "y": 3 * minutes})))
    new = [{"took": each} for each in ("2h 50m", "2:50", "170 min", "2小时50分")]
    assert model.predict_rows(new).predictions == pytest.approx([510] * 4, abs=2)
    with pytest.raises(DataError, match="“170”, which does not read as a duration"):
        model.predict_rows([{"took": 170}])


def test_a_tree_splits_at_a_date():
    rows = pd.DataFrame({"signup": pd.date_range("2023-07-01", periods=4).repeat(10)})
    rows["y"] = np.where(rows.signup > "2023-07-02", "late", "early")
    run = trainer(on_table("y", model__kind="tree"), table=as_table(rows))
    assert inspector(run).scene.fitted.tree[0].threshold_text == "2023-07-02 12:00"


@pytest.mark.parametrize(
    ("name", "is_identifier"),
    [("week", False), ("Day_no", False), ("周次", False), ("n", True), ("weekly", True)],
)
def test_a_first_column_that_counts_is_kept_only_if_it_counts_time(name, is_identifier):
    assert column(range(1, 41), name).description.columns[0].identifier == is_identifier


def test_a_stray_word_among_many_numbers_is_a_gap_in_training_and_in_new_rows():
    income = np.arange(20_000, 80_000, 1000)
    rows = pd.DataFrame({"income": income.astype(str), "y": income / 1000})
    rows.loc[7, "income"] = "unknown"
    table = as_table(rows)
    assert (kind_of(table), table.description.columns[0].missing) == ("number", 1)
    assert table.description.notes[0].facts["values"] == ["unknown"]
    assert read_table(as_bytes(rows), table.description.options).frame.equals(table.frame)
    new = [{"income": "unknown"}, {"income": None}, {"income": 30_000}]
    unknown, gap, known = exported(fitted(rows)).predict_rows(new).predictions
    assert (unknown, known) == (gap, pytest.approx(30, abs=1))
    assert kind_of(column(["1", "2", "3", "studio"] * 20)) == "category"


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["5%", "9", "24%", "0.1", "7%"], [0.05, 0.09, 0.24, 0.1, 0.07]),
        (["55", "60%", "70"], [55, 60, 70]),
    ],
)
def test_a_column_has_one_scale_of_percentages(cells, values):
    table = column(cells)
    assert table.frame.x.tolist() == pytest.approx(values)
    assert [note.code for note in table.description.notes] == ["percent_mended"]


def test_na_is_a_class_among_codes_and_a_gap_elsewhere():
    rows = pd.DataFrame({"sales": range(30), "y": ["EU", "NA", "APAC"] * 10})
    assert prepared(rows, "y").class_names == ["APAC", "EU", "NA"]
    assert column(["EU", "NA"], keep_na=False).written("x") == ["EU", None]
    assert column(["YES", "NO", "NA"]).written("x")[2] is None
    assert column(["Europe", "NA"], keep_na=True).written("x") == ["Europe", "NA"]
    from_r = as_table(rows.assign(sales=["NA", *range(29)]))
    assert from_r.frame.y.isna().sum() == 10


def test_spellings_are_one_category_in_inputs_and_in_the_target():
    sex = ["male", "Male", "Male", "ＭＡＬＥ", "Female", "Female", "female.", "Fe male"] * 5
    made = prepared(pd.DataFrame({"sex": sex, "y": ["yes", "no", "No", "No", "Yes"] * 8}), "y")
    assert [name for _, name in made.preparation.input_names()] == ["sex = Female", "sex = Male"]
    assert made.class_names == ["No", "yes"]


def test_spellings_stay_apart_on_request_or_where_they_are_all_that_differs():
    assert column(["Aa", "aa", "Bb"] * 4).description.columns[0].distinct == 2
    assert column(["Aa", "aa", "Bb"] * 4, kinds={"x": "exact"}).description.columns[0].distinct == 3
    genes = pd.DataFrame({"gene": ["AA", "Aa", "aa"] * 20, "y": ["dark", "mid", "pale"] * 20})
    new = [{"gene": "aa"}, {"gene": "Aa"}]
    assert exported(fitted(genes)).predict_rows(new).predictions == ["pale", "mid"]


def test_whole_numbers_that_may_be_codes_are_named_and_can_be_taken_as_such():
    rng = np.random.default_rng(0)
    codes = rng.integers(12, size=240)
    rows = pd.DataFrame({"zipcode": 98_001 + 7 * codes, "crop": codes + 1, "y": codes * 37 % 11.5})
    assert notes(prepared(rows, "crop"))["task_guessed_quantity"] == {"column": "crop", "count": 12}
    assert "task_guessed_classes" in notes(prepared(rows, "crop", data__task="classification"))
    rows = rows.drop(columns="crop")
    assert notes(prepared(rows, "y"))["kind_guessed_number"] == {"column": "zipcode", "count": 12}
    start = on_table("y", data__as_categories=["zipcode"], **LINEAR)
    run = trainer(start, steps=300, table=as_table(rows))
    assert frame(run).metrics["r2"] > 0.99
    assert "kind_guessed_number" not in notes(run.datasets[0])
    answer = exported(run).predict_rows([{"zipcode": 98_008}]).predictions
    assert answer == pytest.approx([37 % 11.5], abs=0.1)
