"""A wheel, built with no Node on the path, serves the page from outside the checkout."""

import os
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "frontend" / "src"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The unpacked wheel. It is built by way of the source archive, which tests that too."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT],
        env=os.environ | {"PATH": str(Path(sys.executable).parent)},
        cwd=folder,
        check=True,
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def files_in(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in paths if path.is_file()}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_healthy(client, server):
    for _ in range(600):
        assert server.poll() is None, "the server stopped"
        try:
            if client.get("/api/health").status_code == 200:
                return
        except httpx.TransportError:
            pass
        time.sleep(0.2)
    pytest.fail("the server never became healthy")


@pytest.fixture
def client(installed, tmp_path):
    port = free_port()
    options = ["--port", str(port), "--workers", "1", "--data-dir", tmp_path, "--no-browser"]
    server = subprocess.Popen(
        [sys.executable, "-c", "from gradarium.cli import app; app()", "serve", *options],
        env=os.environ | {"PYTHONPATH": str(installed)},
        cwd=tmp_path,
    )
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=90) as http:
            wait_until_healthy(http, server)
            yield http
    finally:
        server.terminate()
        server.wait(timeout=60)


def test_the_wheel_holds_the_package_and_the_page(installed):
    page = {f"page/{name}" for name in files_in(PAGE)}
    assert files_in(installed / "gradarium") == files_in(ROOT / "backend" / "gradarium") | page


def test_the_wheel_serves_its_own_page_and_trains(installed, client):
    # The checkout is installed too, so prove that the wheel's files are the ones being served.
    (installed / "gradarium" / "page" / "origin.txt").write_text("wheel", encoding="utf-8")
    assert client.get("/static/origin.txt").text == "wheel"
    (installed / "gradarium" / "page" / "origin.txt").unlink()

    assert "Gradarium" in client.get("/").text
    for name in files_in(PAGE):
        assert client.get(f"/static/{name}").status_code == 200, name
    assert "plotly.js" in client.get("/vendor/plotly.min.js").text[:200]

    run = client.post("/api/runs", json={"training": {"steps": 20}}).json()
    assert client.get(f"/api/runs/{run['id']}?wait=60").json()["state"] == "finished"
