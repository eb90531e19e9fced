"""The built-in data sources: their shape, and which data settings each one reads."""

from typing import Any, Literal

from gradarium.spec.base import Output

SourceName = Literal[
    "moons",
    "circles",
    "xor",
    "blobs",
    "spiral",
    "checkerboard",
    "sine",
    "plane",
    "hills",
    "linear",
    "digits",
    "wine",
    "breast_cancer",
    "diabetes",
]
InputName = Literal["x1", "x2", "x1_squared", "x2_squared", "x1_x2", "sin_x1", "sin_x2"]
Task = Literal["classification", "regression"]


class Source(Output):
    """What is known of a data source before any row is made."""

    task: Task
    columns: int | None = 2
    """Null where `data.features` decides."""
    classes: int | None = None
    """Null for regression, and where `data.classes` decides."""
    rows: int | None = None
    """The size of a real data set. Null for a generator."""
    defaults: dict[str, Any]
    """The data settings that this source reads, with their defaults. It ignores the others.
    A null default is worked out from the other settings."""


_GENERATED = {
    "train_rows": 100,
    "validation_rows": 500,
    "test_rows": 500,
    "noise": 0.2,
    "standardize": False,
}
_ON_A_PLANE = _GENERATED | {"inputs": ["x1", "x2"]}
_CLASSES_ON_A_PLANE = _ON_A_PLANE | {"label_noise": 0.0}
_REAL = {"train_rows": None, "validation_rows": None, "test_rows": None, "standardize": True}
_REAL_CLASSES = _REAL | {"label_noise": 0.0}


def _two_classes(**defaults: object) -> Source:
    return Source(task="classification", classes=2, defaults=_CLASSES_ON_A_PLANE | defaults)


SOURCES: dict[SourceName, Source] = {
    "moons": _two_classes(standardize=True),
    "circles": _two_classes(),
    "xor": _two_classes(),
    "blobs": Source(
        task="classification", defaults=_CLASSES_ON_A_PLANE | {"classes": 2, "clusters": 1}
    ),
    "spiral": _two_classes(train_rows=500),
    "checkerboard": _two_classes(train_rows=500),
    "sine": Source(task="regression", columns=1, defaults=_GENERATED),
    "plane": Source(task="regression", defaults=_ON_A_PLANE),
    "hills": Source(task="regression", defaults=_ON_A_PLANE),
    "linear": Source(
        task="regression", columns=None, defaults=_GENERATED | {"features": 10, "informative": None}
    ),
    "digits": Source(
        task="classification",
        columns=64,
        classes=10,
        rows=1797,
        defaults=_REAL_CLASSES | {"standardize": False},
    ),
    "wine": Source(task="classification", columns=13, classes=3, rows=178, defaults=_REAL_CLASSES),
    "breast_cancer": Source(
        task="classification", columns=30, classes=2, rows=569, defaults=_REAL_CLASSES
    ),
    "diabetes": Source(task="regression", columns=10, rows=442, defaults=_REAL),
}
