"""Starting and steering runs."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from gradarium.server.access import Visitor
from gradarium.server.refusals import RefusedError
from gradarium.server.replies import Wait, json_reply, run_json
from gradarium.server.service import CurrentService, RunInPath, Service
from gradarium.spec.experiment import MAX_STEPS, Experiment
from gradarium.spec.limits import LIMITS
from gradarium.spec.presets import PRESETS
from gradarium.spec.recipe import Changes, Edit, Recipe
from gradarium.spec.run import Fork, Pace, Run, StepsPerSecond
from gradarium.workers.live_run import LiveRun

router = APIRouter(prefix="/api/runs", tags=["Runs"])

PaceQuery = Annotated[StepsPerSecond | None, Query(description="Steps a second. Absent: flat out.")]
_OPENING: dict[str, Any] = PRESETS["opening"].model_dump(exclude_none=True)


@router.post("", status_code=201, response_model=Run)
async def start_run(
    service: CurrentService,
    visitor: Visitor,
    experiment: Annotated[Experiment | None, Body(examples=[_OPENING])] = None,
    pace: PaceQuery = None,
    paused: bool = False,
) -> Response:
    """Start training. Every field of the experiment is optional."""
    recipe = Recipe(experiment=experiment or Experiment())
    return await replay_recipe(recipe, service, visitor, pace, paused)


@router.post("/replay", status_code=201, response_model=Run)
async def replay_recipe(
    recipe: Recipe,
    service: CurrentService,
    visitor: Visitor,
    pace: PaceQuery = None,
    paused: bool = False,
    follow: Annotated[str | None, Query(description="Keep level with this run's step.")] = None,
) -> Response:
    """Start a run that makes each of the recipe's edits when it reaches that step."""
    leader = None if follow is None else service.run(follow, "follow")
    run = LiveRun(visitor, recipe, playing=not paused, pace=pace, leader=leader)
    return json_reply(run_json(await service.start(run), service), 201)


@router.get("", response_model=list[Run])
async def list_runs(service: CurrentService, visitor: Visitor) -> Response:
    """The caller's own runs, oldest first."""
    service.check_may_list(visitor)
    own = [run_json(run, service) for run in service.runs.values() if run.visitor == visitor]
    return json_reply(b"[%s]" % b",".join(own))


@router.get("/{id}", response_model=Run)
async def get_run(run: RunInPath, service: CurrentService, wait: Wait = 0) -> Response:
    run.audience.waiting_requests += 1
    try:
        await run.wait_until(lambda: run.state not in ("queued", "running"), wait)
    finally:
        run.audience.waiting_requests -= 1
    return json_reply(run_json(run, service))


@router.patch("/{id}", response_model=Run)
async def edit_run(
    changes: Changes,
    run: RunInPath,
    service: CurrentService,
    continues: Annotated[bool, Query(description="One change with the previous edit.")] = False,
) -> Response:
    """Change live settings, or set weights by hand. It applies from the next step."""
    _check_editable(run)
    _check_changes(changes, run.recipe, at=())
    if changes.model_dump(exclude_defaults=True):
        _check_may_train(run, service)
        await run.edit(changes, continues)
        _check_not_missed(run, changes)
    return json_reply(run_json(run, service))


@router.post("/{id}/pause", response_model=Run)
async def pause_run(run: RunInPath, service: CurrentService) -> Response:
    if not run.has_ended:
        await run.pause()
    return json_reply(run_json(run, service))


@router.post("/{id}/resume", response_model=Run)
async def resume_run(run: RunInPath, service: CurrentService) -> Response:
    if not run.has_ended:
        _check_may_train(run, service)
        await run.resume()
    return json_reply(run_json(run, service))


@router.put("/{id}/pace", response_model=Run)
async def set_pace(body: Pace, run: RunInPath, service: CurrentService) -> Response:
    """The pace changes none of a run's numbers."""
    await run.set_pace(body.pace)
    return json_reply(run_json(run, service))


@router.post("/{id}/advance", response_model=Run)
async def advance_run(
    run: RunInPath, service: CurrentService, steps: Annotated[int, Query(ge=1, le=MAX_STEPS)] = 1
) -> Response:
    """Take some steps of a paused run, and then answer. It stops early at the run's last step."""
    if run.is_playing and not run.has_ended:
        raise RefusedError(409, "state", "not_paused", "Pause the run before advancing it")
    _check_may_train(run, service)
    await run.advance(steps)
    return json_reply(run_json(run, service))


@router.post("/{id}/fork", status_code=201, response_model=Run)
async def fork_run(
    parent: RunInPath,
    service: CurrentService,
    visitor: Visitor,
    body: Fork | None = None,
    follow: Annotated[bool, Query(description="Play, keeping level with the parent.")] = False,
) -> Response:
    """The run as it stood at a step, without the edits made at or after it."""
    body = body or Fork()
    step = reached_step(parent, body.step)
    recipe = parent.recipe.before(step)
    if body.changes and body.changes.model_dump(exclude_defaults=True):
        _check_changes(body.changes, recipe, at=("changes",))
        recipe = recipe.with_edit(Edit(step=step, changes=body.changes))
    leader = parent if follow else None
    fork = LiveRun(visitor, recipe, playing=follow, pace=parent.pace, leader=leader)
    fork.inherit(parent, step)
    return json_reply(run_json(await service.start(fork), service), 201)


@router.delete("/{id}", status_code=204)
async def delete_run(run: RunInPath, service: CurrentService) -> None:
    service.delete(run)


def reached_step(run: LiveRun, step: int | None) -> int:
    """By default the current one. A diverged run stands at its last finite recorded step."""
    if step is not None and step > run.step:
        message = f"This run can be opened at steps 0 to {run.step}"
        raise RefusedError(422, "step", "step_not_reached", message, limit=run.step)
    return run.step if step is None else step


def _check_may_train(run: LiveRun, service: Service) -> None:
    if not run.is_training:
        service.check_memory(run.visitor, run.bytes)


def _check_editable(run: LiveRun) -> None:
    if run.divergence or run.error:
        message = "A run that has diverged or failed cannot be edited. Fork it at an earlier step"
        raise RefusedError(409, "state", "run_ended", message)


def _check_not_missed(run: LiveRun, changes: Changes) -> None:
    """The run may have diverged while the edit was waiting for its turn."""
    if not any(edit.changes is changes for edit in run.recipe.edits):
        _check_editable(run)


def _check_changes(changes: Changes, recipe: Recipe, at: tuple[str, ...]) -> None:
    if len(recipe.edits) >= LIMITS.edits:
        message = f"A run may have {LIMITS.edits} edits. Start a new one"
        raise RefusedError(409, "edits", "too_many_edits", message, limit=LIMITS.edits)
    try:
        changes.check_against(recipe.experiment)
    except ValidationError as error:
        problems = [each | {"loc": ("body", *at, *each["loc"])} for each in error.errors()]
        raise RequestValidationError(problems) from None
