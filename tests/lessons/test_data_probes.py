"""The probes of the lessons on data and fit, against what can be worked out another way."""

import numpy as np
import pytest

from gradarium.lessons.probes import reshuffles, sealed_loss, shattered
from gradarium.lessons.probes.winners import winning_scores
from tests.building import experiment, inspector, trainer


def test_each_contest_is_won_on_validation_and_its_winner_is_tested():
    validation = np.array([[0.9, 0.1], [0.5, 0.6], [0.2, 0.7], [0.4, 0.7]])
    test = np.array([0.1, 0.2, 0.4, 0.8])
    assert winning_scores(validation, test, 4) == pytest.approx([0.8, (0.1 + 0.4) / 2])
    assert winning_scores(validation, test, 2) == pytest.approx([2.6 / 4, 1.5 / 4])
    assert winning_scores(validation, test, 1) == pytest.approx([validation.mean(), test.mean()])


def test_an_untrained_model_has_one_cross_validated_score_whatever_the_shuffle():
    untrained = experiment(
        data__train_rows=48, data__validation_rows=12, data__standardize=False, training__steps=0
    )
    scores = reshuffles.measure(untrained, data_sets=2, shuffles=4)
    assert scores["five"] == pytest.approx(np.tile(scores["ten"][0], (4, 1)))
    assert np.ptp(scores["hold_out"], axis=0).min() > 0


def test_a_sealed_loss_is_that_of_the_same_run_alone():
    series = experiment(seed=1, data__source="time_series", model__hidden=[], training__steps=20)
    alone = inspector(trainer(experiment(series, seed=3), steps=20))
    losses = sealed_loss.measure(series, seeds=2)
    assert losses["test_loss"][1] == pytest.approx(alone.test_score().loss, rel=1e-4)
    assert losses["val_loss"][1] == pytest.approx(alone.frame().val_loss, rel=1e-4)


def test_a_line_fits_as_many_labellings_as_covers_theorem_says():
    network = experiment(model__hidden=[4], training__steps=100)
    counts = shattered.measure(network, most_points=4, layouts=5)
    assert counts["on_circle"] == [2, 4, 8, 14]
    assert counts["random_fours"] == [14] * 5
    assert (counts["in_line"], counts["square"], counts["network"]) == (6, 14, 16)
