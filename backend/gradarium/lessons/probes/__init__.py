"""Measurements that settings cannot express. Each module here is a probe, known by its name, with
a function `measure(experiment, **arguments)` that returns a dict of numbers and lists.

Probes run in a process of their own, so they may import torch and scikit-learn. This file may not.
"""

import importlib
import json
import pkgutil
from typing import Any

from gradarium.spec.experiment import Experiment


def probe_names() -> list[str]:
    return [each.name for each in pkgutil.iter_modules(__path__) if not each.name.startswith("_")]


def run_probe(name: str, experiment: Experiment, arguments: dict[str, Any]) -> Any:
    result = importlib.import_module(f"{__name__}.{name}").measure(experiment, **arguments)
    # Arrays and tensors become lists here, so that the server need not load their libraries.
    return json.loads(json.dumps(result, default=lambda array: array.tolist()))
