"""Carries out a lesson's experiments, as the playground and the studies would, and keeps the
results: a whole class asks for the same ones."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, get_args

import safetensors.numpy
from pydantic_core import to_json

from gradarium.lessons.experiments import Experiments
from gradarium.lessons.probes import run_probe
from gradarium.runs.lookup import Lookup
from gradarium.runs.recipe_run import RecipeRun
from gradarium.server.refusals import RefusedError
from gradarium.server.service import Service
from gradarium.spec.frame import FramePart
from gradarium.spec.recipe import Recipe
from gradarium.spec.study import StudyRequest
from gradarium.worker.orders import FrameQuestion, Question, WorkerError

_BYTES_KEPT = 50_000_000
_MOST_SECONDS = 120


class Results:
    """Whoever asks for an experiment that is under way waits for that very one."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._tasks: dict[bytes, asyncio.Task[bytes]] = {}  # Least recently wanted first.

    async def of(self, visitor: str, experiments: Experiments, name: str) -> Any:
        plan = experiments.plan
        if study := plan.studies.get(name):
            return await self._once(_study, visitor, experiments.study(name), study.details)
        if probe := plan.probes.get(name):
            experiment = experiments.experiment(name)
            arguments = plan.filled(probe.arguments)
            return await self._once(_probe, visitor, probe.probe, experiment, arguments)
        run, recipe = plan.runs[name], experiments.recipe(name)
        recipes = [
            Recipe(experiment=recipe.experiment.reseeded(offset), edits=recipe.edits)
            for offset in range(run.seeds or 1)
        ]
        runs = await asyncio.gather(*(self._once(_run, visitor, r, run.measure) for r in recipes))
        return runs if run.seeds else runs[0]

    async def _once(self, work: Callable[..., Awaitable[Any]], visitor: str, *what: Any) -> Any:
        key = to_json([work.__name__, what])
        if (task := self._tasks.pop(key, None)) is None:
            task = asyncio.create_task(_as_json(work(self._service, visitor, *what)))
            task.add_done_callback(partial(self._tidy, key))
        self._tasks[key] = task
        return json.loads(await asyncio.shield(task))

    def _tidy(self, key: bytes, ended: "asyncio.Task[bytes]") -> None:
        if ended.cancelled() or ended.exception():
            del self._tasks[key]
        kept = 0
        for each, task in reversed(list(self._tasks.items())):
            if task.done() and not (task.cancelled() or task.exception()):
                kept += len(each) + len(task.result())
                if kept > _BYTES_KEPT:
                    del self._tasks[each]


async def _as_json(work: Awaitable[Any]) -> bytes:
    try:
        return to_json(await asyncio.wait_for(work, _MOST_SECONDS), inf_nan_mode="null")
    except TimeoutError:
        facts = {"limit": _MOST_SECONDS}
        raise RefusedError(422, "settings", "lesson_too_slow", **facts) from None


async def _run(service: Service, visitor: str, recipe: Recipe, measure: Sequence[str]) -> Any:
    """A run like any other, except that nobody can list or steer it."""
    run = RecipeRun(visitor, service.new_record(recipe, scratch=True), playing=True)
    service.check_memory(visitor, run.bytes)
    service.scheduler.add(run)
    try:
        await run.wait_until(lambda: run.log.has_ended)
    finally:
        service.scheduler.remove(run)
    if run.log.measurements is None or run.log.scene_json is None or run.error:
        raise run.error or WorkerError("The run gave no frame")

    async def ask(question: Question) -> bytes:
        return await service.look_up(Lookup(visitor, recipe, question).at(run, run.step))

    parts = frozenset(part for part in get_args(FramePart) if part in measure)
    frame = await ask(FrameQuestion(parts, run.divergence)) if parts else run.log.measurements
    result = json.loads(frame) | {
        "history": run.history.as_lists(),
        "scene": json.loads(run.log.scene_json),
        "divergence": run.divergence,
        "diverged": run.divergence is not None,
    }
    if "test" in measure:
        result["test"] = json.loads(await ask("test"))
    if "weights" in measure:
        arrays = safetensors.numpy.load(await ask("weights"))
        result["weights"] = {name: array.tolist() for name, array in arrays.items()}
    return result


async def _study(service: Service, visitor: str, request: StudyRequest, details: bool) -> Any:
    study = service.new_study(visitor, request)
    try:
        await study.wait(None)
    finally:
        study.cancel()
    result = study.summary().model_dump(include={"cells"})
    for index, cell in enumerate(result["cells"]):
        if cell["error"]:
            raise WorkerError(cell["error"]["message"])
        if details:
            cell |= study.cell(index).model_dump(include={"scene", "weights"})
    return result


async def _probe(service: Service, visitor: str, *call: Any) -> Any:
    return await service.pool.run(visitor, run_probe, *call)
