"""For each diagnosis, the change most likely to help: the first of its cures that applies."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from gradarium.engine.inits import INITS, weight_variances
from gradarium.spec.experiment import Experiment, InitName
from gradarium.spec.frame import DiagnosisCode, Fix
from gradarium.spec.sources import SOURCES

Settings = dict[str, Any]
Cure = Callable[[Experiment], Settings | None]

_USUAL_RATE = {"sgd": 0.05, "momentum": 0.01, "adam": 0.005}
_HALVING_ACTIVATIONS = ("relu", "leaky_relu", "gelu")


def _sound_init(run: Experiment) -> Settings | None:
    sound: InitName = (
        "he_normal" if run.model.activation in _HALVING_ACTIVATIONS else "xavier_normal"
    )
    wanted = [INITS[sound].mean_square(*size) for size in pairwise(run.widths)]
    # The first layer is left out where there are others: it alone cannot compound.
    ratios = [have / want for have, want in zip(weight_variances(run), wanted, strict=True)]
    compounding = ratios[1:-1] or ratios
    if INITS[run.model.init].shape != "constant" and all(0.6 < r < 1.9 for r in compounding):
        return None
    return {"model.init": sound} | ({"model.init_scale": 1.0} if run.model.init_scale != 1 else {})


def _wild_init(run: Experiment) -> Settings | None:
    """Weights that amplify: n_in γ, the gain of a layer, is well above what ReLU needs."""
    gains = [n_in * gamma for n_in, gamma in zip(run.widths, weight_variances(run), strict=False)]
    return _sound_init(run) if max(gains) > 2.5 else None


def _standardize(run: Experiment) -> Settings | None:
    source = SOURCES[run.data.source]
    raw_real_data = source.origin != "generator" and not source.image_side
    return {"data.standardize": True} if raw_real_data and not run.data.standardize else None


def _usual_rate(run: Experiment) -> Settings | None:
    usual = _USUAL_RATE[run.training.optimizer]
    in_range = usual / 10 <= run.training.learning_rate <= usual * 3
    return None if in_range else {"training.learning_rate": usual}


def _lower_rate(run: Experiment) -> Settings | None:
    usual = _USUAL_RATE[run.training.optimizer]
    return {"training.learning_rate": min(usual, float(f"{run.training.learning_rate / 10:.3g}"))}


def _stable_decay(run: Experiment) -> Settings | None:
    """Each step multiplies the weights by 1 − rate × λ, which must not fall below −1."""
    training = run.training
    overshoots = training.learning_rate * training.weight_decay > 2
    return {"training.weight_decay": 0.005} if overshoots and training.weight_decay > 0.1 else None


def _ease_penalties(run: Experiment) -> Settings | None:
    training = run.training
    heavy_decay = training.weight_decay > (3 if training.decoupled_decay else 0.01)
    eased: Settings = {"training.weight_decay": 0.0} if heavy_decay else {}
    if training.l1 > 0.003:
        eased["training.l1"] = 0.0
    if max(run.model.dropout_by_layer, default=0) > 0.6:
        eased["model.dropout"] = 0.0
    return eased or None


def _centre_sigmoid(run: Experiment) -> Settings | None:
    if run.model.activation != "sigmoid":
        return None
    return {"model.activation": "scaled_sigmoid"} | (_sound_init(run) or {})


def _leak(run: Experiment) -> Settings | None:
    return {"model.activation": "leaky_relu"}


def _grow(run: Experiment) -> Settings | None:
    hidden = run.model.hidden
    grown: Settings = {}
    if len(hidden) < 2 or min(hidden) < 16:
        grown["model.hidden"] = [64, 64]
        if isinstance(run.model.dropout, list):
            grown["model.dropout"] = 0.0
    if run.model.activation == "identity":
        grown["model.activation"] = "relu"
    return grown or None


def _adam(run: Experiment) -> Settings | None:
    if run.training.optimizer == "adam":
        return None
    return {"training.optimizer": "adam", "training.learning_rate": _USUAL_RATE["adam"]}


def _dropout(run: Experiment) -> Settings | None:
    # Switched on late, dropout reliably rescues wide tanh layers, but not ReLU ones.
    model = run.model
    suits = model.activation == "tanh" and min(model.hidden, default=0) >= 32
    untried = not any(model.dropout_by_layer)
    return {"model.dropout": 0.5} if suits and untried and run.data.class_count else None


def _more_decay(run: Experiment) -> Settings | None:
    training = run.training
    first_try = 0.01 if run.model.hidden else 0.3
    if training.decoupled_decay:
        return {"training.weight_decay": first_try, "training.decoupled_decay": False}
    return {"training.weight_decay": max(first_try, float(f"{3 * training.weight_decay:.3g}"))}


_CURES: dict[DiagnosisCode, list[Cure]] = {
    "exploding": [_stable_decay, _standardize, _wild_init, _lower_rate],
    "symmetric": [_sound_init, _ease_penalties],
    "dead_units": [_usual_rate, _ease_penalties, _standardize, _leak],
    "saturated": [_standardize, _sound_init],
    "vanishing": [_ease_penalties, _centre_sigmoid, _sound_init, _usual_rate],
    "overfitting": [_dropout, _more_decay],
    "underfitting": [_ease_penalties, _usual_rate, _grow, _centre_sigmoid, _adam],
}


def fix_for(code: DiagnosisCode, run: Experiment) -> Fix | None:
    for cure in _CURES[code]:
        if settings := cure(run):
            # The other faults have already damaged the weights, so their cures start afresh.
            return Fix(settings=settings, live=code == "overfitting")
    return None
