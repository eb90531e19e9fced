"""One JSON Schema for every message. Run as a module, it prints it for the page's types."""

import json
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from gradarium.spec import run
from gradarium.spec.catalog import Catalog
from gradarium.spec.comparison import Comparison, ComparisonRequest
from gradarium.spec.recipe import Recipe

STREAM_MESSAGES: list[type[BaseModel]] = [
    run.Snapshot,
    run.StreamFrame,
    run.Refusal,
    run.Watch,
    run.Acknowledgement,
]
_BODIES: list[type[BaseModel]] = [
    Catalog,
    Comparison,
    ComparisonRequest,
    Recipe,
    run.Fork,
    run.Health,
    run.Pace,
]


def schema_of(models: list[type[BaseModel]]) -> dict[str, Any]:
    return models_json_schema([(model, "serialization") for model in models])[1]


if __name__ == "__main__":
    print(json.dumps(schema_of(STREAM_MESSAGES + _BODIES)))
