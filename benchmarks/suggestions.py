"""The suggested experiment beside untuned boosting and a linear model, on the same rows.

    python -m benchmarks.suggestions [FOLDER] [--seeds N] [--first-seed S]

It always uses scikit-learn's data. A FOLDER adds the tables that its `expected.json` lists, as
[{"file": "churn.csv", "target": "left"}]. A target may be a column's position.
"""

import argparse
import json
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from sklearn import datasets
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import get_scorer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from gradarium.data.rows import Dataset
from gradarium.data.tables import Table, read_table
from gradarium.spec.experiment import Experiment
from gradarium.spec.recipe import Recipe
from gradarium.spec.table import ReadOptions
from gradarium.training.inspector import Inspector
from gradarium.training.preparing import prepare
from gradarium.training.suggestion import suggested_for
from gradarium.training.trainer import Trainer

_BUNDLED = ("iris", "wine", "breast_cancer", "diabetes", "digits")


def tables_in(folder: Path | None) -> Iterator[tuple[str, Table, str]]:
    """Each with its name and its target."""
    listed = json.loads((folder / "expected.json").read_text("utf-8")) if folder else []
    for entry in listed:
        table = read_table((Path(folder or "") / entry["file"]).read_bytes(), ReadOptions())
        target = entry["target"]
        yield entry["file"], table, table.frame.columns[target] if type(target) is int else target
    for name in _BUNDLED:
        content = getattr(datasets, f"load_{name}")(as_frame=True).frame.to_csv(index=False)
        yield name, read_table(content.encode(), ReadOptions()), "target"


def baselines(has_classes: bool) -> dict[str, Any]:
    """They prepare the columns for themselves, so they share nothing of ours but the reading."""
    numbers = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    words = OneHotEncoder(handle_unknown="ignore", max_categories=50, sparse_output=False)
    encoding = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (words, make_column_selector(dtype_include="category")),
    )
    boosting = HistGradientBoostingClassifier if has_classes else HistGradientBoostingRegressor
    linear = LogisticRegression(max_iter=1000) if has_classes else Ridge()
    return {
        "boosting": make_pipeline(encoding, boosting(random_state=0)),
        "linear": make_pipeline(encoding, linear),
    }


def scores_of_baselines(table: Table, dataset: Dataset, metrics: list[str]) -> dict[str, Any]:
    rows = table.frame.dropna(subset=str(dataset.data.target))[dataset.data.columns or []]
    train, validation = dataset.train, dataset.validation
    found = {}
    for name, model in baselines(bool(dataset.class_names)).items():
        model.fit(rows.iloc[train.ids], train.y)
        scored = rows.iloc[validation.ids], validation.y
        found[name] = {metric: get_scorer(metric)(model, *scored) for metric in metrics}
    return found


def scores_on(table: Table, target: str, seed: int) -> pd.DataFrame:
    """[metric, model]. The seed decides the split, and the suggestion sees its training rows."""
    start = Experiment.model_validate({"seed": seed, "data": {"table": "any", "target": target}})
    suggestion = suggested_for(start, table)
    prepared = prepare(suggestion, table)
    recipe = Recipe(experiment=suggestion).with_data(prepared.dataset.data)
    run = Trainer([recipe], [prepared], torch.device("cpu"), "single")
    run.advance(recipe.last_step)
    classes = len(run.datasets[0].class_names)
    metrics = {0: ["r2"], 2: ["roc_auc", "accuracy"]}.get(classes, ["accuracy"])
    measured = Inspector(run).frame().metrics
    ours = {metric: measured[metric] for metric in metrics}
    return pd.DataFrame({"suggested": ours} | scores_of_baselines(table, run.datasets[0], metrics))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=2000)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    torch.set_num_threads(1)
    warnings.simplefilter("ignore")

    print("| Table | Rows | Score | Suggested | Boosting | Linear | Ahead of the better |")
    print("|---|---|---|---|---|---|---|")
    means = []
    for name, table, target in tables_in(options.folder):
        by_seed = pd.concat([scores_on(table, target, seed) for seed in seeds])
        mean = by_seed.groupby(level=0, sort=False).mean()
        mean["ahead"] = mean.suggested - mean[["boosting", "linear"]].max(axis=1)
        means.append(mean)
        for metric, (*scores, ahead) in zip(mean.index, mean.to_numpy(), strict=True):
            cells = [name, f"{len(table.frame):,}", metric, *(f"{each:.3f}" for each in scores)]
            print("|", " | ".join(cells), f"| {ahead:+.3f} |", flush=True)
    for place, metric in ((0, "ROC AUC"), (-1, "accuracy")):
        rows = [mean.iloc[place] for mean in means]
        median = np.median([row.ahead for row in rows])
        least = min(row.suggested - row.linear for row in rows)
        print(f"\nWith two classes judged by {metric}: {median:+.3f} ahead of the better in the")
        print(f"median, and at worst {least:+.3f} ahead of the linear model.")


if __name__ == "__main__":
    main()
