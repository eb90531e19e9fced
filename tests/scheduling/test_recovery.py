import asyncio

import pytest

from gradarium.scheduling.lane import Lane
from gradarium.scheduling.placement import Placement
from gradarium.worker.orders import WorkerLostError
from tests.scheduling.fakes import FakeHost, FlatOut


class FragileHost(FakeHost):
    def __init__(self, deadly, hangs):
        super().__init__()
        self.deadly, self.hangs, self.restarts, self.held = deadly, hangs, 0, set()

    async def carry_out(self, order):
        if order.job == self.deadly.id:
            await asyncio.sleep(3600 * self.hangs)
            raise WorkerLostError
        if order.start:
            self.held.add(order.job)
        assert order.job in self.held
        return await super().carry_out(order)

    async def restart(self):
        self.restarts, self.held = self.restarts + 1, set()


@pytest.mark.parametrize("hangs", [False, True])
def test_a_run_that_keeps_stopping_its_worker_fails_alone(hangs):
    deadly, innocent = FlatOut("one"), FlatOut("another")
    host = FragileHost(deadly, hangs)

    async def work():
        lane = Lane(host, prepared_cache=None, hang_seconds=0.3)
        lane.add(Placement(innocent))
        lane.add(Placement(deadly))
        await deadly.wait_until(lambda: False, limit=60)
        await host.take_turns(10)

    asyncio.run(work())
    assert "stopped its worker" in str(deadly.error)
    assert (host.restarts, innocent.error) == (3, None)
