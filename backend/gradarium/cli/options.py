"""What the commands have in common."""

import sys
from enum import StrEnum
from typing import Annotated, Any, NoReturn

import typer

from gradarium.workers.local import LocalHost, start_local_hosts
from gradarium.workers.orders import WorkerError, WorkerLostError


class Device(StrEnum):
    auto = "auto"
    cpu = "cpu"
    cuda = "cuda"


def option(name: str, explanation: str, **more: Any) -> Any:
    variable = "GRADARIUM_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=explanation, **more)


DeviceOption = Annotated[Device, option("device", "auto uses a GPU where there is one.")]
WorkersOption = Annotated[
    int | None, option("workers", "Training processes. Default: one a core, up to 8.", min=1)
]


def stop(reason: object) -> NoReturn:
    print(reason, file=sys.stderr)
    raise typer.Exit(1)


def started_hosts(device: Device, count: int | None) -> list[LocalHost]:
    try:
        return start_local_hosts(device.value, count)
    except (WorkerError, WorkerLostError) as error:
        stop(error)
