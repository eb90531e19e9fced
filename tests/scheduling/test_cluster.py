import shutil
import subprocess
import sys

import httpx
import psutil
import pytest
import typer

from gradarium.cli.cluster import checked_address
from tests.building import experiment, trainer
from tests.scheduling.dask_cluster import DaskCluster, tls_options
from tests.server.calls import (
    ended,
    eventually,
    history,
    ok,
    receive_until,
    refused,
    start,
    watching,
)
from tests.serving import serving

SETTINGS = {"model": {"dropout": 0.2}, "training": {"batch_size": 16, "steps": 3000}}
STUDY = {"experiment": {"training": {"steps": 50}}, "vary": {"model.dropout": [0, 0.5]}, "seeds": 2}


@pytest.fixture(scope="module")
def undisturbed():
    return trainer(experiment(**SETTINGS), steps=3000).history.as_lists()


def await_workers(api, count):
    eventually(lambda: ok(api.get("/api/health"))["workers"] == count)


def scores_of(api, study):
    study = ok(api.get(f"/api/studies/{study['id']}?wait=100"))
    assert study["state"] == "finished"
    return [cell["scores"] for cell in study["cells"]]


def test_work_waits_for_workers_and_outlives_them(tmp_path, undisturbed, api):
    local_scores = scores_of(api, ok(api.post("/api/studies", json=STUDY)))
    with (
        DaskCluster(tmp_path) as cluster,
        serving("--scheduler", cluster.address) as server,
        httpx.Client(base_url=server.url, timeout=120) as api,
    ):
        assert ok(api.get("/api/health"))["workers"] == 0
        assert refused(api.post("/api/runs"), 429, "runs")["code"] == "no_workers"
        study = ok(api.post("/api/studies", json=STUDY))
        first = cluster.add_worker()
        assert scores_of(api, study) == local_scores

        run = start(api, SETTINGS, paused=True, pace=5)
        ok(api.post(f"{run}/advance?steps=1000"))
        with watching(api, run) as socket:
            ok(api.post(f"{run}/resume"))
            receive_until(socket, lambda message: message.get("step", 0) > 1000)
            cluster.kill(first)
            await_workers(api, 0)
            receive_until(socket, lambda message: message["slowed"])
            assert ok(api.get(run))["state"] == "running"
            cluster.add_worker()
            ok(api.put(f"{run}/pace", json={"pace": None}))
        assert ended(api, run)["state"] == "finished"
        assert history(api, run) == undisturbed
        assert cluster.listening_addresses() == {"127.0.0.1"}
        loaded = psutil.Process(server.process.pid).memory_maps()
        assert not any("libtorch" in each.path for each in loaded)


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes the certificates")
def test_over_tls_a_stranger_is_refused_and_a_hung_worker_is_replaced(tmp_path, undisturbed):
    tls = tls_options(tmp_path, "ours")
    with DaskCluster(tmp_path, tls) as cluster:
        nanny = cluster.add_worker(nanny=True)
        # It trusts the scheduler, so only the scheduler's own check can keep it out.
        stranger = [*tls[:2], *tls_options(tmp_path, "theirs")[2:]]
        command = [sys.executable, "-m", "gradarium", "--no-browser", "--port", "0", *stranger]
        command += ["--data-dir", tmp_path / "data", "--scheduler", cluster.address]
        with (
            subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as refusal,
            serving("--scheduler", cluster.address, "--hang-seconds", "3", *tls) as server,
            httpx.Client(base_url=server.url, timeout=120) as api,
        ):
            try:
                await_workers(api, 1)
                run = start(api, SETTINGS, paused=True)
                ok(api.post(f"{run}/advance?steps=1000"))
                max(nanny.children(), key=lambda each: each.memory_info().rss).suspend()
                ok(api.post(f"{run}/resume"))
                assert ended(api, run)["state"] == "finished"
                assert history(api, run) == undisturbed
                assert cluster.listening_addresses() == {"127.0.0.1"}
                assert "Cannot join the Dask scheduler" in refusal.communicate(timeout=60)[1]
                assert refusal.returncode == 1
            finally:
                refusal.kill()


@pytest.mark.parametrize(
    ("address", "has_certificates", "expected"),
    [
        ("127.0.0.1:8786", False, "tcp://127.0.0.1:8786"),
        ("tcp://[::1]:8786", False, "tcp://[::1]:8786"),
        ("head.invalid:8786", True, "tls://head.invalid:8786"),
        ("head.invalid:8786", False, None),
        ("tcp://192.0.2.1:8786", True, None),
        ("tls://127.0.0.1:8786", False, None),
        ("inproc://127.0.0.1:1", False, None),
        ("tcp://127.0.0.1:port", False, None),
    ],
)
def test_only_loopback_may_go_without_tls(address, has_certificates, expected):
    if expected:
        assert checked_address(address, has_certificates) == expected
    else:
        with pytest.raises(typer.Exit):
            checked_address(address, has_certificates)
