"""Experiments to start from: the opening screen, and one for each way that training fails."""

from typing import Any

from gradarium.spec.experiment import Experiment
from gradarium.spec.sources import Task

_CLEAN_MOONS = {"source": "moons", "train_rows": 256, "noise": 0.15}


def _on_clean_moons(model: dict[str, Any], optimizer: str, rate: float) -> dict[str, Any]:
    training = {"optimizer": optimizer, "learning_rate": rate, "batch_size": 64, "steps": 1500}
    return {"data": _CLEAN_MOONS, "model": model, "training": training}


_PRESETS: dict[str, dict[str, Any]] = {
    "opening": {"data": {"source": "moons", "label_noise": 0.1}},
    "underfitting": {
        "data": {"source": "spiral", "train_rows": 1000},
        "model": {"hidden": [], "activation": "relu"},
        "training": {"learning_rate": 0.003, "batch_size": 100},
    },
    "vanishing": _on_clean_moons({"hidden": [32] * 10, "activation": "sigmoid"}, "sgd", 0.05),
    "exploding": _on_clean_moons(
        {"hidden": [64] * 5, "activation": "relu", "init": "normal"}, "sgd", 0.01
    ),
    "dead_units": _on_clean_moons({"hidden": [32] * 4, "activation": "relu"}, "adam", 0.3),
    "saturated": _on_clean_moons({"hidden": [32] * 10, "init": "normal"}, "sgd", 0.05),
    "symmetric": _on_clean_moons({"hidden": [8, 8], "init": "constant"}, "sgd", 0.3),
    "rare_class": {
        "data": {"source": "gaussians", "minority": 0.05, "validation_rows": 2000},
        "model": {"hidden": [32, 32], "activation": "relu", "init": "torch_default"},
        "training": {"learning_rate": 0.01, "batch_size": 1000, "steps": 1000},
    },
    "digits": {"data": {"source": "digits"}, "training": {"steps": 1500}},
}

PRESETS = {name: Experiment.model_validate(settings) for name, settings in _PRESETS.items()}


def suggested_for(table: str, target: str, task: Task | None, rows: int) -> Experiment:
    """A small network that is hard to overfit. Where there are rows to spare, it stops by itself
    when it has done its best. Where there are not, weight decay alone holds it back."""
    is_small = rows < 1000
    return Experiment.model_validate(
        {
            "data": {"source": "table", "table": table, "target": target, "task": task},
            "model": {
                "hidden": [8] if rows < 100 else [32] if rows < 2000 else [64, 32],
                "activation": "gelu",
                "init": "torch_default",
            },
            "training": {
                "learning_rate": 0.003,
                "batch_size": 128 if rows < 20_000 else 256,
                "steps": 800 if is_small else 5000,
                "weight_decay": float(f"{min(0.05, (7 if is_small else 4) / rows):.1g}"),
                "patience": 0 if is_small else 500,
                "holdout": 0.15,
            },
        }
    )
