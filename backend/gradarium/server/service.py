"""All that the server holds, and the limits on it."""

import time
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from gradarium.server.access import ANONYMOUS
from gradarium.server.refusals import RefusedError
from gradarium.server.settings import Settings
from gradarium.spec.limits import LIMITS
from gradarium.workers.live_run import LiveRun
from gradarium.workers.lookup import Lookup
from gradarium.workers.orders import Hardware
from gradarium.workers.repeat import Repeat
from gradarium.workers.scheduler import Scheduler

_CHECKPOINT_BYTES_KEPT = 400_000_000


def not_found(what: str, field: str = "id") -> RefusedError:
    return RefusedError(404, field, "not_found", f"There is no {what} with this id")


class Service:
    def __init__(self, settings: Settings, scheduler: Scheduler, hardware: Hardware) -> None:
        self.settings, self.scheduler, self.hardware = settings, scheduler, hardware
        self.runs: dict[str, LiveRun] = {}
        self.comparisons: dict[str, Repeat] = {}
        self.thumbnails: bytes | None = None

    def run(self, run_id: str, field: str = "id") -> LiveRun:
        if (run := self.runs.get(run_id)) is None:
            raise not_found("run", field)
        run.touched = time.monotonic()
        run.audience.note_request()
        return run

    def check_may_list(self, visitor: str) -> None:
        if visitor == ANONYMOUS and self.settings.key is not None:
            message = (
                "Callers without a cookie would see each other's things. "
                "GET / sets a cookie: send it with each request to have a list of your own"
            )
            raise RefusedError(403, "Cookie", "visitor_required", message)

    async def start(self, run: LiveRun) -> LiveRun:
        self._make_room(run.visitor)
        self.check_memory(run.visitor, run.bytes)
        self.runs[run.id] = run
        self.scheduler.add(run)
        await run.settled()
        return run

    def delete(self, run: LiveRun) -> None:
        del self.runs[run.id]
        self.scheduler.remove(run)
        run.close()

    async def look_up(self, lookup: Lookup) -> bytes:
        self.check_memory(lookup.visitor, lookup.bytes)
        return await lookup.answer(self.scheduler)

    def check_memory(self, visitor: str, more_bytes: int) -> None:
        if self.scheduler.training_bytes(visitor) + more_bytes > LIMITS.training_bytes_per_visitor:
            message = "Your runs already use your share of memory. Pause or delete one of them"
            limit = LIMITS.training_bytes_per_visitor
            raise RefusedError(429, "model.hidden", "too_much_training", message, limit=limit)
        if self.scheduler.training_bytes() + more_bytes > LIMITS.training_bytes:
            raise _server_full()

    def _make_room(self, visitor: str) -> None:
        open_runs = [run for run in self.runs.values() if not (run.has_ended or run.is_abandoned)]
        limit = LIMITS.open_runs_per_visitor
        if sum(run.visitor == visitor for run in open_runs) >= limit:
            message = f"You may have {limit} runs that have not ended. Delete one of them"
            raise RefusedError(429, "runs", "too_many_runs", message, limit=limit)
        if len(open_runs) >= LIMITS.open_runs:
            raise _server_full()

        oldest_first = sorted(self.runs.values(), key=lambda run: run.touched)
        excess = max(0, len(self.runs) + 1 - LIMITS.kept_runs)
        for run in [run for run in oldest_first if run.is_abandoned][:excess]:
            self.delete(run)
        # Without checkpoints a run loses nothing but time: it is replayed from its first weights.
        kept_bytes = 0
        for run in reversed(oldest_first):
            kept_bytes += run.checkpoints[0].size * len(run.checkpoints) if run.checkpoints else 0
            if kept_bytes > _CHECKPOINT_BYTES_KEPT and not run.is_training:
                run.checkpoints = []


def _server_full() -> RefusedError:
    message = "The server is training all that it can hold. Try again shortly"
    return RefusedError(429, "runs", "server_full", message)


async def _service(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state.service
    return service


CurrentService = Annotated[Service, Depends(_service)]


async def _run(id: str, service: CurrentService) -> LiveRun:
    return service.run(id)


RunInPath = Annotated[LiveRun, Depends(_run)]
