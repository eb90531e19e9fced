import asyncio

import pytest

from gradarium.runs.lookup import Lookup
from gradarium.scheduling import local
from gradarium.scheduling.devices import faster_device
from gradarium.scheduling.scheduler import Scheduler
from gradarium.spec.recipe import Recipe
from gradarium.worker.orders import Hardware
from tests.building import experiment
from tests.scheduling.fakes import SMALL, FakeHost, FlatOut

LARGE = Recipe(experiment=experiment(model={"hidden": [512, 512]}))
TREE = Recipe(experiment=experiment(model={"kind": "tree"}))


def scheduler_with(*hosts):
    scheduler = Scheduler(prepared_cache=None, hang_seconds=600)
    for host in hosts:
        scheduler.add_host(host)
    return scheduler


def where(scheduler, job):
    return [lane.device for lane in scheduler.lanes if job.id in lane.placements]


@pytest.mark.parametrize(
    ("recipes", "device"),
    [([SMALL], "cpu"), ([LARGE], "cuda"), ([SMALL] * 20, "cuda"), ([TREE] * 5, "cpu")],
)
def test_only_much_work_in_a_step_is_worth_a_gpu(recipes, device):
    assert faster_device(recipes) == device


def test_a_job_and_its_lookups_keep_to_the_kind_that_it_began_on():
    async def place():
        cpu, gpu = FakeHost("cpu"), FakeHost("cuda")
        scheduler = scheduler_with(cpu)
        early, small, large = FlatOut("a", [LARGE]), FlatOut("a"), FlatOut("a", [LARGE])
        early.device = scheduler.hardware_for([LARGE]).device  # As a run's record has it.
        scheduler.add(early)
        scheduler.add_host(gpu)
        lookup = Lookup("a", LARGE, "scene").at(early, 0)
        for job in (small, large, lookup):
            scheduler.add(job)
        places = [where(scheduler, job) for job in (early, lookup, small, large)]
        assert places == [["cpu"], ["cpu"], ["cpu"], ["cuda"]]
        assert scheduler.hardware_for([LARGE], early.device).device == "cpu"  # As for a fork.

        scheduler.remove_host(gpu)
        assert where(scheduler, large) == []
        assert scheduler.hardware_for([LARGE]).device == "cpu"
        scheduler.add_host(FakeHost("cuda"))
        assert where(scheduler, large) == ["cuda"]

    asyncio.run(place())


def test_a_run_from_a_gpu_opens_on_a_server_that_has_none():
    async def place():
        scheduler, job = scheduler_with(FakeHost("cpu")), FlatOut("a", [LARGE])
        job.device = "cuda"
        scheduler.add(job)
        assert where(scheduler, job) == ["cpu"]

    asyncio.run(place())


@pytest.mark.parametrize(
    ("device", "count", "expected"),
    [
        ("auto", 1, [("cpu", 0), ("cuda", 0), ("cuda", 1)]),
        ("cuda", None, [("cuda", 0), ("cuda", 1)]),
        ("cpu", 2, [("cpu", 0), ("cpu", 1)]),
    ],
)
def test_each_gpu_gets_one_worker(monkeypatch, device, count, expected):
    class HostBesideTwoGpus:
        def __init__(self, device, number):
            self.place, self.hardware = (device, number), Hardware(device, "2.13", gpus=2)

    monkeypatch.setattr(local, "LocalHost", HostBesideTwoGpus)
    assert [host.place for host in local.LocalStaff(device, count).ready()] == expected
