"""Errors at random in jobs, the store and the side processes, while a bystander's run trains.

    python -m benchmarks.faults [SECONDS] [SEED]   # a minute by default

The app runs in this process, where the errors can be put into it, with a real worker and real
side processes. At the end it loses its disk, as in a crash, and a second one is asked for all
that the first acknowledged.
"""

import asyncio
import logging
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import httpx
from fastapi import FastAPI

from gradarium.runs.background import StackJob
from gradarium.runs.recipe_run import RecipeRun
from gradarium.scheduling.job import Job
from gradarium.scheduling.local import LocalStaff, staffed_by
from gradarium.server.app import create_app
from gradarium.server.settings import Settings
from gradarium.store.database import Database, StorageBusyError, StorageFullError

_LONGEST_WAIT = 2.0
_JOB_ERROR_SHARE, _STORE_ERROR_SHARE, _SECONDS_BETWEEN_KILLS = 0.02, 0.03, 10
_STORE_ERRORS = (StorageFullError, StorageBusyError, sqlite3.DatabaseError)
_VISITORS, _MOST_KEPT = 4, 30
_TABLE = ("a,b,label\n" + "".join(f"{n % 7},{n % 11},{'xy'[n % 2]}\n" for n in range(60))).encode()
_SHORT = {"training": {"steps": 200}}
_SETTINGS = Settings("127.0.0.1", 0, None, frozenset(), None, quota_bytes=10**9, hang_seconds=30)


@asynccontextmanager
async def _running(directory: Path) -> AsyncIterator[FastAPI]:
    staffing = partial(staffed_by, LocalStaff("cpu", 1).ready())
    app = create_app(_SETTINGS, Database(directory), staffing, on_ready=lambda: None)
    async with app.router.lifespan_context(app):
        yield app


def _client(app: FastAPI, visitor: str) -> httpx.AsyncClient:
    return httpx.AsyncClient(
        transport=httpx.ASGITransport(app, raise_app_exceptions=False),
        base_url="http://localhost/api/",
        cookies={"gradarium_visitor": visitor},
    )


class Saboteur:
    def __init__(self, rng: random.Random) -> None:
        self._rng, self.store_error_share = rng, _STORE_ERROR_SHARE
        self.counts = Counter[str]()

    def install(self, patches: ExitStack) -> None:
        for kind in (RecipeRun, StackJob):
            for name in ("plan", "accept"):
                patches.enter_context(patch.object(kind, name, self._in_job(getattr(kind, name))))
        faulty = self._in_store(Database._in_transaction)
        patches.enter_context(patch.object(Database, "_in_transaction", faulty))

    def _in_job(self, method: Callable[..., Any]) -> Callable[..., Any]:
        def faulty(job: Job, *arguments: Any) -> Any:
            if job.visitor != "bystander" and self._rng.random() < _JOB_ERROR_SHARE:
                self.counts["jobs"] += 1
                raise ZeroDivisionError
            return method(job, *arguments)

        return faulty

    def _in_store(self, transact: Callable[..., Any]) -> Callable[..., Any]:
        def faulty(*arguments: Any) -> Any:
            if self._rng.random() < self.store_error_share:
                self.counts["store"] += 1
                raise self._rng.choice(_STORE_ERRORS)
            return transact(*arguments)

        return faulty

    async def kill_side_processes(self, app: FastAPI) -> None:
        pool = app.state.service.pool
        while True:
            await asyncio.sleep(self._rng.expovariate(1 / _SECONDS_BETWEEN_KILLS))
            if processes := [*pool._idle, *pool._busy]:
                self.counts["side processes"] += 1
                self._rng.choice(processes)._process.kill()


