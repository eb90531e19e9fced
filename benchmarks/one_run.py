"""One run through the REST API, from the request to the finished run, beside the baseline.

Run it as `python -m benchmarks.one_run [dense] [lenet] [seeds]`.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import numpy as np
import torch
from threadpoolctl import threadpool_limits

from benchmarks.baseline import baseline_seconds
from benchmarks.serving import serving
from gradarium.data.dataset import make_dataset
from gradarium.data.images import fashion_mnist
from gradarium.data.images.image_set import open_image_set
from gradarium.data.rows import Rows
from gradarium.engine.batches import TrainingRows
from gradarium.engine.losses import as_targets
from gradarium.engine.stack import Stack
from gradarium.spec.experiment import Experiment
from gradarium.spec.presets import PRESETS

FASHION_MNIST = "/api/datasets/fashion_mnist"
DEBIAN_FOLDER = Path("/usr/share/datasets/fashion-mnist")  # Of the package dataset-fashion-mnist.
MOONS = {"source": "moons", "train_rows": 250}
WIDE = {"source": "linear", "features": 64, "train_rows": 1000}
RELU = {"activation": "relu"}


class Case(NamedTuple):
    name: str
    data: dict[str, Any]
    model: dict[str, Any]
    batch_size: int
    optimizer: str
    steps: int
    target: float

    @property
    def experiment(self) -> Experiment:
        training = {"batch_size": self.batch_size, "optimizer": self.optimizer, "steps": self.steps}
        return Experiment.model_validate(
            {"data": self.data, "model": self.model, "training": training}
        )


# Each takes about a second.
DENSE = [
    Case("2-4-2-1 tanh", MOONS, {"hidden": [4, 2]}, 10, "sgd", 55_000, 7),
    Case("2, six layers of 8, 1; tanh", MOONS, {"hidden": [8] * 6}, 10, "sgd", 27_000, 5.5),
    Case("2-64-64-1 tanh", {"label_noise": 0.1}, {}, 100, "adam", 15_000, 4),
    Case(
        "2-32-32-32-1 ReLU, dropout 0.1",
        MOONS,
        RELU | {"hidden": [32] * 3, "dropout": 0.1},
        32,
        "adam",
        17_000,
        5,
    ),
    Case("2, twenty layers of 32, 1; tanh", MOONS, {"hidden": [32] * 20}, 64, "sgd", 4_000, 3),
    Case(
        "64-256-256-1 ReLU, dropout 0.2",
        WIDE,
        RELU | {"hidden": [256, 256], "dropout": 0.2},
        128,
        "adam",
        1_500,
        2,
    ),
    Case(
        "2, six layers of 64, 1; ReLU, batch norm, residual",
        MOONS,
        RELU | {"hidden": [64] * 6, "norm": "batch", "residual": True},
        64,
        "adam",
        3_500,
        3,
    ),
]
TEN_SEEDS = Case(
    "10 seeds of convolutions of 8 and 16 channels on 12 × 12",
    {"source": "placed_digits"},
    RELU | {"conv": [{"channels": 8}, {"channels": 16}], "hidden": [], "init": "he_normal"},
    64,
    "adam",
    600,
    3,
)

LENET = Case(
    "LeNet on Fashion-MNIST",
    {"source": "fashion_mnist"},
    PRESETS["lenet"].model.model_dump(),
    64,
    "adam",
    1_500,
    1,
)


def served_seconds(api: httpx.Client, experiment: Experiment, seeds: int | None = None) -> float:
    """With `seeds`, it is a study."""
    path, body = "/api/runs", experiment.model_dump()
    if seeds:
        path, body = "/api/studies", {"experiment": body, "seeds": seeds}
    started = time.perf_counter()
    work = api.post(path, json=body).raise_for_status().json()
    work = api.get(f"{path}/{work['id']}?wait=600").json()
    if work["state"] != "finished":
        raise RuntimeError(f"It ended as {work['state']}")
    return time.perf_counter() - started


@torch.inference_mode()
def engine_seconds(experiment: Experiment, rows: Rows) -> float:
    """The steps alone, in this process: nothing is scored or recorded."""
    targets = as_targets(rows.y, experiment.data.output_width)
    training_rows = TrainingRows(rows.inputs, targets, np.ones(len(rows)))
    stack = Stack([experiment], [training_rows], torch.device("cpu"))
    with threadpool_limits(1):
        started = time.perf_counter()
        stack.train(experiment.training.steps)
        return time.perf_counter() - started


def report(
    case: Case,
    rounds: int,
    baseline: Callable[[Experiment, int], float],
    ours: Callable[[Experiment], float],
) -> None:
    """Turn and turn about, and for about as long, so that a noisy machine slows both alike.
    Each round has a new seed."""
    experiments = [case.experiment.reseeded(offset) for offset in range(rounds)]
    fewer = round(case.steps / case.target)
    pairs = [(baseline(each, fewer) / fewer, ours(each) / case.steps) for each in experiments]
    slow, quick = (statistics.median(each) * 1e6 for each in zip(*pairs, strict=True))
    verdict = "" if slow / quick >= case.target else " (missed)"
    figures = f"{slow:,.0f} | {quick:,.1f} | {slow / quick:.2f}×{verdict} | {case.target}×"
    print(f"| {case.name} | {case.batch_size}, {case.optimizer} | {figures} |", flush=True)


def dense(api: httpx.Client, options: argparse.Namespace) -> None:
    for case in DENSE:
        report(case, options.rounds, baseline_seconds, partial(served_seconds, api))


def lenet(api: httpx.Client, options: argparse.Namespace) -> None:
    if not options.fashion_mnist.is_dir():
        print(f"| {LENET.name} | | | | Not measured: no {options.fashion_mnist} | |")
        return
    api.post(f"{FASHION_MNIST}/fetch").raise_for_status()
    while api.get(FASHION_MNIST).json()["state"] == "fetching":
        time.sleep(0.2)
    with tempfile.TemporaryDirectory() as folder:
        fashion_mnist.fetch(str(options.fashion_mnist), Path(folder), lambda done: None)
        images = open_image_set(fashion_mnist.kept_at(Path(folder)))
        dataset = make_dataset(LENET.experiment, images=images)
        baseline = partial(baseline_seconds, rows=dataset.train)
        alone = LENET._replace(name="LeNet, steps alone", steps=400, target=1.4)
        report(alone, options.rounds, baseline, partial(engine_seconds, rows=dataset.train))
        for steps in (1_500, 5_000):
            case = LENET._replace(name=f"{LENET.name}, {steps:,} steps", steps=steps)
            report(case, options.rounds, baseline, partial(served_seconds, api))


def ten_seeds(api: httpx.Client, options: argparse.Namespace) -> None:
    report(
        TEN_SEEDS,
        options.rounds,
        lambda each, steps: 10 * baseline_seconds(each, steps),
        lambda each: served_seconds(api, each, seeds=10),
    )


PARTS = {"dense": dense, "lenet": lenet, "seeds": ten_seeds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--fashion-mnist", type=Path, default=DEBIAN_FOLDER, metavar="FOLDER")
    options = parser.parse_args()
    print("| Network | Batch, optimiser | Baseline µs a step | Gradarium | Speed-up | Target |")
    print("|---|---|---|---|---|---|")
    flags = "--device", "cpu", "--fashion-mnist-from", str(options.fashion_mnist)
    with serving(*flags) as url, httpx.Client(base_url=url, timeout=None) as api:
        served_seconds(api, Experiment())  # Until the server has finished starting.
        for name in options.parts or PARTS:
            PARTS[name](api, options)


if __name__ == "__main__":
    main()
