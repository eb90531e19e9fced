import os
import subprocess
import sys
import tempfile

import httpx
import psutil
import pytest
import torch

from tests.building import experiment, trainer
from tests.server.calls import ENDLESS, ended, eventually, history, ok, start, watching
from tests.serving import serving


def gradarium(*options):
    command = [sys.executable, "-m", "gradarium", "--no-browser", *options]
    with tempfile.TemporaryDirectory() as folder:
        where = os.environ | {"GRADARIUM_DATA_DIR": folder}
        return subprocess.run(command, capture_output=True, text=True, timeout=120, env=where)


def workers_of(server):
    """Side jobs run in processes too, but they have no torch until something is predicted."""
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if any("libtorch" in m.path for m in child.memory_maps())]


@pytest.mark.skipif(torch.cuda.is_available(), reason="This machine has a GPU")
def test_asking_for_a_missing_gpu_is_a_clear_error():
    result = gradarium("--port", "0", "--workers", "1", "--device", "cuda")
    assert result.returncode == 1
    assert result.stderr.startswith("--device cuda needs an NVIDIA GPU")
    assert "Traceback" not in result.stderr


def test_a_port_in_use_is_a_clear_error(api):
    result = gradarium("--port", str(api.base_url.port))
    assert result.returncode == 1
    assert "another --port" in result.stderr


def test_the_server_process_never_imports_torch():
    check = (
        "import sys, gradarium.cli.commands, gradarium.server.app; sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_worker_never_imports_scikit_learn():
    """That would be a third of its start. Whatever needs it is prepared as a side job."""
    check = """
import sys
import gradarium.worker.worker
from gradarium.spec.experiment import Experiment
from gradarium.spec.sources import SOURCES
from gradarium.training.needs import is_quick
from gradarium.training.preparing import prepare

for source, about in SOURCES.items():
    if about.origin in ("generator", "real"):
        experiment = Experiment(data={"source": source})
        if is_quick(experiment):
            print(len(prepare(experiment).dataset.train))
sys.exit("sklearn" in sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout


def test_a_killed_worker_is_replaced_and_a_stopped_server_leaves_none():
    model = {"dropout": 0.2, "norm": "batch"}
    settings = {"model": model, "training": {"batch_size": 16, "steps": 3000}}
    with serving() as server, httpx.Client(base_url=server.url, timeout=120) as api:
        assert ok(api.get("/api/health")) | {"version": ""} == {
            "version": "",
            "device": "cpu",
            "workers": 1,
            "unused_gpus": [],
            "needs_key": False,
        }
        run = start(api, settings, paused=True)
        api.post(f"{run}/advance?steps=1500")
        workers_of(server)[0].kill()
        api.post(f"{run}/resume")
        assert ended(api, run)["state"] == "finished"
        assert history(api, run) == trainer(experiment(**settings), steps=3000).history.as_lists()

        (worker,) = workers_of(server)
        with watching(api, start(api, ENDLESS)):
            server.process.terminate()
            server.process.wait(timeout=60)
        eventually(lambda: not worker.is_running())
