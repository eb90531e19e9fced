"""Starts a real server on a free loopback port, for benchmarks and tests."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Server:
    url: str
    link: str
    """As the server printed it: with the key, if there is one."""
    process: "subprocess.Popen[str]"


@contextmanager
def running_server(*options: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as data_dir:
        command = [sys.executable, "-m", "gradarium", "serve", "--no-browser", "--port", "0"]
        command += ["--data-dir", data_dir, *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                link = re.search(r"(http://[^/]+)\S*", process.stdout.readline())
                if link is None:
                    raise RuntimeError("The server did not start")
                yield Server(url=link[1], link=link[0], process=process)
            finally:
                process.terminate()


@contextmanager
def serving(*options: str) -> Iterator[str]:
    with running_server(*options) as server:
        yield server.url
