"""A table that is uploaded again, corrected or deleted."""

import asyncio
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import psutil

from gradarium.store.database import Database
from gradarium.store.tables import Tables
from gradarium.worker.worker import Worker
from tests.own_tables import as_bytes, customers
from tests.server.calls import ended, eventually, history, ok, refused, start
from tests.server.in_process import visiting_in_thread
from tests.store.released import unpacked
from tests.workbooks import workbook

SHORT = {"training": {"steps": 20}}


def upload(api, content):
    return ok(api.post("/api/tables", files={"file": content}))["id"]


def reread(api, id, **options):
    return ok(api.post(f"/api/tables/{id}/reread?replace=true", json=options))["id"]


def listed(api):
    return [table["id"] for table in ok(api.get("/api/tables"))]


def test_unsealings_are_counted_by_the_file_and_its_sheet(api):
    def looks(table):
        run = start(api, {"data": {"table": table, "target": "y"}}, paused=True)
        return ok(api.post(f"{run}/test"))["times_unsealed"]

    rows = [["x", "y"], *([n, n % 2] for n in range(40))]
    content = workbook(First=rows, Second=rows[:30])
    first = upload(api, content)
    assert [looks(first), looks(reread(api, first, missing=["-999"]))] == [1, 2]
    again = upload(api, content)
    assert [looks(again), looks(reread(api, again, sheet="Second"))] == [3, 1]


def test_unsealings_of_the_released_format_go_on_counting(tmp_path):
    directory = unpacked(tmp_path)
    with closing(sqlite3.connect(directory / "gradarium.db")) as db, db:
        (id,) = db.execute("SELECT id FROM tables").fetchone()
        db.execute("INSERT INTO unsealings VALUES ('someone', ?, 4)", [id])

    async def count(database):
        return await database.times_unsealed(
            "someone", await Tables(database).content_key(id), add=0
        )

    with closing(Database(directory)) as database:
        assert asyncio.run(count(database)) == 4


def test_a_corrected_table_is_listed_once_and_its_earlier_readings_go_with_it(api):
    first = upload(api, as_bytes(customers()))
    run = start(api, SHORT | {"data": {"table": first, "target": "left"}})
    second = reread(api, first, missing=["-999"])
    assert listed(api) == [second]
    third = reread(api, first, kinds={"age": "category"})
    assert listed(api) == [third]
    corrections = ok(api.get(f"/api/tables/{third}"))["corrections"]
    assert (corrections["kinds"], corrections["header"]) == ({"age": "category"}, None)
    assert ended(api, run)["state"] == "finished"
    ok(api.get(f"{run}/columns"))

    api.put(f"{run}/name", json={"name": "kept"})
    assert refused(api.delete(f"/api/tables/{third}"), 409, "id")["code"] == "table_in_use"
    api.delete(run)
    assert api.delete(f"/api/tables/{third}").is_success
    assert [api.get(f"/api/tables/{id}").status_code for id in (first, second)] == [404, 404]


def test_an_idle_worker_lets_go_of_a_deleted_tables_rows(tmp_path, monkeypatch):
    workers, prepare = set(), Worker._prepare
    monkeypatch.setattr(
        Worker, "_prepare", lambda self, *what: workers.add(self) or prepare(self, *what)
    )
    rows = "".join(f"{n},{n % 7},{n % 2}\n" for n in range(60))
    with visiting_in_thread(tmp_path) as api:
        table = ok(api.post("/api/tables", files={"file": ("t.csv", f"a,b,y\n{rows}")}))["id"]
        ended(api, start(api, SHORT | {"data": {"table": table, "target": "y"}}))
        (worker,) = workers
        assert len(worker._prepared) == 1
        api.delete(f"/api/tables/{table}").raise_for_status()
        eventually(lambda: not worker._prepared)


def test_nothing_of_a_deleted_table_can_be_read_anywhere(api, server):
    rows = customers().replace({"pro": "SECRETplan", "yes": "SECRETyes", "C0003": "SECRETid"})
    directory = Path(server.process.args[server.process.args.index("--data-dir") + 1])
    table = upload(api, as_bytes(rows))
    experiment = ok(api.get(f"/api/tables/{table}/experiment?target=left")) | SHORT
    run, twin = start(api, experiment), start(api, experiment, paused=True)
    study = f"/api/studies/{ok(api.post('/api/studies', json={'experiment': experiment}))['id']}"
    ended(api, run)
    scores, curves = ended(api, study)["cells"][0]["scores"], history(api, run)
    paths = [
        run,
        twin,
        f"{run}/scene",
        f"{run}/columns",
        study,
        f"{study}/cells/0",
        "/api/runs",
    ]
    assert all("SECRET" in api.get(path).text for path in paths)
    children = psutil.Process(server.process.pid).children()
    side_processes = [each for each in children if each.nice() > psutil.Process().nice()]
    assert side_processes

    assert api.delete(f"/api/tables/{table}").status_code == 204
    assert [path for path in paths if "SECRET" in api.get(path).text] == []
    files = [path for path in directory.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"SECRET" in path.read_bytes()] == []
    with closing(sqlite3.connect(directory / "gradarium.db")) as db:
        (packed,) = db.execute(
            "SELECT record FROM studies WHERE id = ?", [study.rpartition("/")[2]]
        ).fetchone()
    assert b"SECRET" not in zlib.decompress(packed)
    assert not any(each.is_running() for each in side_processes)
    assert (ok(api.get(study))["cells"][0]["scores"], history(api, run)) == (scores, curves)
