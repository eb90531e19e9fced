"""An error that nobody foresaw ends only the work that met it, and leaves a line in the log."""

import asyncio
import os
import signal

import pytest

from gradarium.runs.study import LiveStudy
from gradarium.scheduling import lane, local
from gradarium.scheduling.pool import ProcessPool
from gradarium.scheduling.scheduler import Scheduler
from gradarium.spec.stored import StudyRecord
from gradarium.spec.study import StudyRequest
from tests.scheduling.fakes import FakeHost, FlatOut


def broken(*_):
    raise ZeroDivisionError("a cell of someone's table")


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():  # noqa: ASYNC110 (nothing announces these conditions)
            await asyncio.sleep(0.001)


@pytest.mark.parametrize("method", ["due", "plan", "accept"])
def test_an_error_in_a_job_fails_that_job_alone(method, caplog):
    faulty, innocent, host = FlatOut("one"), FlatOut("another"), FakeHost()

    async def work():
        scheduler = Scheduler(None, hang_seconds=60)
        scheduler.add_host(host)
        scheduler.add(innocent)
        scheduler.add(faulty)
        setattr(faulty, method, broken)
        await until(lambda: faulty.error and innocent.turns > 20)

    asyncio.run(work())
    assert "Unexpected ZeroDivisionError" in str(faulty.error)
    assert innocent.error is None
    assert "in broken" in caplog.text
    assert "ZeroDivisionError: a cell" not in caplog.text


@pytest.mark.parametrize("where", ["background.as_stacks", "study.cell_models"])
def test_a_study_that_cannot_be_planned_fails(where, monkeypatch):
    monkeypatch.setattr(f"gradarium.runs.{where}", broken)

    async def work():
        record = StudyRecord(request=StudyRequest(seeds=2), created=0)
        study = LiveStudy("", "one", record, Scheduler(None, hang_seconds=60))
        await study.wait(10)
        return study.summary()

    summary = asyncio.run(work())
    assert (summary.state, summary.cells[0].error.code) == ("failed", "run_failed")


class MortalHost(FakeHost):
    is_alive, can_start, attempts = True, False, 0

    async def restart(self):
        self.attempts += 1
        if not self.can_start:
            raise OSError(24, "Too many open files")
        self.is_alive = True

    def stop(self):
        pass


def test_a_worker_that_died_idle_is_not_counted_until_it_has_been_replaced(monkeypatch, caplog):
    monkeypatch.setattr(lane, "_SECONDS_BETWEEN_RESTARTS", 0.001)
    monkeypatch.setattr(local, "_SECONDS_BETWEEN_ROLL_CALLS", 0.001)
    host, job = MortalHost(), FlatOut("one")

    async def work():
        scheduler = Scheduler(None, hang_seconds=60)
        async with local.staffed_by([host], scheduler):
            host.is_alive = False
            await until(lambda: host.attempts > 3)
            assert not scheduler.lanes[0].is_serving
            scheduler.add(job)
            host.can_start = True
            await until(lambda: job.turns)
            assert scheduler.lanes[0].is_serving

    asyncio.run(work())
    assert caplog.text.count("Too many open files") == 1


def test_a_side_process_that_was_killed_while_idle_fails_nobody():
    async def work(pool):
        first = await pool.run("one", os.getpid)
        os.kill(first, signal.SIGTERM)
        return first, await pool.run("another", os.getpid)

    pool = ProcessPool(cores=1)
    try:
        first, second = asyncio.run(work(pool))
    finally:
        pool.stop()
    assert first != second
