"""An upgrade happens once and in order, and wholly or not at all."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from gradarium.store import migrations
from gradarium.store.damage import DamagedError
from gradarium.store.database import Database
from gradarium.store.directory import DirectoryError, read_format
from gradarium.store.migrations.documents import edit_runs
from gradarium.store.runs import load_run
from tests.store.released import EXPECTED, unpacked

FORMAT = str(migrations.FORMAT)
DIES_AFTER = """
import os, sys
from pathlib import Path
from gradarium.store import database, migrations

def dying_after(work):
    return lambda *arguments: (work(*arguments), os._exit(9))

{sabotage}
database.Database(Path(sys.argv[1]))
"""


def dump(directory):
    with closing(sqlite3.connect(directory / "gradarium.db")) as db:
        return [*db.execute("PRAGMA user_version"), *db.iterdump()]


@pytest.fixture
def old(tmp_path):
    return unpacked(tmp_path / "old")


def test_steps_run_once_and_in_order(old, monkeypatch, tmp_path):
    ran = []
    steps = {number: lambda _, number=number: ran.append(number) for number in (3, 2)}
    monkeypatch.setattr(migrations, "STEPS", steps)
    monkeypatch.setattr(migrations, "FORMAT", 3)
    monkeypatch.setattr("gradarium.store.database.FORMAT", 3)
    for directory in (old, old, tmp_path / "new"):
        Database(directory).close()
        assert (ran, read_format(directory)) == ([2, 3], "3")


def test_a_step_that_fails_changes_nothing(old, monkeypatch):
    step, before = migrations.STEPS[2], dump(old)
    monkeypatch.setitem(migrations.STEPS, 2, lambda db: (step(db), 1 / 0))
    with pytest.raises(DirectoryError, match=r"Cannot upgrade .* division by zero"):
        Database(old)
    assert (dump(old), read_format(old)) == (before, "1")


def test_a_damaged_record_is_left_as_it_was_and_the_rest_is_upgraded(old, tmp_path):
    run, study = EXPECTED["runs"][0]["id"], EXPECTED["studies"][0]["id"]
    with closing(sqlite3.connect(old / "gradarium.db")) as db, db:
        db.execute("UPDATE runs SET frame = '{}{' WHERE id = ?", [run])
        db.execute("UPDATE studies SET record = substr(record, 1, 50) WHERE id = ?", [study])

    def rows(directory, of_the_damaged):
        lines = (line for line in dump(directory)[1:] if "not_upgraded" not in line)
        return [line for line in lines if (run in line or study in line) == of_the_damaged]

    before, undamaged = rows(old, of_the_damaged=True), unpacked(tmp_path)
    Database(undamaged).close()
    with closing(Database(old)) as database:
        with pytest.raises(DamagedError):
            asyncio.run(load_run(database, run))
        assert asyncio.run(database.query("SELECT * FROM not_upgraded")) == [(run, 1), (study, 1)]
    assert rows(old, of_the_damaged=True) == before
    assert rows(old, of_the_damaged=False) == rows(undamaged, of_the_damaged=False)


@pytest.mark.parametrize(
    "sabotage",
    [
        "migrations.STEPS[2] = dying_after(migrations.STEPS[2])",
        "migrations.write_format = dying_after(migrations.write_format)",
    ],
)
def test_an_upgrade_that_a_crash_cut_short_is_made_at_the_next_start(old, tmp_path, sabotage):
    before = dump(old)
    crash = subprocess.run([sys.executable, "-c", DIES_AFTER.format(sabotage=sabotage), old])
    assert (crash.returncode, dump(old)) == (9, before)
    undisturbed = unpacked(tmp_path)
    for directory in (old, undisturbed):
        Database(directory).close()
    assert dump(old) == dump(undisturbed) != before
    assert read_format(old) == FORMAT


def test_a_directory_that_has_lost_its_tables_files_is_still_upgraded(old):
    with closing(sqlite3.connect(old / "gradarium.db")) as db, db:
        db.execute("INSERT INTO unsealings VALUES ('', ?, 1)", [EXPECTED["table"]["id"]])
    shutil.rmtree(old / "tables")
    Database(old).close()
    assert read_format(old) == FORMAT


def test_a_newer_database_is_refused_whatever_the_format_file_says(old):
    with closing(sqlite3.connect(old / "gradarium.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(DirectoryError, match="newer Gradarium"):
        Database(old)


def test_an_upgraded_database_has_the_columns_of_a_new_one(old, tmp_path):
    def columns(directory):
        sql = "SELECT t.name, c.* FROM sqlite_master t, pragma_table_info(t.name) c ORDER BY 1, 2"
        with closing(Database(directory)) as database:
            return asyncio.run(database.query(sql))

    assert columns(old) == columns(tmp_path / "new")


def test_a_step_can_add_a_column_to_every_history(old):
    def add_column(run):
        run.history["twice"] = 2 * run.history["step"]

    stored = EXPECTED["runs"][0]
    with closing(Database(old)) as database:
        asyncio.run(database.transact(lambda db: edit_runs(db, add_column)))
        columns = asyncio.run(load_run(database, stored["id"])).history.as_lists()
    assert columns["val_loss"] == stored["history"]["val_loss"]
    assert np.array_equal(columns["twice"], 2 * np.array(stored["history"]["step"]))
