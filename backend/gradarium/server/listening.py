"""Accepting connections, in a loop that no single one can end.

asyncio's own loop has two faults. On Windows, one client that drops before it is accepted closes
the listening socket (python/cpython#93821). Elsewhere, running out of file descriptors logs a
traceback for every waiting connection, every second.
"""

import asyncio
import errno
import logging
import math
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import uvicorn

log = logging.getLogger(__name__)
_OPEN_FILES = 10_240  # The most that every macOS grants. A visitor takes about ten.
_SHORTAGES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_SECONDS_AFTER_AN_ERROR, _SECONDS_BETWEEN_WARNINGS = 0.02, 60


def allow_more_open_files() -> None:
    """Each socket is one, and macOS starts a program with 256. Windows has no such limit."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def accept_for_ever(
    listener: socket.socket, make_protocol: Callable[[], asyncio.Protocol]
) -> NoReturn:
    loop, last_warning = asyncio.get_running_loop(), -math.inf
    joining: set[asyncio.Task[None]] = set()  # The event loop holds its tasks only weakly.

    async def join(connection: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(make_protocol, connection)
        except OSError:  # The client has gone already.
            connection.close()

    listener.setblocking(False)
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
        except OSError as error:
            now = time.monotonic()
            if error.errno in _SHORTAGES and now - last_warning > _SECONDS_BETWEEN_WARNINGS:
                last_warning = now
                log.warning("New connections wait until others close: %s.", error.strerror)
            await asyncio.sleep(_SECONDS_AFTER_AN_ERROR)
        else:
            joining.add(task := asyncio.create_task(join(connection)))
            task.add_done_callback(joining.discard)


class Server(uvicorn.Server):
    """uvicorn is given no socket of its own, and is handed each connection."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self._listener = listener

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self._accepting = asyncio.create_task(accept_for_ever(self._listener, self._protocol))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._accepting.cancel()
        with suppress(asyncio.CancelledError):
            await self._accepting
        await super().shutdown(sockets=[self._listener])

    def _protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )
