"""Starting and steering runs."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request, Response
from pydantic import ValidationError

from gradarium.runs.change import STEPS_FOR_EFFECT, steps_ahead
from gradarium.runs.edits import STEPS, edit_of
from gradarium.runs.recipe_run import RecipeRun
from gradarium.server.access import Visitor
from gradarium.server.refusals import RefusedError, check_may_edit, invalid
from gradarium.server.replies import (
    CurrentPage,
    Wait,
    json_reply,
    run_json,
    run_reply,
    unless_abandoned,
)
from gradarium.server.service import CurrentService, RunInPath, reached_step
from gradarium.spec.experiment import Experiment
from gradarium.spec.presets import PRESETS
from gradarium.spec.recipe import AnyRecipe, Changes, Edit, Recipe
from gradarium.spec.run import Fork, Naming, Pace, Run, StepsPerSecond
from gradarium.spec.training import MAX_STEPS
from gradarium.spec.watched_run import WatchedRun, is_watched
from gradarium.store.watched_runs import newest_runs

router = APIRouter(prefix="/api/runs", tags=["Runs"])

PaceQuery = Annotated[StepsPerSecond | None, Query(description="Steps a second. Absent: flat out.")]
Scratch = Annotated[bool, Query(description="Clear it up after a day, unless it is given a name.")]
_OPENING: dict[str, Any] = PRESETS["opening"].model_dump(exclude_none=True)


@router.post("", status_code=201, response_model=Run)
async def start_run(
    request: Request,
    service: CurrentService,
    visitor: Visitor,
    experiment: Annotated[Experiment | None, Body(examples=[_OPENING])] = None,
    pace: PaceQuery = None,
    paused: bool = False,
    scratch: Scratch = False,
) -> Response:
    """Start training. Every field of the experiment is optional."""
    recipe = Recipe(experiment=experiment or Experiment())
    return await replay_recipe(recipe, request, service, visitor, pace, paused, scratch)


@router.post("/replay", status_code=201, response_model=Run)
async def replay_recipe(
    recipe: AnyRecipe,
    request: Request,
    service: CurrentService,
    visitor: Visitor,
    pace: PaceQuery = None,
    paused: bool = False,
    scratch: Scratch = False,
    follow: Annotated[str | None, Query(description="Keep level with this run's step.")] = None,
) -> Response:
    """Start a run that makes each of the recipe's edits when it reaches that step."""
    recipe, prepared = await unless_abandoned(request, service.prepared_cache.get(visitor, recipe))
    leader = None if follow is None else await service.runs.get(follow, "follow")
    record = service.new_record(recipe, pace=pace, scratch=scratch)
    run = RecipeRun(visitor, record, playing=not paused, leader=leader)
    return await run_reply(await service.start(run, prepared), service, 201)


@router.get("", response_model=list[Run | WatchedRun])
async def list_runs(service: CurrentService, visitor: Visitor, page: CurrentPage) -> Response:
    """The caller's own runs, newest first. One that a restart paused has no frame yet."""
    service.check_may_list(visitor)
    runs = []
    for id in await newest_runs(service.database, visitor, service.settings.is_personal, *page):
        if is_watched(id):
            if watched := await service.watched.listed(id):
                runs.append(watched.as_json())
        elif found := await service.runs.listed(id):
            runs.append(run_json(*found))
    return json_reply(b"[%s]" % b",".join(runs))


@router.get("/{id}", response_model=Run | WatchedRun)
async def get_run(run: RunInPath, service: CurrentService, wait: Wait = 0) -> Response:
    """Where it stands, with its latest frame."""
    with run.log.audience.waiting():
        await run.wait_until(lambda: run.state not in ("queued", "running"), wait)
    return await run_reply(run, service)


@router.patch("/{id}", response_model=Run)
async def edit_run(
    changes: Changes,
    run: RunInPath,
    service: CurrentService,
    continues: Annotated[bool, Query(description="One change with the previous edit.")] = False,
) -> Response:
    """Change live settings, or set weights by hand. It applies from the next step."""

    def with_the_edit() -> Recipe:
        if run.divergence or run.error:
            raise RefusedError(409, "state", "run_ended")
        return _with_edit(run.recipe, Edit(step=run.step, changes=changes, continues=continues))

    last_step = with_the_edit().last_step  # To refuse at once. It is made again at a certain step.
    if changes.model_dump(exclude_defaults=True):
        await service.check_room_to_go_on(run, last_step)
        service.check_may_train(run)
        async with run.changing:
            before = run.recipe
            await run.revise(with_the_edit)
            await service.runs.keep_twin_in_step(run, before)
    return await run_reply(run, service)


