"""A process that cannot start says why."""

import ctypes
from functools import partial

import pytest

from gradarium.scheduling.process import Process
from gradarium.worker.orders import WorkerError


def test_a_library_that_cannot_be_loaded_is_named():
    process = Process(partial(ctypes.CDLL, "no_such_runtime.dll"))
    with pytest.raises(WorkerError, match=r"could not start.*no_such_runtime\.dll"):
        process.greeting.result()
    process.stop()
