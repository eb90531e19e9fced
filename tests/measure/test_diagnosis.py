import numpy as np
import pytest

from gradarium.measure.diagnosis import Diagnosis
from gradarium.spec.presets import PRESETS
from tests.building import experiment, frame, inspector, recipe, trainer

BLOB_RINGS = {"source": "blobs", "classes": 3, "clusters": 3, "train_rows": 600}
SEEDS = range(100, 110)
AILING = {"overfitting" if name == "opening" else name: each for name, each in PRESETS.items()}
del AILING["digits"], AILING["rare_class"]

# Sound choices for each task, written down before the rules were first run on them.
HEALTHY = [
    experiment(data=data, model=model, training={"steps": 1200} | training)
    for data, model, training in [
        ({"source": "moons", "train_rows": 500}, {"hidden": [16]}, {}),
        ({"source": "moons", "label_noise": 0.1}, {"dropout": 0.5}, {}),
        ({"source": "moons", "label_noise": 0.1}, {}, {"weight_decay": 0.005}),
        ({"source": "moons", "label_noise": 0.3, "train_rows": 2000}, {"hidden": [8]}, {}),
        ({"source": "circles", "train_rows": 300}, {"hidden": [8, 8], "activation": "relu"}, {}),
        (
            {"source": "xor", "train_rows": 400},
            {"hidden": [8]},
            {"optimizer": "sgd", "learning_rate": 0.3},
        ),
        ({"source": "blobs"}, {"hidden": []}, {"loss": "hinge"}),
        ({"source": "spiral", "train_rows": 1000}, {"activation": "relu", "init": "he_normal"}, {}),
        (
            {"source": "moons", "train_rows": 500},
            {"hidden": [32] * 10, "activation": "relu", "init": "he_normal"},
            {"learning_rate": 0.001},
        ),
        ({"source": "breast_cancer"}, {"hidden": [16]}, {"weight_decay": 0.01}),
        ({"source": "blobs", "classes": 5, "train_rows": 500, "noise": 0.5}, {"hidden": [16]}, {}),
        (
            {"source": "blobs", "classes": 3, "clusters": 2, "train_rows": 500},
            {"activation": "gelu"},
            {"loss": "mse"},
        ),
        ({"source": "digits"}, {}, {}),
        (
            {"source": "digits"},
            {"activation": "relu", "dropout": 0.2},
            {"optimizer": "momentum", "learning_rate": 0.05},
        ),
        ({"source": "wine"}, {"hidden": [8], "activation": "sigmoid"}, {"weight_decay": 0.001}),
        ({"source": "sine", "train_rows": 300}, {"hidden": [32, 32]}, {}),
        ({"source": "plane", "noise": 2.0, "train_rows": 1000}, {"hidden": []}, {}),
        ({"source": "hills", "train_rows": 1000}, {"activation": "leaky_relu"}, {}),
        (
            {"source": "linear", "train_rows": 200},
            {"hidden": []},
            {"optimizer": "sgd", "learning_rate": 0.03},
        ),
        ({"source": "diabetes"}, {"hidden": [8]}, {"weight_decay": 0.05}),
    ]
]


def ended(start) -> tuple[float, dict[str, Diagnosis]]:
    """The last validation loss, and what the run is found to have."""
    whole = start if hasattr(start, "edits") else recipe(start)
    run = trainer(whole, steps=whole.last_step)
    if divergence := run.divergence:
        last = inspector(trainer(whole, steps=run.history.last_step)).frame(divergence=divergence)
        return np.inf, {each.code: each for each in last.diagnosis}
    return frame(run).val_loss, {each.code: each for each in frame(run).diagnosis}


def with_fix(start, fix):
    if not fix.live:
        return experiment(start, **fix.settings)
    steps = start.training.steps
    changes = {"training": {"steps": steps + 1000}}
    for name, value in fix.settings.items():
        section, field = name.split(".")
        changes.setdefault(section, {})[field] = value
    return recipe(start, (steps, changes))


@pytest.mark.parametrize("code", AILING)
def test_each_diagnosis_fires_on_its_recipe_and_its_fix_helps(code):
    fired = helped = 0
    for seed in SEEDS:
        start = experiment(AILING[code], seed=seed)
        # Saturation is a verdict on the init, so it is asked for before any training.
        loss, found = ended(start)
        if code == "saturated":
            found = {each.code: each for each in frame(trainer(start)).diagnosis}
        if code in found:
            fired += 1
            fixed_loss, still_found = ended(with_fix(start, found[code].fix))
            helped += fixed_loss < loss and code not in still_found
    assert fired >= 9
    assert helped >= 9


def test_healthy_runs_are_left_alone():
    runs = [experiment(each, seed=seed) for each in HEALTHY for seed in (100, 101)]
    alarms = [(run.data.source, list(found)) for run in runs if (found := ended(run)[1])]
    assert len(runs) == 40
    assert len(alarms) <= 2, alarms


@pytest.mark.parametrize("data", [{"source": "blobs", "classes": 4}, {"source": "sine"}])
@pytest.mark.parametrize("code", ["vanishing", "exploding", "saturated", "symmetric"])
def test_faults_are_found_in_other_tasks_too(code, data):
    start = experiment(AILING[code], data=data, training__steps=0 if code == "saturated" else 50)
    assert code in ended(start)[1]


@pytest.mark.parametrize(
    ("code", "settings"),
    [
        ("overfitting", {"data": {"source": "blobs", "classes": 4, "label_noise": 0.2}}),
        ("overfitting", {"data": {"source": "sine", "train_rows": 15, "noise": 0.5}}),
        ("underfitting", {"data": {"source": "hills", "train_rows": 500}, "model__hidden": []}),
        ("underfitting", {"data": BLOB_RINGS, "model__hidden": []}),
    ],
)
def test_fit_is_judged_in_other_tasks_too(code, settings):
    start = experiment(**settings)
    loss, found = ended(start)
    assert ended(with_fix(start, found[code].fix))[0] < loss


def test_learning_by_heart_is_overfitting_even_if_validation_never_worsens():
    wide = experiment(data={"source": "linear", "features": 1000}, training__steps=200)
    measured = ended(wide)[1]["overfitting"].measured
    assert measured["train_loss"] < 0.01 * measured["guess_loss"] < 0.02 * measured["val_loss"]


def test_a_minimum_is_not_called_a_vanishing_gradient():
    linear = experiment(data__source="circles", model={"hidden": [4], "activation": "identity"})
    assert list(ended(linear)[1]) == ["underfitting"]
