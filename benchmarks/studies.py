"""Two studies through the REST API, beside training their models one after another.

Run it as `python -m benchmarks.studies`.
"""

import statistics
import time
import warnings

import httpx
import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier

from benchmarks.baseline import baseline_seconds
from benchmarks.serving import serving
from gradarium.data.dataset import make_dataset
from gradarium.spec.experiment import Experiment
from gradarium.spec.presets import PRESETS

ROUNDS, MODELS = 3, 60
DECAYS = np.geomspace(1e-5, 1, 12).tolist()
HEADINGS = "| Work | Baseline | Its time | Gradarium | Speed-up | Target |\n" + "|---" * 6 + "|"
SMALL = Experiment.model_validate(
    {
        "data": {"train_rows": 48, "validation_rows": 12, "noise": 0.3},
        "model": {"hidden": [16], "activation": "relu"},
        "training": {"learning_rate": 0.01, "steps": 1000},
    }
)


def served_seconds(
    api: httpx.Client, experiment: Experiment, repeats: dict[str, int], decays: list[float]
) -> float:
    request = {"experiment": experiment.model_dump(), "vary": {"training.weight_decay": decays}}
    started = time.perf_counter()
    study = api.post("/api/studies", json=request | repeats).raise_for_status().json()
    study = api.get(f"/api/studies/{study['id']}?wait=600").json()
    if sum(cell["finished"] for cell in study["cells"]) != study["models"]:
        raise RuntimeError("The study did not finish")
    return time.perf_counter() - started


def loop_seconds(experiment: Experiment) -> float:
    decayed = experiment.with_settings({"training.weight_decay": 0.001})
    return MODELS * baseline_seconds(decayed, experiment.training.steps)


def grid_search_seconds() -> float:
    """The same rows, network, optimiser and number of steps."""
    dataset = make_dataset(SMALL)
    rows = dataset.train + dataset.validation
    network = MLPClassifier([16], learning_rate_init=0.01, max_iter=1000, n_iter_no_change=1000)
    started = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        GridSearchCV(network, {"alpha": DECAYS}, cv=5, refit=False).fit(rows.x, rows.y)
    return time.perf_counter() - started


def report(study: str, baseline: str, theirs: float, ours: float, target: float) -> None:
    verdict = "" if theirs / ours >= target else " (missed)"
    figures = f"{theirs:.1f} s | {ours:.2f} s | {theirs / ours:.0f}×{verdict} | {target}×"
    print(f"| {study} | {baseline} | {figures} |", flush=True)


def main() -> None:
    print(HEADINGS)
    with serving("--device", "cpu") as url, httpx.Client(base_url=url, timeout=None) as api:

        def medians(experiment: Experiment, **repeats: int) -> tuple[float, float]:
            pairs = [
                (loop_seconds(experiment), served_seconds(api, experiment, repeats, DECAYS))
                for _ in range(ROUNDS)
            ]
            theirs, ours = (statistics.median(each) for each in zip(*pairs, strict=True))
            return theirs, ours

        name, (theirs, ours) = "12 decays × 5 folds of 2-16-1", medians(SMALL, folds=5)
        report(name, "the loop, 60 times", theirs, ours, 60)
        report(name, "`GridSearchCV`", grid_search_seconds(), ours, 10)
        opening = medians(PRESETS["opening"], seeds=5)
        report("12 decays × 5 seeds of 2-64-64-1", "the loop, 60 times", *opening, 7)


if __name__ == "__main__":
    main()
