"""One run through the REST API, from the request to the finished run, beside the baseline.

Run it as `python -m benchmarks.one_run`.
"""

import statistics
import time
from typing import Any

import httpx

from benchmarks.baseline import baseline_seconds
from benchmarks.serving import serving
from gradarium.spec.experiment import Experiment

ROUNDS = 5
MOONS = {"source": "moons", "train_rows": 250}
WIDE = {"source": "linear", "features": 64, "train_rows": 1000}

# Name, data, model, batch size, optimiser, steps that take about a second, and the target.
CASES: list[tuple[str, dict[str, Any], dict[str, Any], int, str, int, float]] = [
    ("2-4-2-1 tanh", MOONS, {"hidden": [4, 2]}, 10, "sgd", 45_000, 6),
    ("2, six layers of 8, 1; tanh", MOONS, {"hidden": [8] * 6}, 10, "sgd", 22_000, 5),
    ("2-64-64-1 tanh", {"label_noise": 0.1}, {}, 100, "adam", 14_000, 3),
    (
        "2-32-32-32-1 ReLU, dropout 0.1",
        MOONS,
        {"hidden": [32] * 3, "activation": "relu", "dropout": 0.1},
        32,
        "adam",
        15_000,
        4,
    ),
    ("2, twenty layers of 32, 1; tanh", MOONS, {"hidden": [32] * 20}, 64, "sgd", 4_000, 2.5),
    (
        "64-256-256-1 ReLU, dropout 0.2",
        WIDE,
        {"hidden": [256, 256], "activation": "relu", "dropout": 0.2},
        128,
        "adam",
        1_000,
        1.2,
    ),
]


def served_seconds(api: httpx.Client, experiment: Experiment) -> float:
    started = time.perf_counter()
    run = api.post("/api/runs", json=experiment.model_dump()).raise_for_status().json()
    run = api.get(f"/api/runs/{run['id']}?wait=600").json()
    if run["state"] != "finished":
        raise RuntimeError(f"The run ended as {run['state']}")
    return time.perf_counter() - started


def main() -> None:
    print("| Network | Batch, optimiser | Baseline µs a step | Gradarium | Speed-up | Target |")
    print("|---|---|---|---|---|---|")
    with serving("--device", "cpu") as url, httpx.Client(base_url=url, timeout=None) as api:
        for name, data, model, batch_size, optimizer, steps, target in CASES:
            training = {"batch_size": batch_size, "optimizer": optimizer, "steps": steps}
            experiment = Experiment.model_validate(
                {"data": data, "model": model, "training": training}
            )
            # Turn and turn about, so that a noisy machine slows both alike.
            pairs = [
                (baseline_seconds(experiment, steps // 4) * 4, served_seconds(api, experiment))
                for _ in range(ROUNDS)
            ]
            theirs, ours = (
                statistics.median(each) / steps * 1e6 for each in zip(*pairs, strict=True)
            )
            verdict = "" if theirs / ours >= target else " (missed)"
            print(
                f"| {name} | {batch_size}, {optimizer} | {theirs:.0f} | {ours:.1f} "
                f"| {theirs / ours:.1f}×{verdict} | {target}× |",
                flush=True,
            )


if __name__ == "__main__":
    main()
