"""The catalog: the experiment's schema, flattened so that a page can make controls from it."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from gradarium.spec.base import Output
from gradarium.spec.experiment import Experiment
from gradarium.spec.limits import LIMITS, Limits
from gradarium.spec.presets import PRESETS
from gradarium.spec.recipe import LiveModel, LiveTraining
from gradarium.spec.sources import SOURCES, Source

LIVE_SETTINGS = frozenset(
    [f"model.{name}" for name in LiveModel.model_fields]
    + [f"training.{name}" for name in LiveTraining.model_fields]
)


class Setting(Output):
    """One field of an experiment. For a list, the choices and the range are those of an item."""

    type: str
    """integer, number, boolean, string or array."""
    description: str
    default: Any
    live: bool
    """Whether it can change in mid-run."""
    choices: list[str] | None
    minimum: float | None
    maximum: float | None
    below: float | None
    """A maximum that is itself not allowed."""
    max_items: int | None


class Catalog(Output):
    settings: dict[str, Setting]
    """By dotted name."""
    sources: dict[str, Source]
    limits: Limits
    presets: dict[str, Experiment]


def build_catalog() -> Catalog:
    return Catalog(
        settings=dict(_settings(Experiment)),
        sources={str(name): source for name, source in SOURCES.items()},
        limits=LIMITS,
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
            choices=[item["const"]] if "const" in item else item.get("enum"),
            minimum=item.get("minimum"),
            maximum=item.get("maximum"),
            below=item.get("exclusiveMaximum"),
            max_items=form.get("maxItems"),
        )
        yield prefix + name, setting
