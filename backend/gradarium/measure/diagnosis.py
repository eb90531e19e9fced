"""Naming what is wrong with a run. Silence is better than a false alarm."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.measure.fixes import fix_for
from gradarium.measure.layers import UnitStates
from gradarium.spec.evaluation import Number
from gradarium.spec.experiment import Experiment
from gradarium.spec.frame import Diagnosis, DiagnosisCode
from gradarium.spec.run import Divergence


@dataclass(frozen=True)
class Symptoms:
    settings: Experiment  # As they stand now.
    step: int
    train_loss: float
    val_loss: float
    guess_loss: float
    gradient_rms: list[float]
    health: list[UnitStates]
    first_health: Callable[[], list[UnitStates]]  # Of the first weights; worked out only if needed.
    history: Mapping[str, Floats]  # Up to this step.
    divergence: Divergence | None

    @property
    def loss_unit(self) -> float:
        """The margins below suit cross-entropy on two equal classes, where a guess costs ln 2.
        This carries them over to other losses and to unequal classes."""
        unit = self.guess_loss / math.log(2)
        return unit if self.settings.data.task == "regression" else min(unit, 1.0)


# The layer to blame, and the numbers behind the finding.
Finding = tuple[int | None, dict[str, Number]]


def _exploding(run: Symptoms) -> Finding | None:
    sizes = np.nan_to_num(run.gradient_rms, nan=np.inf, posinf=np.inf)
    layer = run.divergence.layer if run.divergence else int(sizes.argmax())
    if run.divergence or sizes[layer] > 100:
        return layer, {"gradient_rms": run.gradient_rms[layer]}
    return None


def _symmetric(run: Symptoms) -> Finding | None:
    for layer, health in enumerate(run.health):
        if health.symmetric:
            return layer, {"units": run.settings.model.hidden[layer]}
    return None


def _worst_layer(shares: list[float | None], limit: float) -> Finding | None:
    worst = max((share or 0 for share in shares), default=0)
    return (shares.index(worst), {"share": worst}) if worst > limit else None


def _dead_units(run: Symptoms) -> Finding | None:
    # A penalty prunes the units that a network can do without, and that is no fault.
    if run.train_loss < 0.8 * run.guess_loss and _is_penalised(run.settings):
        return None
    # Healthy deep ReLU networks lose up to two thirds of a layer, many of them from the start.
    shares = [health.dead_share for health in run.health]
    if nearly_all := _worst_layer(shares, limit=0.85):
        return nearly_all
    most = _worst_layer(shares, limit=0.7)
    if most is None or most[0] is None or run.settings.model.hidden[most[0]] < 16:
        return None
    killed = (shares[most[0]] or 0) - (run.first_health()[most[0]].dead_share or 0)
    return most if killed > 0.6 else None


def _is_penalised(settings: Experiment) -> bool:
    return settings.training.weight_decay > 0 or settings.training.l1 > 0


def _saturated(run: Symptoms) -> Finding | None:
    # Confident trained networks saturate too, so it is a fault only if it was so from the start.
    now = _worst_layer([health.saturated_share for health in run.health], limit=0.7)
    if now and _worst_layer([health.saturated_share for health in run.first_health()], limit=0.7):
        return now
    return None


def _vanishing(run: Symptoms) -> Finding | None:
    first, last = run.gradient_rms[0], run.gradient_rms[-1]
    if not (run.health and first < 1e-6 and run.train_loss > 0.9 * run.guess_loss):
        return None
    # At a minimum every gradient is small, and that is no vanishing.
    if first < 1e-3 * last or run.history["layers.0.gradient_rms"].max() < 1e-5:
        return 0, {"gradient_rms": first, "last_gradient_rms": last}
    return None


def _overfitting(run: Symptoms) -> Finding | None:
    best_row = run.history["val_loss"].argmin()
    best, gap = float(run.history["val_loss"][best_row]), run.val_loss - run.train_loss
    if (
        run.val_loss > max(1.3 * best, best + 0.2 * run.loss_unit)
        and gap > 0.3 * run.loss_unit
        and run.train_loss < 0.8 * run.guess_loss
    ):
        best_step = float(run.history["step"][best_row])
        at_best = {"best_val_loss": best, "best_step": best_step}
        return None, {"val_loss": run.val_loss, "gap": gap, **at_best}
    # With far more inputs than rows, the rows are learned by heart before validation ever improves.
    if run.train_loss < 0.1 * run.guess_loss and run.val_loss > 0.8 * run.guess_loss:
        losses = {"train_loss": run.train_loss, "guess_loss": run.guess_loss}
        return None, {"val_loss": run.val_loss, "gap": gap, **losses}
    return None


def _underfitting(run: Symptoms) -> Finding | None:
    # Evening out the classes raises the loss on the rows as they were, and rightly so.
    if run.step < 1000 or run.settings.data.balance not in (None, "none", "threshold"):
        return None
    earlier = run.history["train_loss"][run.history["step"] <= run.step - 500][-1]
    learnable = _learnable_share(run)
    # Squared errors have long tails, so two samples of rows differ more by chance.
    small_gap = 0.25 if run.settings.data.task == "regression" else 0.1
    if (
        learnable > 0.1
        and run.train_loss > (1 - 0.2 * learnable) * run.guess_loss
        and run.val_loss - run.train_loss < small_gap * run.loss_unit
        and run.train_loss > 0.98 * earlier
    ):
        return None, {"train_loss": run.train_loss, "guess_loss": run.guess_loss}
    return None


def _learnable_share(run: Symptoms) -> float:
    """How much of a guess's loss any model could remove, given the noise that was put in."""
    data = run.settings.data
    if data.task == "regression":
        signal_unknown = data.standardize or not run.guess_loss
        return 1.0 if signal_unknown else 1 - (data.noise or 0) ** 2 / run.guess_loss
    wrong, classes = data.label_noise or 0, data.class_count
    chances = [1 - wrong] + [wrong / (classes - 1)] * (classes - 1)
    return 1 + sum(p * math.log(p) for p in chances if p) / math.log(classes)


_RULES: dict[DiagnosisCode, Callable[[Symptoms], Finding | None]] = {
    "exploding": _exploding,
    "symmetric": _symmetric,
    "dead_units": _dead_units,
    "saturated": _saturated,
    "vanishing": _vanishing,
    "overfitting": _overfitting,
    "underfitting": _underfitting,
}
# Each of these follows from any fault above it, so it is named only when it stands alone.
_CONSEQUENCES = {"vanishing", "underfitting"}


def diagnose(run: Symptoms) -> list[Diagnosis]:
    found: list[Diagnosis] = []
    for code, rule in _RULES.items():
        if not (found and code in _CONSEQUENCES) and (finding := rule(run)):
            layer, measured = finding
            fix = fix_for(code, run.settings)
            found.append(Diagnosis(code=code, layer=layer, measured=measured, fix=fix))
    return found
