"""About the server itself."""

import json
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from gradarium.runs.lookup import Lookup
from gradarium.server.access import ANONYMOUS, remember_key
from gradarium.server.service import CurrentService
from gradarium.server.unchanging import packed_text
from gradarium.spec.catalog import Catalog, build_catalog
from gradarium.spec.experiment import Experiment
from gradarium.spec.pictures import Points
from gradarium.spec.recipe import Recipe
from gradarium.spec.run import Health
from gradarium.spec.schema import STREAM_MESSAGES, schema_of
from gradarium.spec.sources import SOURCES

router = APIRouter(prefix="/api", tags=["Server"])

VERSION = version("gradarium")


@router.get("/health")
async def get_health(service: CurrentService) -> Health:
    """Answers once runs can start. It needs no key. `workers` counts those that are serving."""
    return Health(
        version=VERSION,
        device=service.scheduler.hardware.device,
        workers=sum(lane.is_serving for lane in service.scheduler.lanes),
        unused_gpus=service.scheduler.unused_gpus,
        needs_key=service.settings.key is not None,
    )


@router.get("/catalog", response_model=Catalog)
async def get_catalog(request: Request) -> Response:
    """Every setting's choices and range, the data sources, the limits and the presets."""
    return packed_text(to_json(build_catalog()), "application/json").reply(request.headers)


@router.get("/stream-schema")
async def get_stream_schema() -> dict[str, Any]:
    """The JSON Schema of the messages on `WS /api/runs/{id}/stream`, which OpenAPI leaves out."""
    return schema_of(STREAM_MESSAGES)


@router.get("/thumbnails", response_model=dict[str, Points])
async def get_thumbnails(request: Request, service: CurrentService) -> Response:
    """A few clean points from each source that can be drawn."""
    if service.thumbnails is None:
        points = {}
        generators = {name: each for name, each in SOURCES.items() if each.origin == "generator"}
        for name in (name for name, source in generators.items() if source.columns in (1, 2)):
            data = {"source": name, "train_rows": 120, "validation_rows": 1, "noise": 0.08}
            experiment = Experiment.model_validate({"data": data, "model": {"hidden": []}})
            scene = await service.look_up(Lookup(ANONYMOUS, Recipe(experiment=experiment), "scene"))
            points[name] = json.loads(scene)["train"]
        service.thumbnails = to_json(points)
    return packed_text(service.thumbnails, "application/json").reply(request.headers)


@router.post("/session", status_code=204)
async def start_session(request: Request, response: Response, service: CurrentService) -> None:
    """Trade `Authorization: Bearer KEY` for a cookie that does the same."""
    if service.settings.key is not None:
        remember_key(response, request, service.settings.key)
