"""A study's verdict, on made-up scores. SciPy is the oracle for the test."""

import numpy as np
import pytest
from scipy import stats

from gradarium.spec.study import Outcome, Study, StudyRequest
from gradarium.studies.comparability import direction_of, mixes_losses, opening_score
from gradarium.studies.grid import cell_of, cell_settings
from gradarium.studies.significance import paired_p_value
from gradarium.studies.verdict import judge

DECAYS = {"training.weight_decay": [0, 0.1, 1]}
CLASS_SCORES, REGRESSION_SCORES = ["accuracy", "balanced_accuracy"], ["r2"]
HIGH, NEAR, LOW = [0.9, 0.8, 0.85, 0.95], [0.91, 0.77, 0.86, 0.9], [0.6, 0.52, 0.54, 0.66]


def judged(by_cell, score="accuracy", vary=DECAYS, folds=None, **more):
    request = StudyRequest(vary=vary, seeds=len(by_cell[0]) // (folds or 1), folds=folds, **more)
    cells = [
        cell_of(settings, [Outcome(scores={"val_loss": each, score: each}) for each in values])
        for settings, values in zip(cell_settings(request), by_cell, strict=True)
    ]
    study = Study.model_construct(
        request=request,
        cells=cells,
        score=score,
        better=direction_of(score),
        mixes_losses=mixes_losses(request, [score]),
    )
    judge(study, [None] * len(cells))
    return study


def marks(study):
    return study.verdict.code, study.best, [cell.within_luck for cell in study.cells]


@pytest.mark.parametrize("count", [2, 3, 4, 5, 10, 31, 200, 4000])
def test_the_p_value_is_scipys(count):
    rng = np.random.default_rng(count)
    for shift in (0, 1, 3, 10):
        ours, theirs = rng.normal(shift / count**0.5, 1, count), rng.normal(0, 1, count)
        plain = stats.ttest_rel(ours, theirs)
        assert paired_p_value(ours - theirs) == pytest.approx(plain.pvalue, abs=1e-10)
        # The correction widens the standard error by √(1 + n × overlap).
        corrected = 2 * stats.t.sf(abs(plain.statistic) / (1 + count / 4) ** 0.5, count - 1)
        assert paired_p_value(ours - theirs, overlap=1 / 4) == pytest.approx(corrected, abs=1e-10)


def test_one_more_right_answer_twice_is_no_proof():
    one_row = 1 / 500
    assert paired_p_value([one_row] * 2, resolution=one_row) > 0.05
    assert paired_p_value([100 * one_row] * 2, resolution=one_row) < 0.05


def test_each_rival_is_tested_against_the_best():
    study = judged([LOW, HIGH, NEAR])
    assert marks(study) == ("close", 1, [False, False, True])
    assert (study.verdict.runner_up, study.verdict.wins) == (2, 2)
    assert study.cells[0].p_value == pytest.approx(stats.ttest_rel(HIGH, LOW).pvalue)


def test_errors_are_best_when_low_and_are_compared_by_ratio():
    wild = [1e3, 1e4, 1e5, 1e6]
    study = judged([wild, LOW, HIGH], "val_loss")
    assert marks(study) == ("clear", 1, [False, False, False])
    expected = stats.ttest_rel(np.log(wild), np.log(LOW)).pvalue
    assert study.cells[0].p_value == pytest.approx(expected)


def test_a_lead_that_is_clear_on_fresh_rows_may_be_luck_on_shared_ones():
    behind = (np.array(HIGH) - [0.02, 0.04, 0.05, 0.08]).tolist()
    scores = [HIGH, behind, LOW]
    assert judged(scores).verdict.code == "clear"
    assert judged(scores, folds=4).verdict.code == "close"
    assert judged(scores, experiment={"data": {"source": "wine"}}).verdict.code == "close"


def test_rounding_is_a_tie_and_one_repeat_settles_nothing():
    rounded = [each * (1 + 1e-7) for each in LOW]
    assert marks(judged([LOW, rounded, HIGH], "val_loss")) == ("tie", 0, [False, True, False])
    assert marks(judged([[0.5], [0.9], [0.7]])) == ("one_repeat", 1, [True, False, True])


def test_a_cell_with_a_diverged_model_is_not_ranked():
    lucky = [1.0, 1.0, 1.0, None]
    assert marks(judged([lucky, HIGH, LOW])) == ("clear", 1, [False] * 3)
    assert marks(judged([lucky, HIGH, lucky])) == ("incomplete", None, [False] * 3)


@pytest.mark.parametrize(
    ("vary", "data", "score", "code"),
    [
        ({"data.split": ["ordered", "random"]}, {"source": "time_series"}, "r2", "other_rows"),
        ({"data.bounded": [False, True]}, {}, "r2", "other_rows"),
        ({"data.bounded": [False, True]}, {}, "accuracy", "clear"),
        ({"data.source": ["moons", "spiral"]}, {}, "accuracy", "other_rows"),
        ({"data.label_noise": [0, 0.2]}, {}, "accuracy", "other_rows"),
        ({"data.label_noise": [0, 0.2]}, {"clean_validation": True}, "accuracy", "clear"),
        ({"data.noise": [0.5], "data.outliers": [0, 5]}, {}, "accuracy", "clear"),
        ({"model.kind": ["svm", "logistic"]}, {}, "val_loss", "mixed_losses"),
        ({"model.kind": ["network", "logistic"]}, {}, "val_loss", "clear"),
        ({"training.loss": ["mse", "hinge"]}, {}, "accuracy", "clear"),
        ({"model.dropout": [0, 0.5]}, {}, "train_accuracy", "descriptive"),
    ],
)
def test_a_best_is_named_only_among_like_scores(vary, data, score, code):
    study = judged([HIGH, LOW], score, vary, experiment={"data": data})
    assert (study.verdict.code, study.best is not None) == (code, code == "clear")


@pytest.mark.parametrize(
    ("vary", "data", "names", "score"),
    [
        (DECAYS, {}, CLASS_SCORES, "val_loss"),
        ({}, {}, CLASS_SCORES, "accuracy"),
        (DECAYS, {"minority": 0.1}, CLASS_SCORES, "balanced_accuracy"),
        ({"training.loss": ["mse", "hinge"]}, {}, CLASS_SCORES, "accuracy"),
        ({"data.standardize": [False, True]}, {"source": "sine"}, REGRESSION_SCORES, "r2"),
    ],
)
def test_a_study_opens_on_a_score_that_can_compare_its_cells(vary, data, names, score):
    assert opening_score(StudyRequest(experiment={"data": data}, vary=vary), names) == score
