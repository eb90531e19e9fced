"""Each cure is a few settings, and gives none where the run has no use for it."""

from collections.abc import Callable
from typing import Any

from gradarium.engine.inits import INITS, weight_variances
from gradarium.spec.experiment import Experiment
from gradarium.spec.layers import Residual
from gradarium.spec.model import InitName
from gradarium.spec.pictures import Scene
from gradarium.spec.sources import SOURCES

Settings = dict[str, Any]
Cure = Callable[[Experiment], Settings | None]

_USUAL_RATE = {"sgd": 0.05, "momentum": 0.01, "adagrad": 0.05, "rmsprop": 0.003, "adam": 0.005}
_FEWEST_ROWS_TO_NORMALISE = 8
_HALVING_ACTIVATIONS = ("relu", "leaky_relu", "gelu")


def _depth(run: Experiment) -> int:
    """Its hidden layers, convolutions included."""
    return len(run.model.conv) + len(run.model.hidden)


def sound_init(run: Experiment) -> Settings | None:
    sound: InitName = (
        "he_normal" if run.model.activation in _HALVING_ACTIVATIONS else "xavier_normal"
    )
    wanted = [INITS[sound].mean_square(each.fan_in, each.fan_out) for each in run.weighted_layers]
    # The first layer is left out where there are others: it alone cannot compound.
    ratios = [have / want for have, want in zip(weight_variances(run), wanted, strict=True)]
    compounding = ratios[1:-1] or ratios
    if INITS[run.model.init].shape != "constant" and all(0.6 < r < 1.9 for r in compounding):
        return None
    return {"model.init": sound, "model.init_scale": 1.0}


def wild_init(run: Experiment) -> Settings | None:
    """Weights that amplify: n_in γ, the gain of a layer, is well above what ReLU needs."""
    layers = zip(run.weighted_layers, weight_variances(run), strict=True)
    gains = [layer.fan_in * gamma for layer, gamma in layers]
    return sound_init(run) if max(gains) > 2.5 else None


def standardize(run: Experiment) -> Settings | None:
    source = SOURCES[run.data.source]
    has_own_units = source.origin != "generator" and not source.image_side
    is_rescaled = run.data.rescale not in (None, 1)
    return {"data.standardize": True} if has_own_units or is_rescaled else None


def is_rate_too_low(run: Experiment) -> bool:
    return run.training.learning_rate < _USUAL_RATE[run.training.optimizer] / 10


def usual_rate(run: Experiment) -> Settings | None:
    usual = _USUAL_RATE[run.training.optimizer]
    is_unusual = is_rate_too_low(run) or run.training.learning_rate > usual * 3
    return {"training.learning_rate": usual} if is_unusual else None


def lower_rate(run: Experiment) -> Settings | None:
    if is_rate_too_low(run):
        return None
    usual = _USUAL_RATE[run.training.optimizer]
    return {"training.learning_rate": min(usual, float(f"{run.training.learning_rate / 10:.3g}"))}


def stable_decay(run: Experiment) -> Settings | None:
    """Each step multiplies the weights by 1 − rate × λ, which must not fall below −1."""
    training = run.training
    overshoots = training.learning_rate * training.weight_decay > 2
    return {"training.weight_decay": 0.005} if overshoots and training.weight_decay > 0.1 else None


def ease_penalties(run: Experiment) -> Settings | None:
    """Those that are heavy enough to cripple any network."""
    training = run.training
    heavy_decay = training.weight_decay > (3 if training.decoupled_decay else 0.01)
    eased: Settings = {"training.weight_decay": 0.0} if heavy_decay else {}
    if training.l1 > 0.003:
        eased["training.l1"] = 0.0
    if max(run.model.dropout_by_layer, default=0) > 0.6:
        eased["model.dropout"] = 0.0
    return eased or None


def no_regularisers(run: Experiment) -> Settings | None:
    off: Settings = {"training.weight_decay": 0.0, "training.l1": 0.0, "training.jitter": 0.0}
    off["training.keep_largest"] = 0
    if any(run.model.dropout_by_layer):
        off["model.dropout"] = 0.0
    if run.training.clip_norm < 0.1:
        off["training.clip_norm"] = 0.0
    return off


def _with_activation(run: Experiment, activation: str) -> Settings:
    """Each activation wants initial weights of its own scale."""
    model = run.model.model_copy(update={"activation": activation})
    init = sound_init(run.model_copy(update={"model": model}))
    return {"model.activation": activation} | (init or {})


def centre_sigmoid(run: Experiment) -> Settings | None:
    is_sigmoid = run.model.activation == "sigmoid" and _depth(run)
    return _with_activation(run, "scaled_sigmoid") if is_sigmoid else None


def relu(run: Experiment) -> Settings | None:
    """It neither flattens out nor is linear."""
    is_needless = run.model.activation in _HALVING_ACTIVATIONS or not _depth(run)
    return None if is_needless else _with_activation(run, "relu")


def leak(run: Experiment) -> Settings | None:
    return {"model.activation": "leaky_relu"} if run.model.activation == "relu" else None


def normalise(run: Experiment) -> Settings | None:
    """It resets the signal's size at each layer, so that no error in scale compounds."""
    if run.model.norm != "none" or _depth(run) < 3:
        return None
    return {"model.norm": "batch" if run.batch_rows >= _FEWEST_ROWS_TO_NORMALISE else "layer"}


def skip(run: Experiment) -> Settings | None:
    """It gives the gradient a way past each layer. A shallow network needs none."""
    with_skips = run.model_copy(update={"model": run.model.model_copy(update={"residual": True})})
    skips = sum(isinstance(layer, Residual) for layer in with_skips.architecture)
    return {"model.residual": True} if skips >= 5 else None


