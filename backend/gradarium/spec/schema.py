"""One JSON Schema for every message. Run as a module, it prints it for the page's types."""

import json
import pkgutil
from importlib import import_module
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from gradarium import spec
from gradarium.spec import run
from gradarium.spec.base import Input, Output

STREAM_MESSAGES: list[type[BaseModel]] = [
    run.Snapshot,
    run.StreamFrame,
    run.Refusal,
    run.Watch,
    run.Acknowledgement,
]


def schema_of(models: list[type[BaseModel]]) -> dict[str, Any]:
    return models_json_schema([(model, "serialization") for model in models])[1]


def _all_models() -> list[type[BaseModel]]:
    modules = [
        import_module(f"{spec.__name__}.{m.name}") for m in pkgutil.iter_modules(spec.__path__)
    ]
    models = (
        each for module in modules for each in vars(module).values() if isinstance(each, type)
    )
    return list({each: None for each in models if {Input, Output} & set(each.__mro__[1:])})


if __name__ == "__main__":
    print(json.dumps(schema_of(_all_models())))