class Visitor:
    """Makes, names, advances and deletes things, and remembers what it was promised."""

    def __init__(self, api: httpx.AsyncClient, rng: random.Random) -> None:
        self._api, self._rng = api, rng
        self.promised: dict[str, dict[str, Any]] = {}
        """By path: the latest answer that was a success."""
        self.statuses = Counter[int]()

    async def visit(self) -> None:
        while True:
            await self._act()
            await asyncio.sleep(self._rng.expovariate(5))

    async def _act(self) -> None:
        action = self._rng.choice(["run", "run", "study", "table", "use", "use", "use", "delete"])
        path = self._rng.choice([*self.promised, ""])
        if path and (action == "delete" or len(self.promised) > _MOST_KEPT):
            del self.promised[path]  # Whatever the answer, it need no longer be there.
            self.statuses[(await self._api.delete(path)).status_code] += 1
        elif action == "study":
            await self._ask("POST", "studies", json={"experiment": _SHORT, "seeds": 2})
        elif action == "table":
            await self._ask("POST", "tables", files={"file": _TABLE})
        elif action == "use" and path.startswith("tables"):
            data = {"table": self.promised[path]["id"], "target": "label"}
            await self._ask("POST", "runs?paused=true", json={"data": data})
        elif action == "use" and path:
            if "name" not in self.promised[path]:
                await self._ask("PUT", f"{path}/name", json={"name": f"Kept {len(self.promised)}"})
            elif path.startswith("runs"):
                await self._ask("POST", f"{path}/advance?steps=20")
        else:
            await self._ask("POST", "runs?paused=true", json=_SHORT)

    async def _ask(self, method: str, url: str, **body: Any) -> None:
        answer = await self._api.request(method, url, **body)
        self.statuses[answer.status_code] += 1
        if answer.is_success:
            kind, thing = url.partition("?")[0].partition("/")[0], answer.json()
            facts = {name: thing[name] for name in ("id", "name", "step") if thing.get(name)}
            self.promised[f"{kind}/{thing['id']}"] = facts


async def _longest_standstill(api: httpx.AsyncClient, run: str, seconds: float) -> float:
    """A refusal counts as standing still."""
    step, longest = 0, 0.0
    started = moved = time.monotonic()
    while time.monotonic() - started < seconds:
        await asyncio.sleep(0.1)
        answer = await api.get(run)
        longest = max(longest, time.monotonic() - moved)
        if answer.is_success and answer.json()["step"] > step:
            step, moved = answer.json()["step"], time.monotonic()
    return longest


async def _is_kept(api: httpx.AsyncClient, path: str, promised: dict[str, Any]) -> bool:
    found = (await api.get(path)).json()
    has_its_name = "name" not in promised or found.get("name") == promised["name"]
    return "id" in found and has_its_name and found.get("step", 0) >= promised.get("step", 0)


async def measure(directory: Path, seconds: float, seed: int) -> bool:
    rng = random.Random(seed)
    saboteur = Saboteur(rng)
    with ExitStack() as patches:
        async with _running(directory) as app:
            bystander = _client(app, "bystander")
            run = await bystander.post("runs?pace=100", json={"training": {"steps": 10**6}})
            visitors = [Visitor(_client(app, f"visitor{n}"), rng) for n in range(_VISITORS)]
            saboteur.install(patches)
            async with asyncio.TaskGroup() as group:
                work = [saboteur.kill_side_processes(app), *(each.visit() for each in visitors)]
                tasks = [group.create_task(each) for each in work]
                wait = await _longest_standstill(bystander, f"runs/{run.json()['id']}", seconds)
                for task in tasks:
                    task.cancel()
            saboteur.store_error_share = 1  # So that the server saves nothing as it stops.
    promised = {path: facts for each in visitors for path, facts in each.promised.items()}
    async with _running(directory) as app:
        api = _client(app, "inspector")
        lost = [path for path, facts in promised.items() if not await _is_kept(api, path, facts)]
    print("Errors put in:", dict(saboteur.counts))
    print("Answers by status:", dict(sum((each.statuses for each in visitors), Counter())))
    print(f"The bystander's longest wait: {wait:.2f} s (target: under {_LONGEST_WAIT} s)")
    print(f"Acknowledged and lost: {len(lost)} of {len(promised)} (target: 0)", *lost)
    return wait < _LONGEST_WAIT and not lost


def main(seconds: str = "60", seed: str = "0") -> None:
    logging.disable()  # Every one of the errors would be logged.
    with tempfile.TemporaryDirectory() as directory:
        is_met = asyncio.run(measure(Path(directory), float(seconds), int(seed)))
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
