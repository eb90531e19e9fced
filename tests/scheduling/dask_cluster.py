"""A real Dask scheduler and workers, as processes of their own, on loopback only."""

import contextlib
import json
import subprocess
import sys

import psutil

from tests.server.calls import eventually

# Without these, Dask opens its ports on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


def tls_options(folder, name):
    """One self-signed certificate, which is its own authority. As docs/deployment.md makes it."""
    certificate, key = folder / f"{name}.pem", folder / f"{name}.key"
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=gradarium"]
    subprocess.run([*command, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return [
        "--tls-ca-file",
        str(certificate),
        "--tls-cert",
        str(certificate),
        "--tls-key",
        str(key),
    ]


class DaskCluster:
    def __init__(self, folder, tls=()):
        self._folder, self._processes = folder, []
        self._options = [*LOOPBACK, *tls, "--protocol", "tls" if tls else "tcp"]

    def __enter__(self):
        self.start_scheduler(port=0)
        return self

    def __exit__(self, *_):
        for process in self._processes:
            self.kill(process)

    def start_scheduler(self, port):
        file = self._folder / f"scheduler-{len(self._processes)}.json"
        self.scheduler = self._start("scheduler", "--port", str(port), "--scheduler-file", file)
        eventually(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, nanny=False):
        where = ["--local-directory", self._folder, "--nanny" if nanny else "--no-nanny"]
        return self._start("worker", self.address, "--nthreads", "1", *where)

    def kill(self, process):
        if process.is_running():
            for each in [*process.children(recursive=True), process]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    each.kill()
            process.wait()

    def listening_addresses(self):
        running = [each for each in self._processes if each.is_running()]
        family = [member for each in running for member in (each, *each.children(recursive=True))]
        sockets = (socket for each in family for socket in each.net_connections())
        return {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}

    def _start(self, role, *options):
        command = [sys.executable, "-m", "dask", role, *options, *self._options]
        self._processes.append(psutil.Popen(command))
        return self._processes[-1]
