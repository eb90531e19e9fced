import httpx
import pytest
import torch
from hypothesis import settings

from tests.serving import serving

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
torch.set_num_threads(1)


@pytest.fixture(scope="session")
def server():
    with serving("--workers", "2") as running:
        yield running


@pytest.fixture
def api(server):
    """A visitor of its own, whose runs are deleted afterwards."""
    with httpx.Client(base_url=server.url, timeout=120) as client:
        client.get("/")
        yield client
        for run in client.get("/api/runs?limit=1000").json():
            client.delete(f"/api/runs/{run['id']}")
