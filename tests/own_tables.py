"""Tables of our own making."""

import numpy as np
import pandas as pd

from gradarium.data.dataset import make_dataset
from gradarium.data.tables import read_table
from gradarium.spec.table import ReadOptions
from tests.building import experiment


def customers():
    """A table with a little of everything. `left` depends on `spend` and `plan`."""
    rng = np.random.default_rng(0)
    rows = 240
    spend, plan = rng.normal(50, 15, rows).round(2), rng.choice(["basic", "plus", "pro"], rows)
    left = (spend - 50) / 6 + 2 * (plan == "pro") + rng.logistic(size=rows) > 3.5
    return pd.DataFrame(
        {
            "customer_id": [f"C{number:04}" for number in range(rows)],
            "joined": pd.Timestamp("2020-01-01")
            + pd.to_timedelta(rng.integers(60, size=rows), "D"),
            "shop": rng.choice(list("ABCDEFGHIJKL"), rows),
            "age": np.where(rng.random(rows) < 0.1, np.nan, rng.integers(18, 80, rows)),
            "spend": spend,
            "plan": plan,
            "left": np.where(left, "yes", "no"),
        }
    )


def as_bytes(frame):
    return frame.to_csv(index=False).encode()


def as_table(frame):
    return read_table(as_bytes(frame), ReadOptions())


def on_table(target="left", **settings):
    return experiment(data={"table": "any", "target": target}, **settings)


def prepared(rows, target="left", **settings):
    return make_dataset(on_table(target, **settings), as_table(rows))


def notes(dataset):
    return {note.code: note.facts for note in dataset.notes}
