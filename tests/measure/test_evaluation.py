from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.stats import binomtest
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import precision_score, recall_score

from gradarium.measure.evaluation import evaluate, wilson
from gradarium.measure.metrics import class_metrics
from tests.building import experiment, frame, inspector, trainer
from tests.own_tables import as_table, customers, on_table

RARE = {"source": "gaussians", "minority": 0.1, "validation_rows": 500}


@pytest.mark.parametrize(("hits", "rows"), [(0, 5), (7, 10), (499, 500)])
def test_wilsons_interval_is_scipys(hits, rows):
    expected = binomtest(hits, rows).proportion_ci(method="wilson")
    assert wilson(hits / rows, rows) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("data", [RARE | {"minority": 0.25}, {"source": "plane", "noise": 0.7}])
def test_intervals_hold_the_true_score_about_95_times_in_100(data):
    start = experiment(
        data=data | {"validation_rows": 60_000}, model__hidden=[], training__learning_rate=0.05
    )
    run = trainer(start, steps=200)
    dataset = run.datasets[0]
    outputs = run.predictor.outputs(torch.from_numpy(dataset.validation.x)[None])[0]

    def scores(rows):
        return evaluate(
            outputs[rows], torch.zeros(1), dataset.validation[rows], dataset, None
        ).scores

    truth = scores(slice(None))
    samples = [scores(slice(first, first + 200)) for first in range(0, 60_000, 200)]
    for name, true in truth.items():
        covered = np.mean([each[name].low <= true.value <= each[name].high for each in samples])
        assert 0.9 <= covered <= 0.998, name


def test_an_evaluation_says_what_it_rests_on_and_what_guessing_scores():
    run = trainer(experiment(data=RARE, model={"hidden": [], "threshold": 0.3}), steps=300)
    found, y = frame(run, "evaluation").evaluation, run.datasets[0].validation.y
    chances = run.validation.outputs()[0, :, 0].sigmoid().numpy()
    assert (found.rows, found.class_rows) == (500, [450, 50])
    assert found.predicted == (chances > 0.3).tolist()
    guesses = {name: score.guess for name, score in found.scores.items()}
    assert (guesses["accuracy"], guesses["recall"], guesses["roc_auc"]) == (0.9, 0, 0.5)
    middle = len(found.curve.threshold) // 3
    called = chances >= found.curve.threshold[middle] * (1 - 1e-3)
    assert found.curve.recall[middle] == pytest.approx(recall_score(y, called), abs=0.021)
    assert found.curve.precision[middle] == pytest.approx(precision_score(y, called), abs=0.02)
    scene = inspector(run).scene
    assert (scene.has_rare_class, scene.suggested_threshold) == (True, 0.1)


@pytest.mark.parametrize(
    ("target", "name", "estimator"),
    [
        ("left", "accuracy", LogisticRegression()),
        ("plan", "accuracy", LogisticRegression()),
        ("spend", "r2", Ridge()),
    ],
)
def test_a_tables_scores_stand_beside_a_linear_models(target, name, estimator):
    run = trainer(on_table(target), table=as_table(customers()))
    data = run.datasets[0]
    estimator.fit(data.train.x.astype(float), data.train.y)
    evaluations = [frame(run, "evaluation").evaluation, inspector(run).test_score().evaluation]
    for evaluation, rows in zip(evaluations, [data.validation, data.test], strict=True):
        expected = estimator.score(rows.x, rows.y)
        assert evaluation.scores[name].linear == pytest.approx(expected, abs=1e-5)


@np.errstate(all="ignore")
def test_rows_with_no_positive_have_no_score_that_needs_one():
    found = class_metrics(np.zeros(4), np.array([0.0, 0, 0, 1]), np.arange(4.0)[:, None], classes=2)
    assert {name: value for name, value in found.items() if not np.isnan(value)} == {
        "accuracy": 0.75
    }


def test_the_test_score_is_of_the_sealed_rows():
    start = experiment()
    run = trainer(start, steps=50)
    dataset = run.datasets[0]
    swapped = trainer(start, steps=50, datasets=[replace(dataset, validation=dataset.test)])
    assert inspector(run).test_score().loss == frame(swapped).val_loss != frame(run).val_loss


def test_the_columns_that_matter_come_first():
    start = on_table(model__kind="logistic")
    ranked = frame(trainer(start, table=as_table(customers())), "importance").importance
    assert [each.column for each in ranked[:2]] == ["spend", "plan"]
    wide = experiment(
        data={"source": "sparse"}, model={"kind": "logistic", "penalty": "l1", "c": 0.05}
    )
    ranked = frame(trainer(wide), "importance").importance
    assert {each.column for each in ranked[:5]} == {"x1", "x2", "x3", "x4", "x5"}


def test_wide_data_is_drawn_on_its_principal_components():
    run = trainer(experiment(data__source="wine"))
    scene, reference = inspector(run).scene, PCA(2).fit(run.datasets[0].train.x)
    assert scene.projection == pytest.approx(reference.explained_variance_ratio_, rel=1e-3)
    expected = reference.transform(run.datasets[0].validation.x).T
    np.testing.assert_allclose(np.abs(scene.validation.x), np.abs(expected), atol=0.01)
