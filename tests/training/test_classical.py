import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gradarium.data.messages import DataError
from tests.building import experiment, frame, inspector, recipe, trainer

BLOBS = {"source": "blobs", "noise": 1.0, "train_rows": 200}


@pytest.mark.parametrize(
    ("source", "model", "reference"),
    [
        ("moons", {"kind": "logistic", "c": 0.1}, LogisticRegression(C=0.1)),
        ("wine", {"kind": "logistic"}, LogisticRegression()),
        ("moons", {"kind": "svm"}, SVC(kernel="linear")),
        ("circles", {"kind": "svm", "kernel": "rbf"}, SVC()),
        (
            "wine",
            {"kind": "svm", "kernel": "rbf", "gamma": 0.5},
            OneVsRestClassifier(SVC(gamma=0.5)),
        ),
        ("sine", {"kind": "svm", "kernel": "rbf"}, SVR()),
        (
            "moons",
            {"kind": "tree", "max_depth": 3},
            DecisionTreeClassifier(max_depth=3, random_state=0),
        ),
        ("digits", {"kind": "tree"}, DecisionTreeClassifier(max_depth=5, random_state=0)),
        ("hills", {"kind": "tree"}, DecisionTreeRegressor(max_depth=5, random_state=0)),
    ],
)
def test_a_classical_model_predicts_as_scikit_learn_does(source, model, reference):
    run = trainer(experiment(data__source=source, model=model))
    train, validation = run.datasets[0].train, run.datasets[0].validation
    expected = reference.fit(train.x.astype(float), train.y).predict(validation.x.astype(float))
    shown = frame(run, "evaluation", "picture", "importance", "network")
    np.testing.assert_allclose(shown.evaluation.predicted, expected, rtol=1e-5)
    assert (shown.step, shown.layers, shown.network, len(run.history)) == (0, [], None, 1)


def test_the_scene_has_the_support_vectors_and_the_splits_in_the_datas_own_units():
    svm = trainer(experiment(data=BLOBS, model__kind="svm"))
    train = svm.datasets[0].train
    expected = SVC(kernel="linear").fit(train.x, train.y).support_vectors_
    support = np.transpose(inspector(svm).scene.fitted.support.x)
    np.testing.assert_allclose(sorted(support.tolist()), sorted(expected.tolist()), atol=1e-5)

    tree = trainer(experiment(model__kind="tree"))
    nodes, points = inspector(tree).scene.fitted.tree, tree.datasets[0].train.points
    root = nodes[0]
    assert (points[:, int(root.input[1]) - 1] <= root.threshold).sum() == nodes[root.left].rows


def test_a_threshold_moves_a_classical_models_decisions():
    start = experiment(data=BLOBS, model__kind="logistic")
    low = trainer(recipe(start, (0, {"model": {"threshold": 0.05}})))
    assert frame(low).metrics["recall"] > frame(trainer(start)).metrics["recall"]


def test_a_fit_that_would_take_minutes_is_refused():
    with pytest.raises(DataError, match="at most 20000"):
        trainer(experiment(data__train_rows=50_000, model__kind="svm"))


def test_decay_on_a_linear_model_is_ridge_regression():
    data = {"source": "linear", "features": 40, "train_rows": 40, "noise": 0.5}
    training = {"optimizer": "sgd", "learning_rate": 0.05, "weight_decay": 0.5}
    run = trainer(experiment(data=data, model__hidden=[], training=training), steps=1000)
    rows = run.datasets[0].train
    # (1/n)‖y − Xw‖² + (λ/2)‖w‖² is Ridge's objective with alpha = nλ/2.
    ridge = Ridge(alpha=40 * 0.5 / 2).fit(rows.x, rows.y)
    np.testing.assert_allclose(run.stack.parameters.all_weights, ridge.coef_, atol=1e-5)


def test_the_hinge_with_decay_is_a_support_vector_machine():
    training = {"optimizer": "sgd", "loss": "hinge", "learning_rate": 1.0, "batch_size": 200}
    training |= {"weight_decay": 1 / 200, "schedule": "step", "schedule_steps": 300}
    run = trainer(experiment(data=BLOBS, model__hidden=[], training=training), steps=3000)
    rows = run.datasets[0].train
    svc = SVC(kernel="linear", C=1, tol=1e-6).fit(rows.x, rows.y)
    np.testing.assert_allclose(run.stack.parameters.all_weights, svc.coef_[0], rtol=0.005)