def norm_for_a_small_batch(run: Experiment) -> Settings | None:
    """A few rows' mean and variance are mostly noise."""
    is_noisy = run.model.norm == "batch" and run.batch_rows < _FEWEST_ROWS_TO_NORMALISE
    return {"model.norm": "layer"} if is_noisy and _depth(run) else None


def reshape(run: Experiment) -> Settings | None:
    """Wide enough to fit, and shallow enough to train."""
    hidden = run.model.hidden
    if 2 <= len(hidden) <= 4 and min(hidden) >= 32:
        return None
    return _with_layers(run, [64, 64])


def three_layers(run: Experiment) -> Settings | None:
    """A winding boundary takes two layers many more steps."""
    hidden = run.model.hidden
    return None if 3 <= len(hidden) <= 4 and min(hidden) >= 64 else _with_layers(run, [64] * 3)


def _with_layers(run: Experiment, hidden: list[int]) -> Settings:
    reshaped: Settings = {"model.hidden": hidden}
    if isinstance(run.model.dropout, list):
        reshaped["model.dropout"] = 0.0
    if run.model.activation == "identity":
        reshaped["model.activation"] = "relu"
    return reshaped


def adam(run: Experiment) -> Settings | None:
    if run.training.optimizer == "adam" and 0.002 <= run.training.learning_rate <= 0.015:
        return None
    # Its steps are the same size in every layer, so they add up with depth.
    rate = _USUAL_RATE["adam"] if _depth(run) <= 6 else 0.002
    return {"training.optimizer": "adam", "training.learning_rate": rate}


def usual_memory(run: Experiment) -> Settings | None:
    """A long momentum overshoots, and a short memory of g² makes the steps' size erratic."""
    training = run.training
    usual: Settings = {}
    if training.optimizer in ("momentum", "adam") and training.momentum > 0.95:
        usual["training.momentum"] = 0.9
    if training.optimizer in ("rmsprop", "adam") and training.square_decay < 0.9:
        usual["training.beta2"] = None
    return usual


def larger_batch(run: Experiment) -> Settings | None:
    return {"training.batch_size": 64} if run.training.batch_size < 32 else None


def train_longer(run: Experiment) -> Settings | None:
    longer: Settings = {"training.steps": 1000} if run.training.steps < 500 else {}
    if 0 < run.training.patience < 200:
        longer["training.patience"] = 500
    return longer


def steady_rate(run: Experiment) -> Settings | None:
    """Where the schedule takes the rate away at once, or never lets it rise."""
    training = run.training
    is_slow_to_rise = training.schedule_steps > 2 * training.steps
    is_quick_to_fall = training.schedule_steps < 100
    starves = is_slow_to_rise if training.schedule == "warmup" else is_quick_to_fall
    steady: Settings = {"training.schedule": "constant"} if starves else {}
    if training.steps_before_schedule > 2 * training.steps:
        steady["training.warmup_steps"] = 0
    return steady


def dropout(run: Experiment) -> Settings | None:
    # Switched on late, dropout reliably rescues wide tanh layers, but not ReLU ones.
    model = run.model
    suits = model.activation == "tanh" and min(model.hidden, default=0) >= 32
    untried = not any(model.dropout_by_layer)
    return {"model.dropout": 0.5} if suits and untried and run.data.class_count else None


def _decay_times(run: Experiment, factor: float) -> Settings:
    training = run.training
    first_try = 0.01 if _depth(run) else 0.3
    usual = first_try if training.decoupled_decay else max(first_try, 3 * training.weight_decay)
    decay = min(1e6, float(f"{factor * usual:.3g}"))
    return {"training.weight_decay": decay, "training.decoupled_decay": False}


def more_decay(run: Experiment) -> Settings | None:
    return _decay_times(run, 1)


def much_more_decay(run: Experiment) -> Settings | None:
    return _decay_times(run, 10)


def a_little_decay(run: Experiment) -> Settings | None:
    return None if run.training.weight_decay else _decay_times(run, 0.1)


def sparse_weights(run: Experiment) -> Settings | None:
    """Where most of many inputs may be noise."""
    return {"training.l1": 0.01} if run.widths[0] >= 20 and not run.training.l1 else None


def usual_penalty(run: Experiment) -> Settings | None:
    return None if run.model.kind == "tree" else {"model.c": 1.0, "model.gamma": None}


def stronger_penalty(run: Experiment) -> Settings | None:
    model = run.model
    if model.kind == "tree":
        return {"model.max_depth": max(1, min(5, model.max_depth // 2))}
    stronger: Settings = {"model.c": max(1e-6, float(f"{min(1, model.c) / 30:.1g}"))}
    return stronger | ({"model.penalty": "l2"} if model.penalty == "none" else {})


def stump(run: Experiment) -> Settings | None:
    is_deeper = run.model.kind == "tree" and run.model.max_depth > 2
    return {"model.max_depth": 2} if is_deeper else None


def curved_boundary(run: Experiment) -> Settings | None:
    if run.model.kind == "tree":
        return {"model.max_depth": max(15, run.model.max_depth)}
    return {"model.kind": "svm", "model.kernel": "rbf"}


def usual_threshold(run: Experiment, scene: Scene) -> Settings:
    if scene.suggested_threshold:
        return {"model.threshold": scene.suggested_threshold}
    if run.model.threshold is not None:
        return {"model.threshold": 0.5}
    has_no_remedy = scene.has_rare_class and run.data.balance == "none"
    return {"data.balance": "class_weight"} if has_no_remedy else {}
