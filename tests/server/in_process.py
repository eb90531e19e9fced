"""The real app and a real worker on the test's own event loop, where a test can reach into them."""

import asyncio
from contextlib import asynccontextmanager

import httpx

from gradarium.server.app import create_app, running_service
from gradarium.server.settings import Settings
from gradarium.worker.worker import Worker

SETTINGS = Settings(
    host="127.0.0.1",
    port=80,
    key=None,
    allowed_hosts=frozenset(),
    lessons_dir=None,
    quota_bytes=10**9,
    hang_seconds=60,
)


class InlineHost:
    def __init__(self):
        self._worker = Worker("cpu", 0)
        self.hardware = self._worker.hardware

    async def carry_out(self, order):
        await asyncio.sleep(0)
        return self._worker.carry_out(order)


@asynccontextmanager
async def _staffed_inline(scheduler):
    scheduler.add_host(InlineHost())
    yield


@asynccontextmanager
async def client_of(database):
    """The database is closed at the end, as when a server stops."""
    app = create_app(SETTINGS, database, _staffed_inline, on_ready=lambda: None)
    async with (
        running_service(SETTINGS, database, _staffed_inline) as app.state.service,
        httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as api,
    ):
        yield api
