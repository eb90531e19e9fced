"""The server goes on when its database is locked, its disk is full or a record is damaged."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import httpx

from gradarium.store.database import Database
from tests.scheduling.test_supervision import until
from tests.server.calls import ok, refused
from tests.server.in_process import running_app


@asynccontextmanager
async def visiting(folder):
    async with (
        running_app(Database(folder)) as app,
        httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as api,
    ):
        yield app.state.service, api


def connected(folder):
    return closing(sqlite3.connect(folder / "gradarium.db", isolation_level=None))


async def started(api, experiment=None):
    return ok(await api.post("/api/runs?paused=true", json=experiment or {}))["id"]


def test_autosaving_goes_on_after_the_database_was_locked(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("gradarium.server.service._SECONDS_BETWEEN_SAVES", 0.01)

    async def work():
        async with visiting(tmp_path) as (service, api):
            id = await started(api)
            await service.database.query("PRAGMA busy_timeout = 1")
            with connected(tmp_path) as other:
                other.execute("BEGIN IMMEDIATE")
                refused(await api.put(f"/api/runs/{id}/name", json={"name": "a"}), 429, "storage")
                await until(lambda: "Saving runs failed" in caplog.text)
                other.execute("ROLLBACK")
                name = "SELECT json_extract(record, '$.name') FROM runs"
                await until(lambda: other.execute(name).fetchone() == ("a",))

    asyncio.run(work())
