"""A worker hosted in a process on this machine."""

import asyncio
import contextlib
import logging
import multiprocessing
import signal
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection

from gradarium.workers.orders import Hardware, Order, Report, WorkerError, WorkerLostError

log = logging.getLogger(__name__)
_SPAWN = multiprocessing.get_context("spawn")  # A fork after threaded work can hang.


def _serve(pipe: Connection, device: str, number: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle.
    from gradarium.workers.worker import Worker  # Here, so that the server never imports torch.

    # However the server ends, its end of the pipe closes, and so this process ends too.
    with contextlib.suppress(EOFError, ConnectionError):
        try:
            worker = Worker(device, number)
        except WorkerError as error:
            pipe.send(error)
            return
        pipe.send(worker.hardware)
        while True:
            order = pipe.recv()
            try:
                reply: Report | WorkerError = worker.carry_out(order)
            except Exception as error:
                log.exception("An order failed")
                reply = WorkerError(f"{type(error).__name__}: {error}")
            pipe.send(reply)


class WorkerProcess:
    def __init__(self, device: str, number: int) -> None:
        self._arguments = device, number
        self._thread = ThreadPoolExecutor(1)  # Waits on the pipe, so that the event loop need not.
        self._launch()

    def _launch(self) -> None:
        self._pipe, theirs = _SPAWN.Pipe()
        self._process = _SPAWN.Process(target=_serve, args=(theirs, *self._arguments), daemon=True)
        self._process.start()
        theirs.close()

    def wait_until_ready(self) -> Hardware:
        hardware: Hardware = self._exchange(None)  # type: ignore[assignment]
        return hardware

    async def carry_out(self, order: Order) -> Report:
        reply = await asyncio.wrap_future(self._thread.submit(self._exchange, order))
        assert isinstance(reply, Report)
        return reply

    async def restart(self) -> None:
        self.stop()
        self._launch()
        await asyncio.wrap_future(self._thread.submit(self.wait_until_ready))

    def stop(self) -> None:
        self._process.kill()
        self._process.join()

    def _exchange(self, order: Order | None) -> object:
        try:
            if order is not None:
                self._pipe.send(order)
            reply = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerLostError("A worker process ended unexpectedly") from error
        if isinstance(reply, WorkerError):
            raise reply
        return reply


def start_workers(device: str, count: int | None) -> tuple[list[WorkerProcess], Hardware]:
    """By default, one for each core, up to eight, or one for each GPU."""
    from joblib import cpu_count  # Unlike os.cpu_count, it honours a container's quota.

    workers = [WorkerProcess(device, number) for number in range(count or min(8, cpu_count()))]
    hardware = [worker.wait_until_ready() for worker in workers][-1]
    while count is None and hardware.device == "cuda" and len(workers) > hardware.gpus:
        workers.pop().stop()
    return workers, hardware
