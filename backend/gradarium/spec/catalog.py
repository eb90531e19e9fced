"""The catalog: the experiment's schema, flattened so that a page can make controls from it."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel

from gradarium.spec.base import Output
from gradarium.spec.experiment import Experiment, ModelKind
from gradarium.spec.limits import LIMITS, Limits
from gradarium.spec.presets import PRESETS
from gradarium.spec.recipe import LiveModel, LiveTraining
from gradarium.spec.sources import SOURCES, Source
from gradarium.spec.table import TABLE_LIMITS, TableLimits

LIVE_SETTINGS = frozenset(
    [f"model.{name}" for name in LiveModel.model_fields]
    + [f"training.{name}" for name in LiveTraining.model_fields]
)
_CLASSICAL_SETTINGS: dict[str, list[ModelKind]] = {
    "model.c": ["logistic", "svm"],
    "model.penalty": ["logistic"],
    "model.kernel": ["svm"],
    "model.gamma": ["svm"],
    "model.max_depth": ["tree"],
}


class Setting(Output):
    """One field of an experiment. For a list, the choices and the range are those of an item."""

    type: str
    """integer, number, boolean, string or array."""
    description: str
    default: Any
    live: bool
    """Whether it can change in mid-run."""
    kinds: list[ModelKind]
    """The kinds of model that read it."""
    choices: list[str] | None
    minimum: float | None
    maximum: float | None
    above: float | None
    """A minimum that is itself not allowed."""
    below: float | None
    """A maximum that is itself not allowed."""
    max_items: int | None


class Catalog(Output):
    settings: dict[str, Setting]
    """By dotted name."""
    sources: dict[str, Source]
    limits: Limits
    table_limits: TableLimits
    presets: dict[str, Experiment]


@cache
def build_catalog() -> Catalog:
    return Catalog(
        settings=dict(_settings(Experiment)),
        sources={str(name): source for name, source in SOURCES.items()},
        limits=LIMITS,
        table_limits=TABLE_LIMITS,
        presets=PRESETS,
    )


def _settings(model: type[BaseModel], prefix: str = "") -> Iterator[tuple[str, Setting]]:
    schemas = model.model_json_schema()["properties"]
    for name, field in model.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from _settings(field.annotation, f"{prefix}{name}.")
            continue
        schema = schemas[name]
        form = (schema.get("anyOf") or schema.get("oneOf") or [schema])[0]
        item = form.get("items", form)
        setting = Setting(
            type=form["type"],
            description=schema["description"],
            default=schema["default"],
            live=prefix + name in LIVE_SETTINGS,
            kinds=_kinds_reading(prefix + name),
            choices=[item["const"]] if "const" in item else item.get("enum"),
            minimum=item.get("minimum"),
            maximum=item.get("maximum"),
            above=item.get("exclusiveMinimum"),
            below=item.get("exclusiveMaximum"),
            max_items=form.get("maxItems"),
        )
        yield prefix + name, setting


def _kinds_reading(name: str) -> list[ModelKind]:
    if name in ("seed", "model.kind", "model.threshold") or name.startswith("data."):
        return list(get_args(ModelKind))
    return _CLASSICAL_SETTINGS.get(name, ["network"])
