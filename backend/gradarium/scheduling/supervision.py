"""Errors that nobody foresaw: each is logged, and ends only the work that met it."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable
from typing import NoReturn

from gradarium.data.messages import DataError
from gradarium.worker.orders import WorkerError

log = logging.getLogger(__name__)


def explained(error: Exception, during: str) -> DataError | WorkerError:
    """The error as a visitor is told it. One that has no words of its own is logged."""
    if isinstance(error, DataError | WorkerError):
        return error
    # An error's own text may quote a user's data, so only its kind and place are told.
    kind, place = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    log.error("%s in %s:\n%s", kind, during, place)
    return WorkerError(f"Unexpected {kind}. The server's log says where")


async def repeat(name: str, work: Callable[[], Awaitable[object]], seconds: float) -> NoReturn:
    """Does `work` for ever, with pauses in between, whatever it raises.

    An error that comes back every time is logged only the first time."""
    last_error: type[Exception] | None = None
    while True:
        try:
            await work()
            last_error = None
        except Exception as error:
            if type(error) is not last_error:
                log.exception("%s failed. It will be tried again.", name)
            last_error = type(error)
        await asyncio.sleep(seconds)
