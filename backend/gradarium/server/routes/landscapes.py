"""The loss surface of a model with two weights."""

from fastapi import APIRouter

from gradarium.server.access import Visitor
from gradarium.server.service import CurrentService
from gradarium.spec.landscape import Landscape, LandscapeRequest
from gradarium.studies.landscape import survey

router = APIRouter(prefix="/api/landscapes", tags=["Studies"])


@router.post("")
async def survey_landscape(
    body: LandscapeRequest, service: CurrentService, visitor: Visitor
) -> Landscape:
    """The loss and the penalty on a grid of weights, and the descent from `start`."""
    return await service.pool.run(visitor, survey, body)
