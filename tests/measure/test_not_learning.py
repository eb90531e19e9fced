"""A model of no use always has a diagnosis, and a sound one is left in peace while it starts."""

import pytest
from sklearn.metrics import get_scorer
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gradarium.measure.simple_models import simple_score
from gradarium.spec.presets import PRESETS
from gradarium.training.preparing import prepare
from tests.building import experiment, frame, recipe, trainer

SMALL = {"hidden": [8]}
LINEAR = {"hidden": []}
SPIKY_SVM = {"kind": "svm", "kernel": "rbf", "gamma": 1e5}
FROZEN = {"learning_rate": 1e-9, "steps": 20}
RARE = {"source": "gaussians", "minority": 0.02, "means": [[0.0, 0.0], [0.8, 0.8]]}


@pytest.mark.parametrize(
    ("data", "model", "training", "code", "variant"),
    [
        ({"source": "xor"}, SMALL, FROZEN, "not_learning", None),
        ({"source": "digits"}, SMALL, FROZEN, "not_learning", None),
        ({"source": "diabetes"}, SMALL, FROZEN, "not_learning", None),
        ({"source": "xor"}, SMALL, FROZEN | {"steps": 400, "patience": 25}, "not_learning", None),
        ({"label_noise": 0.5}, LINEAR, {"steps": 50}, "not_learning", "no_signal"),
        ({"source": "digits"}, LINEAR | {"init": "normal"}, FROZEN, "not_learning", "far_off"),
        ({"source": "hills", "train_rows": 500}, {}, {"steps": 40}, "not_learning", "far_behind"),
        (RARE, {"kind": "logistic"}, {}, "not_learning", "threshold"),
        ({"source": "circles"}, {"kind": "logistic"}, {}, "underfitting", None),
        ({"source": "xor"}, SPIKY_SVM, {}, "overfitting", "from_the_start"),
    ],
)
def test_a_useless_model_ends_with_a_diagnosis(data, model, training, code, variant):
    start = experiment(data=data, model=model, training=training)
    last = frame(trainer(start, steps=recipe(start).last_step))
    assert not last.learning.has_learned
    assert [(each.code, each.variant) for each in last.diagnosis] == [(code, variant)]


def test_a_perfect_score_on_two_rows_is_neither_a_success_nor_a_fault():
    few = {"source": "blobs", "noise": 0.05, "validation_rows": 2}
    last = frame(trainer(experiment(data=few, model=LINEAR, training__steps=300), steps=300))
    assert (last.learning.score, last.learning.has_learned) == (1, False)
    assert (last.learning.too_few_rows, last.diagnosis) == (True, [])


def test_a_stalled_run_is_diagnosed_long_before_its_end():
    start = experiment(data__source="xor", model=SMALL, training={"learning_rate": 1e-9})
    run = trainer(start, steps=475)
    assert frame(run).diagnosis == []
    run.advance(500)
    assert frame(run).diagnosis[0].code == "not_learning"


def test_ten_layers_that_training_saturates_are_diagnosed():
    deep = experiment(PRESETS["opening"], model__hidden=[64] * 10, model__activation="sigmoid")
    assert frame(trainer(deep, steps=200)).diagnosis[0].code == "saturated"


@pytest.mark.parametrize("source", ["spiral", "checkerboard", "hills", "digits", "diabetes"])
def test_a_sound_start_is_neither_called_learned_nor_faulted(source):
    sound = {"hidden": [32, 32], "activation": "relu", "init": "he_normal"}
    run = trainer(experiment(data__source=source, model=sound, training__weight_decay=0.001))
    assert not frame(run).learning.has_learned
    for step in (0, 1, 5, 25, 50):
        run.advance(step)
        assert frame(run).diagnosis == []


@pytest.mark.parametrize(
    ("data", "metric", "model"),
    [
        ({"source": "spiral", "noise": 0.4}, "accuracy", KNeighborsClassifier),
        ({"source": "circles", "minority": 0.1}, "balanced_accuracy", KNeighborsClassifier),
        ({"source": "hills", "rescale": 50.0}, "r2", KNeighborsRegressor),
    ],
)
def test_the_simple_models_score_as_scikit_learns_do(data, metric, model):
    dataset = prepare(experiment(data=data)).dataset
    train, validation = dataset.train, dataset.validation
    fits = [make_pipeline(StandardScaler(), model(k)).fit(train.x, train.y) for k in (3, 15)]
    expected = max(get_scorer(metric)(fit, validation.x, validation.y) for fit in fits)
    assert simple_score(dataset, metric) == pytest.approx(expected, abs=1e-4)


def test_the_simple_models_find_a_line_through_many_columns():
    dataset = prepare(experiment(data={"source": "linear", "features": 30})).dataset
    assert simple_score(dataset, "r2") > 0.9
