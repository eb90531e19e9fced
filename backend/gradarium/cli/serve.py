"""`gradarium serve`."""

import logging
import re
import socket
import webbrowser
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Annotated

from platformdirs import user_data_path

from gradarium.cli.options import Device, DeviceOption, WorkersOption, option, started_hosts, stop
from gradarium.server.settings import Settings, is_loopback, stored_key
from gradarium.spec.limits import LIMITS
from gradarium.store.database import Database
from gradarium.store.directory import DirectoryError
from gradarium.workers.local import staffed_by

_DATA_DIR = user_data_path("gradarium")


def serve(
    host: Annotated[
        str, option("host", "The address to listen on. 0.0.0.0 lets others in, with a key.")
    ] = "127.0.0.1",
    port: Annotated[int, option("port", "0 takes any free port.", min=0, max=65535)] = 8000,
    data_dir: Annotated[Path, option("data-dir", "Where runs and tables are kept.")] = _DATA_DIR,
    workers: WorkersOption = None,
    device: DeviceOption = Device.auto,
    key: Annotated[str | None, option("key", "Ask every visitor for this key.")] = None,
    allowed_host: Annotated[
        list[str] | None, option("allowed-host", "A name by which visitors reach the server.")
    ] = None,
    lessons: Annotated[Path | None, option("lessons", "A folder of your own lessons.")] = None,
    quota: Annotated[int, option("quota", "Megabytes that each visitor may keep.", min=1)] = (
        LIMITS.storage_bytes_per_visitor // 10**6
    ),
    hang_seconds: Annotated[
        float, option("hang-seconds", "Replace a worker that is silent for so long.", min=1)
    ] = 30,
    no_browser: Annotated[bool, option("no-browser", "Do not open the page.")] = False,
) -> None:
    """Serve the playground and its API."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if key and not re.fullmatch(r"[\w.~-]+", key, re.ASCII):
        stop("--key goes in a link and a header, so it may hold only A-Z a-z 0-9 . _ ~ and -")
    from gradarium.lessons.errors import LessonError
    from gradarium.lessons.library import load_lessons

    listener = _listen(host, port)
    try:
        load_lessons(lessons)
        database = Database(data_dir)
    except (DirectoryError, LessonError) as error:
        stop(error)
    settings = Settings(
        host=host,
        port=listener.getsockname()[1],
        key=key or (None if is_loopback(host) else stored_key(data_dir)),
        allowed_hosts=frozenset(
            map(str.lower, [host, socket.gethostname(), *(allowed_host or [])])
        ),
        lessons_dir=lessons,
        quota_bytes=quota * 10**6,
        hang_seconds=hang_seconds,
    )
    staffing = partial(staffed_by, started_hosts(device, workers))

    def announce() -> None:
        link = _link(settings)
        print(f"Gradarium is ready: {link}", flush=True)
        if not is_loopback(host):
            print("Others need the same link, with this machine's address in it.", flush=True)
        if not no_browser:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()

    from gradarium.server import app

    app.serve(app.create_app(settings, database, staffing, announce), listener)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        stop(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Small replies go at once.
    return listener


def _link(settings: Settings) -> str:
    host = "localhost" if settings.host in ("0.0.0.0", "::") else settings.host
    address = f"[{host}]" if ":" in host else host
    return f"http://{address}:{settings.port}/" + (f"?key={settings.key}" if settings.key else "")
