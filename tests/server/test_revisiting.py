"""Looking back in a long run replays only a short stretch, and changes no number."""

import asyncio
import json
from itertools import pairwise

import numpy as np
import pytest
import safetensors.numpy

from gradarium.export.weights import weights_file
from gradarium.runs.lookup import Lookup
from gradarium.runs.recipe_run import RecipeRun
from gradarium.scheduling.scheduler import Scheduler
from gradarium.server.run_keeper import RunKeeper
from gradarium.spec.stored import RunRecord
from gradarium.store.database import Database
from gradarium.store.runs import (
    StoredRun,
    drop_earlier_checkpoints,
    load_checkpoint,
    load_run,
    save_run,
)
from gradarium.training.checkpoints import Checkpoint
from gradarium.training.history import History
from gradarium.worker.orders import FrameQuestion
from gradarium.worker.worker import Worker
from tests.building import experiment, frame, recipe, trainer

RECIPE = recipe(
    experiment(training={"batch_size": 16, "steps": 400}), (150, {"model": {"dropout": 0.3}})
)
RECORD = RunRecord(recipe=RECIPE, name=None, scratch=False, created=0, device="", torch_version="")


class WatchedWorker:
    """A real worker in this process, which notes the step that each replay sets out from."""

    def __init__(self):
        self._worker, self.starts = Worker("cpu", 0), []
        self.hardware = self._worker.hardware

    async def carry_out(self, orders):
        await asyncio.sleep(0)
        for start in (order.start for order in orders if order.start):
            self.starts.append(start.checkpoint.step if start.checkpoint else 0)
        return list(map(self._worker.carry_out, orders))


@pytest.fixture
def every_turn_saves(monkeypatch):
    monkeypatch.setattr(
        "gradarium.scheduling.placement.Placement._is_worth_saving", lambda *_: True
    )


def test_in_a_crowd_every_training_run_has_its_turn_to_be_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("gradarium.server.run_keeper._MOST_IN_TRAINING_SAVED_AT_ONCE", 2)

    async def stored_after_each_round():
        database, scheduler = Database(tmp_path), Scheduler(None, hang_seconds=60)
        scheduler.add_host(WatchedWorker())
        keeper, slow = RunKeeper(database, scheduler), RECORD.model_copy(update={"pace": 1})
        runs = [RecipeRun("", slow, playing=True) for _ in range(5)]
        for run in runs:
            keeper.add(run)
            await run.settled()
        counts = []
        for _ in range(3):
            await keeper.save_progress()
            counts.append(sum([await load_run(database, run.id) is not None for run in runs]))
        scheduler.stop()
        return counts

    assert asyncio.run(stored_after_each_round()) == [2, 4, 5]


def test_a_reopened_run_is_revisited_from_nearby_checkpoints(tmp_path, every_turn_saves):
    database, worker = Database(tmp_path), WatchedWorker()

    async def weights_at(steps):
        scheduler = Scheduler(None, hang_seconds=60)
        scheduler.add_host(worker)
        keeper, run = RunKeeper(database, scheduler), RecipeRun("", RECORD, playing=False)
        keeper.add(run)
        for _ in range(4):
            await run.advance(100)
            await keeper.save(run)
        scheduler.remove(run)
        keeper, found = RunKeeper(database, scheduler), []
        reopened = await keeper.get(run.id)
        for step in steps:
            await keeper.revisit(reopened, step)
            found.append(await Lookup("", RECIPE, "weights").at(reopened, step).answer(scheduler))
        await keeper.revisit(reopened, 120)
        fork = RecipeRun("", RECORD, playing=False)
        fork.inherit(reopened, 120)
        assert [each.step for each in fork.checkpoints] == [100]
        scheduler.stop()
        return found

    steps = [260, 260, 261, 150, 151, 400]
    found = asyncio.run(weights_at(steps))
    database.close()
    assert worker.starts[1:5] == [200, 260, 260, 100]
    assert worker.starts[-1] == 400
    for step, weights in zip(steps, found, strict=True):
        undisturbed = safetensors.numpy.load(weights_file(trainer(RECIPE, steps=step)))
        np.testing.assert_equal(safetensors.numpy.load(weights), undisturbed)


def test_a_look_at_a_training_run_needs_no_replay_and_changes_nothing():
    worker = WatchedWorker()

    async def watched_run():
        scheduler, run = Scheduler(None, hang_seconds=60), RecipeRun("", RECORD, playing=False)
        scheduler.add_host(worker)
        scheduler.add(run)
        await run.advance(1)
        frames, question = [], FrameQuestion(frozenset(["details", "importance"]))
        while not run.log.has_ended:
            advancing = asyncio.create_task(run.advance(50))
            frames.append(await Lookup("", RECIPE, question).at(run, None).answer(scheduler))
            await advancing
        scheduler.stop()
        return run, list(map(json.loads, frames))

    run, frames = asyncio.run(watched_run())
    assert worker.starts == [0]
    assert run.history.as_lists() == trainer(RECIPE, steps=400).history.as_lists()
    for seen in frames:
        assert seen["val_loss"] == frame(trainer(RECIPE, steps=seen["step"])).val_loss


def test_the_checkpoints_on_disk_are_few_and_spread_out(tmp_path):
    database, history = Database(tmp_path), History(["step"], np.empty((0, 1, 1)))

    async def stored_steps():
        for step in range(100, 20_001, 100):
            checkpoint = Checkpoint(step, [np.full(3, step, "f")])
            await save_run(
                database, StoredRun("id", "", RECORD, history, None, None, checkpoint), 0
            )
        found = [await load_checkpoint(database, "id", 0, step) for step in range(0, 20_001, 100)]
        assert all(each.arrays[0][0] == each.step for each in found if each)
        before = await database.query("SELECT bytes FROM runs")
        await drop_earlier_checkpoints(database, "someone else")
        assert await database.query("SELECT bytes FROM runs") == before
        await drop_earlier_checkpoints(database, "")
        assert await database.query("SELECT bytes FROM runs") < before
        assert await load_checkpoint(database, "id", 0, 19_999) is None
        assert (await load_checkpoint(database, "id", 0, 20_000)).step == 20_000
        return sorted({each.step for each in found if each})

    steps = asyncio.run(stored_steps())
    database.close()
    assert (len(steps), steps[-1]) == (32, 20_000)
    assert max(after - before for before, after in pairwise([0, *steps])) <= 2 * 20_000 / 32
