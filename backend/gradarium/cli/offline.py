"""`gradarium train` and `gradarium study`: the same workers, with no server and nothing kept."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from gradarium.cli.options import Device, DeviceOption, WorkersOption, stop
from gradarium.cli.reporting import print_run, print_study, with_progress
from gradarium.data.messages import DataError
from gradarium.export.bundle import bundle_of
from gradarium.runs.lookup import Lookup
from gradarium.runs.recipe_run import RecipeRun
from gradarium.runs.study import LiveStudy
from gradarium.scheduling.local import LocalStaff, core_count
from gradarium.scheduling.pool import ProcessPool
from gradarium.scheduling.prepared_cache import PreparedCache
from gradarium.scheduling.scheduler import Scheduler
from gradarium.spec.experiment import Experiment
from gradarium.spec.frame import Measurements
from gradarium.spec.recipe import Recipe
from gradarium.spec.stored import RunRecord, StudyRecord
from gradarium.spec.study import StudyRequest
from gradarium.spec.versions import upgraded
from gradarium.studies.grid import check_request, results_csv
from gradarium.worker import side_jobs
from gradarium.worker.orders import Question, WorkerError, WorkerLostError
from gradarium.worker.side_jobs import TableFile

Files = dict[str, bytes]
Staffed = Awaitable[None]
"""Ends when the workers have loaded torch. Side jobs need not wait for that."""
_VISITOR, _HANG_SECONDS = "", 600

JsonFile = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A JSON file.")]
OutOption = Annotated[Path | None, typer.Option(file_okay=False, help="Write the results here.")]
TableOption = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, help="Train on this table. Name its data.target."),
]


def train(
    file: JsonFile,
    out: OutOption = None,
    table: TableOption = None,
    device: DeviceOption = Device.auto,
) -> None:
    """Train an experiment, or a recipe with its edits."""
    fields = _read(file)
    is_recipe = "experiment" in fields or "edits" in fields
    _point_at(table, fields.setdefault("experiment", {}) if is_recipe else fields)
    recipe = _checked(
        lambda: (
            Recipe.model_validate(upgraded(fields))
            if is_recipe
            else Recipe(experiment=Experiment.model_validate(fields))
        )
    )
    _work(LocalStaff(device.value, 1), table, out, partial(_train, recipe, bool(out)))


def study(
    file: JsonFile,
    out: OutOption = None,
    table: TableOption = None,
    workers: WorkersOption = None,
    device: DeviceOption = Device.auto,
) -> None:
    """Run a study: an experiment, with `vary`, `seeds` and `folds`."""
    fields = _read(file)
    _point_at(table, fields.setdefault("experiment", {}))
    request = _checked(lambda: check_request(StudyRequest.model_validate(fields)))
    _work(LocalStaff(device.value, workers), table, out, partial(_study, request))


async def _train(
    recipe: Recipe, wants_files: bool, scheduler: Scheduler, staffed: Staffed
) -> Files:
    recipe, _ = await scheduler.prepared_cache.get(_VISITOR, recipe)

    async def script_to(step: int) -> bytes:
        write = partial(side_jobs.script, step=step)
        return await scheduler.prepared_cache.export(_VISITOR, write, recipe)

    script = asyncio.create_task(script_to(recipe.last_step)) if wants_files else None
    await staffed
    device = scheduler.hardware_for([recipe]).device
    record = RunRecord(
        recipe=recipe, name=None, scratch=True, created=0, device=device, torch_version=""
    )
    run = RecipeRun(_VISITOR, record, playing=True)
    scheduler.add(run)
    await with_progress(
        run.wait_until(lambda: run.log.has_ended), lambda: run.step / (recipe.last_step or 1)
    )
    if run.error or run.log.measurements is None:
        raise run.error or WorkerError("The run gave no frame")
    print_run(Measurements.model_validate_json(run.log.measurements), run.divergence)
    if script is None:
        return {}
    text = await script  # It was written while the run trained, as if that would reach its end.
    if run.divergence:
        text = await script_to(run.step)
    questions: list[Question] = ["card", "weights"]
    card, weights = [
        await Lookup(_VISITOR, recipe, each).at(run, run.step).answer(scheduler)
        for each in questions
    ]
    return {
        "recipe.json": recipe.model_dump_json(indent=1).encode(),
        "frame.json": run.log.measurements,
        "history.csv": run.history.as_csv(),
        "weights.safetensors": weights,
        "script.py": text,
        "bundle.zip": bundle_of(card, weights),
    }


async def _study(request: StudyRequest, scheduler: Scheduler, staffed: Staffed) -> Files:
    await staffed
    live = LiveStudy("", _VISITOR, StudyRecord(request=request, created=0), scheduler)
    await with_progress(live.wait(None), lambda: live.progress)
    summary = live.summary()
    if summary.state == "failed" and (problem := summary.cells[0].error):
        raise WorkerError(f"{problem.field}: {problem.message}")
    print_study(summary)
    return {
        "study.json": summary.model_dump_json(indent=1).encode(),
        "results.csv": results_csv(summary),
    }


def _work(
    staff: LocalStaff,
    table: Path | None,
    out: Path | None,
    job: Callable[[Scheduler, Staffed], Awaitable[Files]],
) -> None:
    async def find_table(_id: str) -> TableFile:
        if table is None:
            raise DataError("not_found", "Give the table's file with --table", "data.table", {})
        return TableFile(table, "{}")

    async def take_on_staff(scheduler: Scheduler) -> None:
        for host in await asyncio.to_thread(staff.ready):
            scheduler.add_host(host)

    async def run() -> Files:
        pool = ProcessPool(core_count())
        if table:
            pool.warm_up()
        scheduler = Scheduler(PreparedCache(pool, find_table), _HANG_SECONDS)
        staffed = asyncio.create_task(take_on_staff(scheduler))
        try:
            return await job(scheduler, staffed)
        finally:
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()
            scheduler.stop()
            pool.stop()
            staff.stop()

    try:
        if out:
            out.mkdir(parents=True, exist_ok=True)  # Before the work, which it would waste.
        files = asyncio.run(run())
        for name, content in files.items() if out else ():
            (Path(out or "") / name).write_bytes(content)
    except DataError as error:
        stop(_described(error))
    except (WorkerError, WorkerLostError, OSError) as error:
        stop(error)


def _read(file: Path) -> dict[str, Any]:
    try:
        fields = json.loads(file.read_bytes())
    except ValueError as error:
        stop(f"{file} is not valid JSON: {error}")
    if not isinstance(fields, dict):
        stop(f"{file} must hold a JSON object")
    return fields


def _point_at(table: Path | None, experiment: Any) -> None:
    data = experiment.setdefault("data", {}) if isinstance(experiment, dict) else None
    if table and isinstance(data, dict):
        data["table"] = "file"


def _checked(validate: Callable[[], Any]) -> Any:
    try:
        return validate()
    except ValidationError as error:
        stop(_described(DataError.from_validation(error)))
    except DataError as error:
        stop(_described(error))


def _described(error: DataError) -> str:
    return f"{error.field}: {error}"
