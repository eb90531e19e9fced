"""Puts the service together, and runs it."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

import uvicorn
from fastapi import FastAPI
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from gradarium.server import stream
from gradarium.server.access import Gate
from gradarium.server.page import serve_page
from gradarium.server.refusals import explain_refusals
from gradarium.server.routes import comparisons, general, results, runs
from gradarium.server.service import Service
from gradarium.server.settings import Settings
from gradarium.spec.limits import LIMITS
from gradarium.spec.run import Refusal
from gradarium.workers.orders import Hardware
from gradarium.workers.process import WorkerProcess
from gradarium.workers.scheduler import Scheduler

_DESCRIPTION = """
Train small neural networks, steer them as they run, and read what happened.

Live frames come from `WS /api/runs/{id}/stream`; `/api/stream-schema` describes its messages.
Where the server has a key, send `Authorization: Bearer KEY`.
"""


def create_app(
    settings: Settings,
    workers: Sequence[WorkerProcess],
    hardware: Hardware,
    on_ready: Callable[[], None],
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        scheduler = Scheduler(workers)
        app.state.service = Service(settings, scheduler, hardware)
        scheduling = asyncio.create_task(scheduler.work())
        on_ready()
        yield
        scheduling.cancel()
        for worker in workers:
            worker.stop()

    app = FastAPI(
        title="Gradarium",
        version=general.VERSION,
        description=_DESCRIPTION,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Refusal, "description": "Refused, naming the field"}},
        servers=[{"url": "."}],  # Relative, for a proxy that serves it under a sub-path.
    )
    for module in (general, runs, results, comparisons, stream):
        app.include_router(module.router)
    serve_page(app)
    explain_refusals(app)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LIMITS.body_bytes)
    app.add_middleware(Gate, settings=settings)
    return app


def serve(app: FastAPI, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # Addresses hold run ids, and the first one holds the key.
        ws_per_message_deflate=False,  # It would cost more on the event loop than it saves.
        ws_max_size=4096,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run([listener])
