"""Repeating two runs over many seeds."""

from fastapi import APIRouter

from gradarium.runs.comparison import Repeat
from gradarium.runs.differences import contrast_of, loss_scale
from gradarium.runs.recipe_run import RecipeRun
from gradarium.server.access import Visitor
from gradarium.server.refusals import RefusedError, not_found
from gradarium.server.replies import Wait
from gradarium.server.service import CurrentService, Service
from gradarium.spec.comparison import Comparison, ComparisonRequest
from gradarium.spec.limits import LIMITS
from gradarium.studies.comparability import deciding_the_task

router = APIRouter(prefix="/api/comparisons", tags=["Comparisons"])


@router.post("", status_code=201)
async def start_comparison(
    body: ComparisonRequest, service: CurrentService, visitor: Visitor
) -> Comparison:
    """Train both runs' recipes on each seed, and count the seeds in which `run` ends better."""
    run = await service.runs.get(body.run, "run")
    against = await service.runs.get(body.against, "against")
    _check_comparable(run, against)
    _make_room(service, visitor)
    recipes = run.recipe, against.recipe
    repeat = Repeat(visitor, recipes, body.seeds, body.step, on=service.scheduler)
    service.comparisons[repeat.id] = repeat
    return repeat.summary()


@router.get("/{id}")
async def get_comparison(id: str, service: CurrentService, wait: Wait = 0) -> Comparison:
    """Its progress, and at the end its verdict. A comparison does not outlive the server."""
    await _find(service, id).wait(wait)
    return _find(service, id).summary()


@router.delete("/{id}", status_code=204)
async def delete_comparison(id: str, service: CurrentService) -> None:
    """It stops, and is forgotten."""
    _find(service, id).cancel()
    del service.comparisons[id]


def _check_comparable(run: RecipeRun, against: RecipeRun) -> None:
    """Otherwise the lower loss would mark the easier task, and not the better model."""
    if loss_scale(run.recipe.experiment) != loss_scale(against.recipe.experiment):
        raise RefusedError(422, "against", "not_comparable")
    contrast = contrast_of(run.recipe, run.scoring, against.recipe, against.scoring)
    data = run.recipe.experiment.data
    # Another seed draws other rows for the same task, as the comparison itself does.
    changed = set(contrast.changed) - {"seed"}
    deciding = deciding_the_task(changed, data, is_regression=data.task == "regression")
    if contrast.obstacle == "other_data" and deciding:
        raise RefusedError(422, "against", "other_task", settings=", ".join(sorted(deciding)))


def _find(service: Service, comparison_id: str) -> Repeat:
    if comparison_id not in service.comparisons:
        raise not_found("comparison")
    return service.comparisons[comparison_id]


def _make_room(service: Service, visitor: str) -> None:
    service.check_may_study(visitor)
    ended = [each for each in service.comparisons.values() if not each.is_running]
    for oldest in ended[: -LIMITS.kept_comparisons]:
        del service.comparisons[oldest.id]
