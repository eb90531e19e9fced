"""A table of 50 columns: from its upload to a trained model, its remedies and its predictions.

Run it as `python -m benchmarks.tables`.
"""

import io
import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import numpy as np
import pandas as pd

from benchmarks.serving import serving
from benchmarks.timing import Seconds, print_rows, seconds_of
from gradarium.spec.experiment import Experiment
from tests.browser.driver import Playground, chromium

_CHOICES: dict[str, dict[str, Any]] = {
    "SMOTE": {"data.balance": "smote"},
    "core rows": {"data.balance": "core"},
    "suspect labels dropped": {"data.clean": ["suspect_labels"]},
    "a tree": {"model.kind": "tree"},
}


def made_up_table(rows: int) -> bytes:
    """An identifier, 40 numbers with some gaps, 8 categories and a target."""
    rng = np.random.default_rng(rows)
    numbers = rng.normal(size=(rows, 40)).round(4)
    target = np.where(numbers[:, 0] * numbers[:, 1] + rng.normal(size=rows) > 1, "yes", "no")
    numbers[:, :5][rng.random((rows, 5)) < 0.02] = np.nan
    table = pd.DataFrame(numbers).add_prefix("measure_")
    for column in range(8):
        table[f"kind_{column}"] = rng.choice(["north", "south", "east", "west", "other"], rows)
    table.insert(0, "id", np.arange(rows))
    return table.assign(target=target).to_csv(index=False).encode()


def as_workbook(content: bytes) -> bytes:
    file = io.BytesIO()
    pd.read_csv(io.BytesIO(content)).to_excel(file, index=False, engine="xlsxwriter")
    return file.getvalue()


def through_rest(url: str, content: bytes, *, with_choices: bool) -> Seconds:
    seconds = Seconds()
    with httpx.Client(base_url=url, timeout=None) as api:

        def timed(name: str, method: str, path: str, **more: Any) -> httpx.Response:
            response = api.request(method, path, **more).raise_for_status()
            seconds[name] = seconds.get(name, 0) + response.elapsed.total_seconds()
            return response

        table = timed("Preview (target 3)", "POST", "/api/tables", files={"file": content}).json()
        first_frame = partial(timed, "First frame after that (target 3)")
        fields = first_frame("GET", f"/api/tables/{table['id']}/experiment?target=target").json()
        run = f"/api/runs/{first_frame('POST', '/api/runs', json=fields).json()['id']}"
        timed("Trained after that", "GET", f"{run}?wait=600")
        timed(
            "Predicting the whole file", "POST", f"{run}/predictions.csv", files={"file": content}
        )
        for name, settings in _CHOICES.items() if with_choices else ():
            changed = Experiment.model_validate(fields).with_settings(settings).model_dump()
            timed(f"First frame with {name}", "POST", "/api/runs?paused=true", json=changed)
    return seconds


def through_page(url: str, file: Path) -> Seconds:
    with chromium() as browser:
        app = Playground(browser, url).open()
        app.button("Your table").click()

        def preview() -> None:
            app.page.locator("dialog input[type=file]").set_input_files(file)
            app.page.get_by_role("combobox", name="Column to predict").wait_for()

        seconds = {"Preview (target 3)": seconds_of(preview)}
        seconds["First frame after that (target 3)"] = seconds_of(lambda: app.train_on("target"))
        app.leave()
    return seconds


def through_command(file: Path) -> Seconds:
    experiment = file.with_suffix(".json")
    experiment.write_text(json.dumps({"data": {"target": "target"}}), encoding="utf-8")
    command = [sys.executable, "-m", "gradarium", "train", str(experiment), "--table", str(file)]
    train = partial(subprocess.run, command, check=True, capture_output=True)
    return {"`gradarium train --table`": seconds_of(train)}


def main() -> None:
    tables = {f"{rows:,} rows": made_up_table(rows) for rows in (1_000, 100_000, 200_000)}
    tables["100,000 as xlsx"] = as_workbook(tables["100,000 rows"])
    print("| Seconds |", " | ".join(tables), "|\n|---|" + "---|" * len(tables))
    with serving("--device", "cpu") as url, tempfile.TemporaryDirectory() as folder:
        through_rest(url, made_up_table(200), with_choices=True)  # Loads every library.
        files = [Path(folder) / str(number) for number in range(len(tables))]
        for file, content in zip(files, tables.values(), strict=True):
            file.write_bytes(content)
        by_rest = [
            through_rest(url, content, with_choices="xlsx" not in name)
            for name, content in tables.items()
        ]
        print_rows("REST", by_rest)
        print_rows("Page", [through_page(url, file) for file in files])
        print_rows("Command", list(map(through_command, files)))


if __name__ == "__main__":
    main()
