"""Fitting every labelling of a few points."""

from fastapi import APIRouter

from gradarium.server.access import Visitor
from gradarium.server.service import CurrentService
from gradarium.spec.shattering import Shattering, ShatteringRequest
from gradarium.studies.shattering import shatter

router = APIRouter(prefix="/api/shattering", tags=["Studies"])


@router.post("")
async def shatter_points(
    body: ShatteringRequest, service: CurrentService, visitor: Visitor
) -> Shattering:
    """Say which labellings a line fits, exactly, or which a small network was trained to fit."""
    if not body.hidden:  # Milliseconds, and the page asks while a point is being dragged.
        return shatter(body)
    return await service.pool.run(visitor, shatter, body)
