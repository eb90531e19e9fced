"""Work that cannot be sliced into turns, such as reading a file or fitting an SVM. It runs in
processes of its own, at a lower priority than training, and is killed if it is given up on."""

import asyncio
import logging
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from threadpoolctl import threadpool_limits

from gradarium.data.messages import DataError, data_error
from gradarium.scheduling.process import Handler, Process
from gradarium.scheduling.supervision import explained
from gradarium.spec.limits import LIMITS
from gradarium.worker.orders import WorkerError, WorkerLostError

log = logging.getLogger(__name__)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Alarm = Callable[[], Awaitable[None]]

QUICK_SECONDS = 1.0
_OVERDUE_SECONDS = 4.0  # A quick job may have to import torch first.
_USUAL_MODULES = (
    "gradarium.training.preparing",
    "gradarium.training.suggestion",
    "sklearn.datasets",
)


def _set_up(*modules: str) -> tuple[Handler, None]:
    if sys.platform != "win32":
        os.nice(5)
    # One thread each: for the libraries that are loaded already, and for those loaded later.
    threadpool_limits(1)
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    for module in modules:
        import_module(module)
    return lambda call: call(), None


class _Queue:
    """It has one more place than a visitor may take, so that nobody can keep the rest waiting."""

    def __init__(self, each_visitor: int) -> None:
        self._each_visitor = each_visitor
        self._places = asyncio.Semaphore(each_visitor + 1)
        self._by_visitor: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def _places_of(self, visitor: str) -> asyncio.Semaphore:
        return self._by_visitor.setdefault(visitor, asyncio.Semaphore(self._each_visitor))

    def has_room_for(self, visitor: str) -> bool:
        return not (self._places_of(visitor).locked() or self._places.locked())

    @asynccontextmanager
    async def place(self, visitor: str) -> AsyncIterator[None]:
        async with self._places_of(visitor), self._places:
            yield


class _OverdueError(Exception):
    """A job proved slow, and there was no place for it among the slow ones."""


class ProcessPool:
    """Quick jobs and slow ones have separate queues, so that a quick one never waits for a slow
    one. A job that only seemed quick changes queues, and starts again if it must wait there."""

    def __init__(self, cores: int) -> None:
        each_visitor = min(4, max(1, cores))
        self._quick, self._slow = _Queue(each_visitor), _Queue(each_visitor)
        self._most_idle = each_visitor + 1
        self._idle: list[Process] = []
        self._busy: set[Process] = set()
        self._last_job: set[Process] = set()  # Busy ones that are to end with their work.
        self._stays_warm = False

    def warm_up(self) -> None:
        """From now on, have a process ready with what a table needs already loaded."""
        self._stays_warm = True
        self._keep_one_ready()

    def _keep_one_ready(self) -> None:
        if self._stays_warm and not self._idle:
            with suppress(OSError):  # The next job will try, and say why if it cannot.
                self._idle.append(Process(partial(_set_up, *_USUAL_MODULES)))

    def renew(self) -> None:
        """Ends the processes, so that nothing that they have read stays in memory."""
        while self._idle:
            self._idle.pop().stop()
        self._last_job |= self._busy
        self._keep_one_ready()

    async def run(
        self,
        visitor: str,
        function: Callable[Arguments, Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        """For work that is usually quick."""
        return await self.run_for(0, visitor, function, *arguments, **options)

    async def run_for(
        self,
        expected_seconds: float,
        visitor: str,
        function: Callable[Arguments, Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        """`function` is a module's own, so that the other process can find it by name."""
        call = partial(function, *arguments, **options)
        if expected_seconds <= QUICK_SECONDS:
            with suppress(_OverdueError):
                return await self._run_as_quick(visitor, call)
        async with self._slow.place(visitor):
            return await self._carry_out(call, when_overdue=None)

    async def _run_as_quick(self, visitor: str, call: Callable[[], Result]) -> Result:
        async with AsyncExitStack() as place:

            async def change_queues() -> None:
                await place.aclose()
                if not self._slow.has_room_for(visitor):
                    raise _OverdueError
                await place.enter_async_context(self._slow.place(visitor))

            await place.enter_async_context(self._quick.place(visitor))
            return await self._carry_out(call, change_queues)

    async def _carry_out(self, call: Callable[[], Result], when_overdue: Alarm | None) -> Result:
        try:
            # A process may have been ended from outside, even while it was idle. Only work
            # that also ends a fresh one is to blame.
            with suppress(WorkerLostError):
                # The one used last, because it may still hold the table that it read.
                first = self._idle.pop() if self._idle else Process(_set_up)
                return await self._ask(first, call, when_overdue)
            log.warning("A side process ended. Its work starts again in another.")
            return await self._ask(Process(_set_up), call, when_overdue)
        except TimeoutError:
            raise data_error("chore_too_slow", "data", limit=LIMITS.chore_seconds) from None
        except WorkerLostError:
            raise WorkerError("The work ended early, most likely for lack of memory") from None
        except OSError as error:  # No process could be started.
            raise explained(error, "starting a side process") from None

    async def _ask(
        self, process: Process, call: Callable[[], Result], when_overdue: Alarm | None
    ) -> Result:
        self._busy.add(process)
        answer: asyncio.Task[Result] = asyncio.create_task(process.ask(call))
        is_sound = False
        try:
            async with asyncio.timeout(LIMITS.chore_seconds):
                if when_overdue and await _is_overdue(process, answer):
                    await when_overdue()
                if not answer.done():  # It is slow, so the next quick job needs another process.
                    self._keep_one_ready()
                result = await answer
            is_sound = True
            return result
        except (DataError, WorkerError):
            is_sound = True
            raise
        finally:
            answer.cancel()
            self._put_back(process, is_sound)

    def _put_back(self, process: Process, is_sound: bool) -> None:
        self._busy.discard(process)
        if is_sound and process not in self._last_job:
            self._idle.append(process)
        else:
            self._last_job.discard(process)
            process.stop()
        if len(self._idle) > self._most_idle:
            self._idle.pop(0).stop()

    def stop(self) -> None:
        self._stays_warm = False
        for process in [*self._idle, *self._busy]:
            process.stop()


async def _is_overdue(process: Process, answer: asyncio.Task[Any]) -> bool:
    """By the process's own time, so that neither a busy machine nor its start-up counts."""
    before = process.cpu_seconds
    while not answer.done():
        if not process.greeting.done():
            before = process.cpu_seconds
        elif process.cpu_seconds - before > _OVERDUE_SECONDS:
            return True
        await asyncio.wait([answer], timeout=0.1)
    return False
