"""What a study's scores can be compared by, and whether its cells had the same task."""

from collections.abc import Collection
from itertools import product
from typing import Literal

from gradarium.spec.data import Data
from gradarium.spec.study import StudyRequest

_ERRORS = ("val_loss", "rmse", "mae")
# These describe a model, and choosing by them would reward the wrong thing.
_DESCRIPTIVE = ("gap", "zero_weights", "support_vectors")

# Loss and plain accuracy would both favour ignoring the rare class.
_ABOUT_BALANCE = {"data.balance", "data.minority", "model.threshold"}
_DECIDE_THE_TASK = {
    "seed",
    "data.source",
    "data.validation_rows",
    "data.test_rows",
    "data.noise",
    "data.label_noise",
    "data.clean_validation",
    "data.classes",
    "data.clusters",
    "data.features",
    "data.informative",
    "data.signal",
    "data.means",
    "data.spreads",
    "data.minority",
    "data.shift",
    "data.target",
    "data.task",
    "data.positive",
    "data.split",
    "data.split_column",
    "data.validate_rare",
    "data.literal",
    "data.folds",
}


def direction_of(score: str) -> Literal["higher", "lower"] | None:
    """Which is better. None for a score that only describes a model."""
    if score.startswith("train_") or score in _DESCRIPTIVE:
        return None
    return "lower" if score in _ERRORS else "higher"


def opening_score(request: StudyRequest, names: Collection[str]) -> str:
    """The score to show first, of the `names` that the cells have so far."""
    data, varied = request.experiment.data, _really_varied(request)
    is_about_balance = data.minority not in (None, 0.5) or varied & _ABOUT_BALANCE
    if is_about_balance and "balanced_accuracy" in names:
        return "balanced_accuracy"
    compares_networks = request.experiment.is_network and varied and "model.kind" not in varied
    if compares_networks and not mixes_losses(request, names):
        return "val_loss"
    return next((name for name in ("accuracy", "r2") if name in names), "val_loss")


def mixes_losses(request: StudyRequest, names: Collection[str]) -> bool:
    """Whether the loss is another function, or in other units, from one cell to the next."""
    if "r2" in names:  # Always squared error, but of a target that may have been standardised.
        return "accuracy" in names or "data.standardize" in _really_varied(request)
    experiment = request.experiment
    kinds = set(request.vary.get("model.kind", [experiment.model.kind]))
    chosen_losses = set(request.vary.get("training.loss", [experiment.training.loss]))
    losses = set()
    for kind, loss in product(kinds, chosen_losses):
        model = experiment.model.model_copy(update={"kind": kind})
        training = experiment.training.model_copy(update={"loss": loss})
        losses.add(experiment.model_copy(update={"model": model, "training": training}).loss)
    return len(losses) > 1


def changes_the_task(request: StudyRequest, names: Collection[str]) -> list[str]:
    """The varied fields through which cells are scored on other rows, or against other answers.
    The highest score then marks the easiest task, or the leakiest split, and no best setting."""
    varied, data = _really_varied(request), request.experiment.data
    deciding = deciding_the_task(varied, data, is_regression="r2" in names)
    if request.pool_train_rows and (request.folds or data.folds):
        deciding |= varied & {"data.train_rows"}
    return [field for field in request.vary if field in deciding]


def deciding_the_task(varied: set[str], data: Data, *, is_regression: bool) -> set[str]:
    """Those of the fields that decide which rows are scored, or what the right answers are."""
    deciding = set(_DECIDE_THE_TASK)
    if data.clean_validation and "data.clean_validation" not in varied:
        deciding.remove("data.label_noise")
    if is_regression:  # It leaves out rows with a far-out target, validation rows included.
        deciding.add("data.bounded")
    return varied & deciding


def _really_varied(request: StudyRequest) -> set[str]:
    """A field with a single value is only set."""
    return {
        field for field, values in request.vary.items() if values.count(values[0]) < len(values)
    }
