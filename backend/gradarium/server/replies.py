"""Answers made from JSON that a worker has already encoded."""

from typing import Annotated

from fastapi import Query, Response
from pydantic_core import to_json

from gradarium.server.service import Service
from gradarium.spec.limits import LIMITS
from gradarium.training.history import History
from gradarium.workers.live_run import LiveRun, frame_json, joined

Wait = Annotated[
    float,
    Query(ge=0, le=LIMITS.wait_seconds, description="Hold up to this many seconds while it runs."),
]


def json_reply(body: bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


def download(body: bytes | str, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(body, headers=headers, media_type=media_type)


def history_json(history: History) -> bytes:
    return to_json(history.as_lists(), inf_nan_mode="null")


def run_json(run: LiveRun, service: Service) -> bytes:
    """A `Run`."""
    fields = {
        "id": run.id,
        "state": run.state,
        "step": run.divergence.step if run.divergence else run.step,
        "experiment": run.recipe.experiment,
        "follows": run.leader and run.leader.id,
        "device": service.hardware.device,
        "torch_version": service.hardware.torch_version,
    }
    frame = frame_json(run.measurements, run.state) if run.measurements else b"null"
    return joined(to_json(fields), run.status, b'{"frame":%s}' % frame)
