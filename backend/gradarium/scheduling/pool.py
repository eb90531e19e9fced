"""Work that cannot be sliced into turns, such as reading a file or fitting an SVM. It runs in
processes of its own, at a lower priority than training, and is killed if it is given up on."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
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
_USUAL_MODULES = ("gradarium.training.preparing", "gradarium.training.suggestion")


def _set_up(*modules: str) -> tuple[Handler, None]:
    if sys.platform != "win32":
        os.nice(5)
    # One thread each: for the libraries that are loaded already, and for those loaded later.
    threadpool_limits(1)
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    for module in modules:
        import_module(module)
    return lambda call: call(), None


class ProcessPool:
    def __init__(self, cores: int) -> None:
        self._each_visitor = min(4, max(1, cores))
        # One more place than a visitor may take, so that nobody can keep the rest waiting.
        self._places = asyncio.Semaphore(self._each_visitor + 1)
        self._per_visitor: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._idle: list[Process] = []
        self._busy: set[Process] = set()
        self._last_job: set[Process] = set()  # Busy ones that are to end with their work.

    def warm_up(self) -> None:
        """Have a process ready, with what a table needs already loaded."""
        self._idle.append(Process(partial(_set_up, *_USUAL_MODULES)))

    def renew(self) -> None:
        """Ends the processes, so that nothing that they have read stays in memory."""
        while self._idle:
            self._idle.pop().stop()
        self._last_job |= self._busy
        self.warm_up()

    async def run(
        self,
        visitor: str,
        function: Callable[Arguments, Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        """`function` is a module's own, so that the other process can find it by name."""
        own_places = self._per_visitor.setdefault(visitor, asyncio.Semaphore(self._each_visitor))
        call = partial(function, *arguments, **options)
        async with own_places, self._places:
            try:
                # A process may have been ended from outside, even while it was idle. Only work
                # that also ends a fresh one is to blame.
                with suppress(WorkerLostError):
                    # The one used last, because it may still hold the table that it read.
                    first = self._idle.pop() if self._idle else Process(_set_up)
                    return await self._ask(first, call)
                log.warning("A side process ended. Its work starts again in another.")
                return await self._ask(Process(_set_up), call)
            except TimeoutError:
                limit = LIMITS.chore_seconds
                raise data_error("chore_too_slow", "data", limit=limit) from None
            except WorkerLostError:
                raise WorkerError("The work ended early, most likely for lack of memory") from None
            except OSError as error:  # No process could be started.
                raise explained(error, "starting a side process") from None

    async def _ask(self, process: Process, call: Callable[[], Result]) -> Result:
        self._busy.add(process)
        is_sound = False
        try:
            async with asyncio.timeout(LIMITS.chore_seconds):
                result: Any = await process.ask(call)
            is_sound = True
            return result  # type: ignore[no-any-return]
        except (DataError, WorkerError):
            is_sound = True
            raise
        finally:
            self._busy.discard(process)
            if is_sound and process not in self._last_job:
                self._idle.append(process)
            else:
                self._last_job.discard(process)
                process.stop()

    def stop(self) -> None:
        for process in [*self._idle, *self._busy]:
            process.stop()
