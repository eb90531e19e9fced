"""From format 1 to format 2. Each function edits one kind of stored thing, in place.

A setting that keeps an old behaviour goes in `spec/versions.py`, which links use too. A new SQL
column goes in `migrate`, as well as in the schema in `store/database.py`.
"""

import hashlib
import sqlite3
from itertools import pairwise
from pathlib import Path

import numpy as np

from gradarium.spec.versions import Json, experiment_to_version_2, recipe_to_version_2
from gradarium.store.migrations.documents import Run, Table, edit_runs, edit_studies, edit_tables


def migrate(db: sqlite3.Connection) -> None:
    edit_runs(db, _run)
    edit_studies(db, _study)
    edit_tables(db, _table)
    _count_unsealings_by_content(db)


def _run(run: Run) -> None:
    """Its record, frame, scene and history."""
    recipe_to_version_2(run.record["recipe"])
    run.record["suspended"] = run.record.pop("dozing")
    _add_update_ratios_and_epochs(run)
    for node in ((run.scene or {}).get("fitted") or {}).get("tree") or ():
        node["threshold_text"] = None
    if run.scene:
        _scene(run.scene)
    if run.frame:
        _diagnoses(run.frame)
        run.frame["sample"] = run.scene and _sample(run.scene)
        for number, layer in enumerate(run.frame["layers"]):
            layer["name"] = f"layers.{number}"
        for layer in run.frame.get("details") or []:
            layer["norm"] = None
        for layer in run.frame.get("network") or []:
            layer.update(norm=None, has_skip=False)


def _scene(scene: Json) -> None:
    scene["weight_shapes"] = [[units, inputs] for inputs, units in pairwise(scene["widths"])]
    scene["rows_scored_at_end"] = None
    scene["inspected_rows"] = min(scene["train"]["scored_rows"], 1000)
    of_classes = "balanced_accuracy" if scene["has_rare_class"] else "accuracy"
    scene["leading_score"] = "r2" if scene["task"] == "regression" else of_classes


def _sample(scene: Json) -> Json | None:
    train, validation = scene["train"], scene["validation"]
    if all(points["scored_rows"] == points["rows"] for points in (train, validation)):
        return None
    return {"train_rows": train["scored_rows"], "validation_rows": validation["scored_rows"]}


def _diagnoses(frame: Json) -> None:
    frame["learning"] = None  # It was not measured then.
    for found in frame["diagnosis"]:
        had_no_best = found["code"] == "overfitting" and "best_step" not in found["measured"]
        found["variant"] = "from_the_start" if had_no_best else None


def _add_update_ratios_and_epochs(run: Run) -> None:
    """The ratios were not measured. Epochs grow in step with steps, as the frame tells."""
    steps, frame = run.history["step"], run.frame
    layers = sum(name.endswith(".gradient_rms") for name in run.history)
    if not layers:  # A classical model.
        return
    for layer in range(layers):
        run.history[f"layers.{layer}.update_ratio"] = np.full(len(steps), np.nan)
    if frame and frame["step"]:
        run.history["epoch"] = steps * frame["epoch"] / frame["step"]
    else:
        run.history["epoch"] = np.where(steps == 0, 0, np.nan)


def _study(study: Json) -> None:
    request = study["request"]
    experiment_to_version_2(request.setdefault("experiment", {}), request.get("vary", {}))
    if "data.train_rows" in request.get("vary", {}) and _has_folds(request):
        request["pool_train_rows"] = True
    for outcome in study["outcomes"].values():
        outcome["train_rows"] = _rows_trained_on(outcome, request)
        if outcome["detail"]:
            experiment_to_version_2(outcome["detail"]["experiment"])
            _scene(outcome["detail"]["scene"])


def _has_folds(request: Json) -> bool:
    in_experiment = request["experiment"].get("data", {}).get("folds")
    return bool(request.get("folds") or in_experiment or "data.folds" in request["vary"])


def _rows_trained_on(outcome: Json, request: Json) -> int | None:
    """As far as format 1 recorded it. A fold's count includes the rows that early stopping held."""
    patience = request["experiment"].get("training", {}).get("patience")
    may_stop_early = patience or "training.patience" in request.get("vary", {})
    if outcome["detail"]:
        return int(outcome["detail"]["scene"]["train"]["rows"])
    if outcome["fold"] and not may_stop_early:
        return int(outcome["fold"]["train_rows"])
    return None


def _table(table: Table) -> None:
    """The options that its file is read with, and its description."""
    for options in (table.options, table.record["options"]):
        options |= {"literal": True, "placeholders": [], "keep_na": None}


def _count_unsealings_by_content(db: sqlite3.Connection) -> None:
    """They were counted by a table's id, so the same file, uploaded again, started from 0."""
    (_, _, database_file) = db.execute("PRAGMA database_list").fetchone()
    tables = db.execute(
        "SELECT id, json_extract(record, '$.options.sheet') FROM tables "
        "WHERE id IN (SELECT data FROM unsealings) AND id NOT IN (SELECT id FROM not_upgraded)"
    )
    for id, sheet in tables.fetchall():
        file = Path(database_file).parent / "tables" / id.encode().hex()
        if not file.exists():
            continue  # Left out of a backup. That is no reason to keep the rest from opening.
        key = hashlib.sha256(file.read_bytes() + (sheet or "").encode()).hexdigest()
        db.execute(
            "INSERT INTO unsealings SELECT visitor, ?, times FROM unsealings WHERE data = ? "
            "ON CONFLICT (visitor, data) DO UPDATE SET times = times + excluded.times",
            [key, id],
        )
        db.execute("DELETE FROM unsealings WHERE data = ?", [id])
