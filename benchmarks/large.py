"""Each feature on a small input and on large ones, through REST, the page and the command line.

Run it as `python -m benchmarks.large [CASE ...] [--through REST Page Command]`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import httpx

from benchmarks.baseline import baseline_seconds
from benchmarks.page import TIME_CLICK
from benchmarks.serving import serving
from benchmarks.timing import Seconds, print_rows, seconds_of
from gradarium.spec.experiment import Experiment
from tests.browser.driver import Playground, chromium

Fields = dict[str, Any]

CASES: dict[str, Fields] = {
    "small": {"training": {"steps": 3000}},
    "50 layers": {"model": {"hidden": [48] * 50}, "training": {"steps": 3000}},
    "width 512": {"model": {"hidden": [512] * 3}, "training": {"steps": 1500}},
    "1,000 features": {
        "data": {"source": "linear", "features": 1000, "train_rows": 5000},
        "training": {"steps": 3000},
    },
    "100,000 rows": {
        "data": {"train_rows": 100_000, "validation_rows": 20_000},
        "training": {"steps": 10_000},
    },
    "a million steps": {"training": {"steps": 1_000_000}},
}
_ALL_PARTS = ["picture", "network", "details", "evaluation", "importance"]
_MOST_BASELINE_STEPS = 5000
_TIME_SCRUB = """async (step) => {
    const slider = document.querySelector(".timeline input");
    const shown = document.querySelector("[data-readout=step]");
    const start = performance.now();
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    while (shown.textContent !== `step ${step.toLocaleString("en")}`) {
        await new Promise(requestAnimationFrame);
    }
    return performance.now() - start;
}"""


def through_rest(url: str, fields: Fields) -> Seconds:
    seconds, steps = Seconds(), fields["training"]["steps"]
    with httpx.Client(base_url=url, timeout=None) as api:

        def timed(name: str, method: str, path: str, **more: Any) -> httpx.Response:
            response = api.request(method, path, **more).raise_for_status()
            seconds[name] = response.elapsed.total_seconds()
            return response

        started = timed("First frame", "POST", "/api/runs?paused=true", json=fields)
        run = f"/api/runs/{started.json()['id']}"
        timed("Training", "POST", f"{run}/advance?steps={steps}")
        part = min(steps, _MOST_BASELINE_STEPS)
        baseline = baseline_seconds(Experiment.model_validate(fields), part)
        seconds["Training in the plain loop"] = baseline * steps / part
        timed("An edit", "PATCH", run, json={"training": {"weight_decay": 0.01}})
        timed("A frame with every part", "GET", f"{run}/frame", params={"parts": _ALL_PARTS})
        timed("A frame far back", "GET", f"{run}/frame?step={steps // 3}")
        timed("A fork from there", "POST", f"{run}/fork", json={"step": steps // 3})
        for name in ("history.csv", "data", "weights.safetensors", "script.py", "bundle.zip"):
            timed(f"`{name}`", "GET", f"{run}/{name}")
    return seconds


def through_page(url: str, fields: Fields) -> Seconds:
    steps = fields["training"]["steps"]
    with chromium() as browser:
        app = Playground(browser, url)
        seconds = {"Link to first frame": seconds_of(lambda: app.open(fields))}
        app.choose("Pace", "Flat out")
        ended = app.readout("step").filter(has_text=f"step {steps:,}")
        seconds["Training, flat out"] = seconds_of(lambda: ended.wait_for(timeout=600_000))
        seconds["A scrub far back"] = app.page.evaluate(_TIME_SCRUB, steps // 3) / 1000
        app.page.evaluate(_TIME_SCRUB, steps)
        for name, click in {
            "Dropout switched on": ["[role=switch]", "loss", "marker"],
            "A new activation": [
                "[data-control='model.activation'] [aria-pressed=false]",
                *("gradients", "run"),
            ],
        }.items():
            app.page.wait_for_timeout(1000)  # For the step before to be over.
            seconds[name] = app.page.evaluate(TIME_CLICK, click) / 1000
        app.leave()
    return seconds


def through_command(_url: str, fields: Fields) -> Seconds:
    """Beside the same experiment as a plain PyTorch script, start-up included in both."""
    with tempfile.TemporaryDirectory() as folder:

        def python(*arguments: str) -> float:
            command = [sys.executable, *arguments]
            return seconds_of(
                lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True)
            )

        (Path(folder) / "experiment.json").write_text(json.dumps(fields), encoding="utf-8")
        train = "-m", "gradarium", "train", "experiment.json"
        if fields["training"]["steps"] > 100_000:  # The others would take many minutes.
            return {"`gradarium train`": python(*train)}
        return {
            "`gradarium train`": python(*train),
            "With `--out`": python(*train, "--out", "out"),
            "The exported script": python("out/script.py"),
        }


INTERFACES = {"REST": through_rest, "Page": through_page, "Command": through_command}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="; ".join(CASES))
    parser.add_argument("--through", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    options = parser.parse_args()
    names = options.cases or list(CASES)
    print("| Seconds |", " | ".join(names), "|\n|---|" + "---|" * len(names))
    with serving("--device", "cpu") as url:
        through_rest(url, CASES["small"])  # Until the server has finished starting.
        for interface in options.through:
            print_rows(interface, [INTERFACES[interface](url, CASES[name]) for name in names])


if __name__ == "__main__":
    main()
