"""The `gradarium` command."""

import re
import socket
import sys
import webbrowser
from enum import StrEnum
from pathlib import Path
from threading import Thread
from typing import Annotated, NoReturn

import typer
from platformdirs import user_data_path

from gradarium.server.settings import Settings, is_loopback, stored_key
from gradarium.workers.orders import WorkerError, WorkerLostError
from gradarium.workers.process import start_workers

commands = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


class Device(StrEnum):
    auto = "auto"
    cpu = "cpu"
    cuda = "cuda"


def _option(name: str, explanation: str, **more: int) -> object:
    variable = "GRADARIUM_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=explanation, **more)  # type: ignore[call-overload]


@commands.callback()
def gradarium() -> None:
    """A visual playground for training small neural networks. With no command, it serves."""


@commands.command()
def serve(
    host: Annotated[
        str, _option("host", "The address to listen on. 0.0.0.0 lets others in, with a key.")
    ] = "127.0.0.1",
    port: Annotated[int, _option("port", "0 takes any free port.", min=0, max=65535)] = 8000,
    data_dir: Annotated[Path, _option("data-dir", "Where the server keeps its files.")] = (
        user_data_path("gradarium")  # noqa: B008
    ),
    workers: Annotated[
        int | None,
        _option("workers", "Training processes. Default: one a core, up to 8, or a GPU.", min=1),
    ] = None,
    device: Annotated[Device, _option("device", "auto takes a GPU if there is one.")] = Device.auto,
    key: Annotated[str | None, _option("key", "Ask every visitor for this key.")] = None,
    allowed_host: Annotated[
        list[str] | None, _option("allowed-host", "A name by which visitors reach the server.")
    ] = None,
    no_browser: Annotated[bool, _option("no-browser", "Do not open the page.")] = False,
) -> None:
    """Serve the playground and its API."""
    if key and not re.fullmatch(r"[\w.~-]+", key, re.ASCII):
        _stop("--key goes in a link and a header, so it may hold only A-Z a-z 0-9 . _ ~ and -")
    try:
        key = key or (None if is_loopback(host) else stored_key(data_dir))
    except OSError as error:
        _stop(f"Cannot keep the key in {data_dir}: {error.strerror}. Choose another --data-dir.")
    listener = _listen(host, port)
    names = [host, socket.gethostname(), *(allowed_host or [])]
    settings = Settings(host, listener.getsockname()[1], key, frozenset(map(str.lower, names)))
    try:
        processes, hardware = start_workers(device.value, workers)
    except (WorkerError, WorkerLostError) as error:
        _stop(str(error))

    def announce() -> None:
        link = _link(settings)
        print(f"Gradarium is ready on the {hardware.device.upper()}: {link}", flush=True)
        if not is_loopback(host):
            print("Others need the same link, with this machine's address in it.", flush=True)
        if not no_browser:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()

    from gradarium.server import app  # Late, because each worker process imports this module.

    app.serve(app.create_app(settings, processes, hardware, announce), listener)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        _stop(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Small replies go at once.
    return listener


def _link(settings: Settings) -> str:
    host = "localhost" if settings.host in ("0.0.0.0", "::") else settings.host
    address = f"[{host}]" if ":" in host else host
    return f"http://{address}:{settings.port}/" + (f"?key={settings.key}" if settings.key else "")


def _stop(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    raise typer.Exit(1)


def app() -> None:
    arguments = sys.argv[1:]
    names_no_command = not arguments or (arguments[0][:1] == "-" and arguments[0] != "--help")
    commands(["serve", *arguments] if names_no_command else arguments, prog_name="gradarium")
