"""The experiment that is suggested for a table."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes, make_friedman1

from gradarium.training.suggestion import suggested_for
from tests.building import frame, trainer
from tests.own_tables import as_table, notes, on_table, prepared


def r2_of_suggestion(x, y):
    table = as_table(pd.DataFrame(x).add_prefix("x").assign(y=y))
    start = suggested_for(on_table("y"), table)
    run = trainer(start, steps=start.training.steps, table=table)
    return frame(run, "evaluation").evaluation.scores["r2"]


def test_it_is_level_with_a_line_where_one_will_do_and_beats_it_elsewhere():
    straight = r2_of_suggestion(*load_diabetes(return_X_y=True))
    curved = r2_of_suggestion(*make_friedman1(600, n_features=6, noise=1, random_state=0))
    assert straight.value > straight.linear - 0.02
    assert curved.value > curved.linear + 0.1


def readings(y):
    hours = pd.date_range("2024-01-01", periods=len(y), freq="h")
    return pd.DataFrame({"at": hours, "load": np.arange(len(y)) % 7, "y": y})


NOISE = np.random.default_rng(0).normal(size=300)
WAVE = np.sin(np.arange(300) / 15)


@pytest.mark.parametrize(
    ("rows", "split"),
    [
        (readings(WAVE), "date"),
        (readings(WAVE)[::-1], "date"),
        (readings(np.where(WAVE > 0, "on", "off")), "date"),
        (readings(WAVE).sample(frac=1, random_state=0), None),
        (readings(NOISE), None),
        (readings(NOISE + np.arange(300)), None),
        (readings(np.repeat(["sound", "broken"], [250, 50])), None),
    ],
)
def test_it_splits_by_date_where_neighbours_in_time_are_alike(rows, split):
    assert suggested_for(on_table("y"), as_table(rows)).data.split == split


def test_a_shuffled_split_of_such_rows_is_blamed_and_not_the_date():
    shuffled = notes(prepared(readings(WAVE), "y"))
    by_date = notes(prepared(readings(WAVE), "y", data__split="date", data__split_column="at"))
    assert shuffled["in_time_order"] == {"column": "at"}
    assert "gives_target_away" not in shuffled | by_date
    assert "in_time_order" not in by_date