@router.post("/{id}/pause", response_model=Run)
async def pause_run(run: RunInPath, service: CurrentService) -> Response:
    """It answers once the run stands still. One that has ended stays as it is."""
    if not run.log.has_ended:
        await run.pause()
    return await run_reply(run, service)


@router.post("/{id}/resume", response_model=Run)
async def resume_run(run: RunInPath, service: CurrentService) -> Response:
    """It goes on at its pace. One that has ended stays as it is."""
    if not run.log.has_ended:
        service.check_may_train(run)
        await run.resume()
    return await run_reply(run, service)


@router.post("/{id}/extend", response_model=Run)
async def extend_run(run: RunInPath, service: CurrentService) -> Response:
    """Give a run at least 1,000 further steps, if it has not that many left."""
    if run.recipe.last_step - run.step >= STEPS_FOR_EFFECT:
        return await run_reply(run, service)
    further = edit_of(run.step, {STEPS: steps_ahead(run.step)})
    return await edit_run(further.changes, run, service)


@router.put("/{id}/pace", response_model=Run)
async def set_pace(body: Pace, run: RunInPath, service: CurrentService) -> Response:
    """The pace changes none of a run's numbers."""
    await run.set_pace(body.pace)
    return await run_reply(run, service)


@router.post("/{id}/advance", response_model=Run)
async def advance_run(
    run: RunInPath, service: CurrentService, steps: Annotated[int, Query(ge=1, le=MAX_STEPS)] = 1
) -> Response:
    """Take some steps of a paused run, and then answer. It stops early at the run's last step."""
    if run.steering.is_playing and not run.log.has_ended:
        raise RefusedError(409, "state", "not_paused")
    service.check_may_train(run)
    with run.log.audience.waiting():
        await run.advance(steps)
    return await run_reply(run, service)


@router.post("/{id}/fork", status_code=201, response_model=Run)
async def fork_run(
    parent: RunInPath,
    service: CurrentService,
    visitor: Visitor,
    body: Fork | None = None,
    follow: Annotated[bool, Query(description="Play, keeping level with the parent.")] = False,
    scratch: Scratch = False,
) -> Response:
    """The run as it stood at a step, without the edits made at or after it."""
    body = body or Fork()
    await service.runs.revisit(parent, reached_step(parent, body.step))
    parent = await service.runs.get(parent.id)  # It may have been deleted meanwhile.
    step = reached_step(parent, body.step)
    recipe = parent.recipe.before(step)
    if body.changes and body.changes.model_dump(exclude_defaults=True):
        recipe = _with_edit(recipe, Edit(step=step, changes=body.changes), "changes")
    leader = parent if follow else None
    pace = parent.steering.pace
    record = service.new_record(recipe, parent.about.device, pace=pace, scratch=scratch)
    fork = RecipeRun(visitor, record, playing=follow, leader=leader)
    fork.inherit(parent, step)
    return await run_reply(await service.start(fork), service, 201)


@router.put("/{id}/name", response_model=Run)
async def name_run(body: Naming, run: RunInPath, service: CurrentService) -> Response:
    """A run with a name is never cleared up."""
    run.describe(name=body.name)
    return await run_reply(run, service)


@router.delete("/{id}", status_code=204)
async def delete_run(
    id: str,
    service: CurrentService,
    scratch: Annotated[bool, Query(description="Only if it is scratch, and has no name.")] = False,
) -> None:
    """Its twin goes with it."""
    await service.runs.delete_by_id(id, unless_kept=scratch)


def _with_edit(recipe: Recipe, edit: Edit, *at: str) -> Recipe:
    check_may_edit(recipe)
    try:
        edit.changes.check_against(recipe.experiment)
    except ValidationError as error:
        raise invalid(error, *at) from None
    return recipe.with_edit(edit)
