"""A study's grid: its cells, the models in each, and what their scores come to."""

import json
import math
import statistics
from collections.abc import Sequence
from itertools import product
from typing import Any

from pydantic import ValidationError

from gradarium.data.messages import DataError, data_error
from gradarium.data.spreadsheet import as_csv
from gradarium.spec.catalog import build_catalog
from gradarium.spec.experiment import Experiment
from gradarium.spec.limits import LIMITS
from gradarium.spec.study import Cell, Outcome, Spread, Study, StudyRequest

Settings = dict[str, Any]


def cell_settings(request: StudyRequest) -> list[Settings]:
    return [dict(zip(request.vary, each, strict=True)) for each in product(*request.vary.values())]


def models_in_cell(request: StudyRequest) -> int:
    return request.seeds * (request.folds or 1)


def cell_models(request: StudyRequest, settings: Settings) -> list[Experiment]:
    """Seed by seed, and within a seed fold by fold. Raises `ValidationError`."""
    folds = [{"data.folds": request.folds, "data.fold": fold} for fold in range(request.folds or 0)]
    by_fold = [request.experiment.with_settings(settings | fold) for fold in folds or [{}]]
    return [each.reseeded(offset) for offset in range(request.seeds) for each in by_fold]


def check_request(request: StudyRequest) -> StudyRequest:
    """Every cell is checked before any is trained. Raises `DataError`."""
    known = build_catalog().settings.keys() - {"data.table", "data.points", "data.fold"}
    for name in request.vary:
        if name not in known or (request.folds and name == "data.folds"):
            raise data_error("no_such_setting", f"vary.{name[:100]}")
    models = math.prod(map(len, request.vary.values())) * models_in_cell(request)
    if models > (limit := LIMITS.study_models):
        raise data_error("too_many_models", "vary", limit=limit, value=models)
    for settings in cell_settings(request):
        try:
            folds = {"data.folds": request.folds, "data.fold": 0} if request.folds else {}
            filled = request.experiment.with_settings(settings | folds)
        except ValidationError as error:
            raise DataError.from_validation(error) from None
        for name, value in settings.items():
            if value is not None and _is_ignored(name, filled) and "data.source" not in settings:
                raise data_error("no_such_setting", f"vary.{name}", source=filled.data.source)
    return request


def _is_ignored(name: str, experiment: Experiment) -> bool:
    section, _, field = name.partition(".")
    return section == "data" and getattr(experiment.data, field) is None


def cell_of(settings: Settings, outcomes: Sequence[Outcome | None]) -> Cell:
    """None is a model that has not finished."""
    ended = [outcome for outcome in outcomes if outcome]
    names = dict.fromkeys(name for outcome in ended for name in outcome.scores)
    scored = [outcome for outcome in ended if not outcome.error]
    return Cell(
        settings=settings,
        scores={
            name: _spread([outcome.scores.get(name) if outcome else None for outcome in outcomes])
            for name in names
        },
        finished=len(scored),
        diverged=sum(outcome.scores["val_loss"] is None for outcome in scored),
        error=next((outcome.error for outcome in ended if outcome.error), None),
    )


def _spread(values: list[float | None]) -> Spread:
    known = [value for value in values if value is not None]
    if not known:
        return Spread(mean=None, std=None, values=values)
    mean = statistics.fmean(known)
    std = (
        (sum((each - mean) ** 2 for each in known) / (len(known) - 1)) ** 0.5 if known[1:] else None
    )
    return Spread(mean=mean, std=std, values=values)


def results_csv(study: Study) -> bytes:
    """A row for each model."""
    request = study.request
    names = list(dict.fromkeys(name for cell in study.cells for name in cell.scores))
    rows: list[list[object]] = [[*request.vary, "seed_offset", "fold", *names]]
    for cell in study.cells:
        settings = [
            value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            for value in cell.settings.values()
        ]
        for model in range(models_in_cell(request)):
            offset, fold = divmod(model, request.folds or 1)
            scores = [cell.scores[n].values[model] if n in cell.scores else None for n in names]
            rows.append([*settings, offset, fold if request.folds else None, *scores])
    return as_csv(rows)
