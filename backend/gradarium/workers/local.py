"""Workers hosted in processes on this machine."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property, partial

from gradarium.workers.orders import Hardware, Order, Report
from gradarium.workers.process import Handler, Process
from gradarium.workers.scheduler import Scheduler


def _set_up_worker(device: str, number: int) -> tuple[Handler, Hardware]:
    from gradarium.workers.worker import Worker  # Here, so that the server never imports torch.

    worker = Worker(device, number)
    return worker.carry_out, worker.hardware


class LocalHost:
    def __init__(self, device: str, number: int) -> None:
        self._set_up = partial(_set_up_worker, device, number)
        self._process = Process(self._set_up)

    @cached_property
    def hardware(self) -> Hardware:
        """Waits until the worker is first ready."""
        hardware: Hardware = self._process.greeting.result()
        return hardware

    async def carry_out(self, order: Order) -> Report:
        report: Report = await self._process.ask(order)
        return report

    async def restart(self) -> None:
        self.stop()
        self._process = Process(self._set_up)
        await asyncio.wrap_future(self._process.greeting)

    def stop(self) -> None:
        self._process.stop()


def core_count() -> int:
    from joblib import cpu_count  # Unlike os.cpu_count, it honours a container's quota.

    return int(cpu_count())


def start_local_hosts(device: str, count: int | None) -> list[LocalHost]:
    """By default, one for each core, up to eight, or one for each GPU."""
    hosts = [LocalHost(device, number) for number in range(count or min(8, core_count()))]
    hardware = [host.hardware for host in hosts][-1]
    while count is None and hardware.device == "cuda" and len(hosts) > hardware.gpus:
        hosts.pop().stop()
    return hosts


@asynccontextmanager
async def staffed_by(hosts: list[LocalHost], scheduler: Scheduler) -> AsyncIterator[None]:
    for host in hosts:
        scheduler.add_host(host)
    try:
        yield
    finally:
        for host in hosts:
            host.stop()
