"""A run's WebSocket: a snapshot, then frames."""

import asyncio
import contextlib

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from gradarium.server.refusals import refusal_of
from gradarium.server.replies import history_json, run_json
from gradarium.server.service import CurrentService, Service
from gradarium.spec.limits import LIMITS
from gradarium.spec.run import ClientMessage, Watch
from gradarium.workers.live_run import LiveRun, joined
from gradarium.workers.watcher import Watcher

router = APIRouter()

RUN_GONE, TOO_MANY_SOCKETS, TOO_SLOW = 4404, 4429, 4408
# A send to a client that has stopped reading would otherwise wait for ever.
_SEND_SECONDS, _CLOSE_SECONDS = 30, 1
_CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


@router.websocket("/api/runs/{id}/stream")
async def stream(socket: WebSocket, id: str, service: CurrentService) -> None:
    # Accepted first, because a browser can read a close code but not a refused handshake.
    await socket.accept()
    run = service.runs.get(id)
    if run is None:
        code = RUN_GONE
    elif len(run.audience.watchers) >= LIMITS.sockets_per_run:
        code = TOO_MANY_SOCKETS
    else:
        code = await _converse(socket, run, service)
    with contextlib.suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
        await asyncio.wait_for(socket.close(code), _CLOSE_SECONDS)


async def _converse(socket: WebSocket, run: LiveRun, service: Service) -> int:
    """Gives the code to close with."""
    watcher = Watcher()
    run.watch(watcher)
    # Encoded before anything is awaited, so that the frames take up exactly where it ends.
    snapshot = b'{"type":"snapshot","run":%s,"history":%s,"scene":%s}' % (
        run_json(run, service),
        history_json(run.history),
        run.scene or b"null",
    )
    rows_sent, status_sent = len(run.history), run.status
    try:
        await _send(socket, snapshot)
        async with asyncio.TaskGroup() as tasks:
            listening = tasks.create_task(_listen(socket, run, watcher))
            await _send_frames(socket, watcher, rows_sent, status_sent)
            listening.cancel()
        code = RUN_GONE
    except* (TimeoutError, WebSocketDisconnect, RuntimeError):
        code = TOO_SLOW  # Or gone already, and then the code goes nowhere.
    finally:
        run.audience.leave(watcher)
    return code


async def _send(socket: WebSocket, message: bytes) -> None:
    async with asyncio.timeout(_SEND_SECONDS):
        await socket.send_text(message.decode())


async def _send_frames(socket: WebSocket, watcher: Watcher, rows_sent: int, status: bytes) -> None:
    while update := await watcher.take():
        rows = update.history[rows_sent:]
        news = b'{"history":%s,"status":%s}' % (
            history_json(rows) if len(rows) else b"{}",
            b"null" if update.status == status else update.status,
        )
        rows_sent, status = len(update.history), update.status
        await _send(socket, joined(update.frame, news))


async def _listen(socket: WebSocket, run: LiveRun, watcher: Watcher) -> None:
    while (received := await socket.receive())["type"] == "websocket.receive":
        try:
            message = _CLIENT_MESSAGE.validate_json(received.get("text") or b"")
        except ValidationError as error:
            await _send(socket, refusal_of(error.errors()).model_dump_json().encode())
            continue
        if isinstance(message, Watch):
            run.tell_wishes(watcher, message)
        else:
            watcher.acknowledge()
    raise WebSocketDisconnect
