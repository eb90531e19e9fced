"""The small real data sets that ship with scikit-learn."""

from dataclasses import dataclass
from functools import cache, partial

from sklearn import datasets

from gradarium.data.arrays import Floats

_LOADERS = {
    "digits": datasets.load_digits,
    "wine": datasets.load_wine,
    "breast_cancer": datasets.load_breast_cancer,
    # Its default form is scaled on all rows, which would leak validation rows into training.
    "diabetes": partial(datasets.load_diabetes, scaled=False),
}
_BRIGHTEST_PIXEL = 16


@dataclass(frozen=True)
class RealData:
    x: Floats
    y: Floats
    column_names: list[str]
    class_names: list[str]


@cache
def load_real(source: str) -> RealData:
    bunch = _LOADERS[source]()
    return RealData(
        x=bunch.data / _BRIGHTEST_PIXEL if source == "digits" else bunch.data,
        y=bunch.target.astype(float),
        column_names=[str(name) for name in bunch.feature_names],
        class_names=[str(name) for name in bunch.get("target_names", [])],
    )
