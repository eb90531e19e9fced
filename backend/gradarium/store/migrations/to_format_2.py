"""From format 1 to format 2. Each function edits one kind of stored thing, in place.

A setting that keeps an old behaviour goes in `spec/versions.py`, which links use too. A new SQL
column goes in `migrate`, as well as in the schema in `store/database.py`.
"""

import sqlite3

from gradarium.spec.versions import Json, experiment_to_version_2, recipe_to_version_2
from gradarium.store.migrations.documents import Run, Table, edit_runs, edit_studies, edit_tables


def migrate(db: sqlite3.Connection) -> None:
    edit_runs(db, _run)
    edit_studies(db, _study)
    edit_tables(db, _table)


def _run(run: Run) -> None:
    """Its record, frame, scene and history."""
    recipe_to_version_2(run.record["recipe"])


def _study(study: Json) -> None:
    request = study["request"]
    experiment_to_version_2(request.setdefault("experiment", {}), request.get("vary", {}))
    for outcome in study["outcomes"].values():
        if outcome["detail"]:
            experiment_to_version_2(outcome["detail"]["experiment"])


def _table(table: Table) -> None:
    """The options that its file is read with, and its description."""
