"""The probes of L1 and of the Jacobian, against what can be worked out by hand."""

import numpy as np
import pytest

from gradarium.lessons.probes import run_probe
from gradarium.training.preparing import prepare
from tests.building import experiment

REGRESSION = experiment(
    data={"source": "linear", "features": 6, "informative": 2, "signal": 2.0, "noise": 1.0},
    model={"hidden": [], "init": "zeros"},
    training={"optimizer": "sgd", "learning_rate": 0.05, "steps": 5, "l1": 1.0},
)


def test_subgradient_steps_are_those_of_the_formula():
    rows = prepare(REGRESSION).dataset.train
    w, bias = np.zeros(6), 0.0
    for _ in range(5):
        error = rows.x @ w + bias - rows.y
        w -= 0.05 * (2 * rows.x.T @ error / len(error) + np.sign(w))
        bias -= 0.05 * 2 * error.mean()
    assert run_probe("subgradient", REGRESSION, {})["subgradient"] == pytest.approx(w, abs=1e-5)


def test_a_near_copy_shares_the_causes_weight_and_a_poor_copy_gets_none():
    near, poor = (
        run_probe("near_copy", REGRESSION, {"data_sets": 10, "blur": blur}) for blur in (0.02, 0.5)
    )
    assert np.add(near["cause"], near["copy"]) == pytest.approx(near["alone"], abs=0.05)
    assert max(near["copy"]) > 1
    assert np.mean(poor["copy"]) < 0.2 * np.mean(poor["cause"])


def test_the_transposed_jacobian_is_as_wrong_as_an_unrelated_matrix():
    errors = run_probe("jacobian", experiment(training__steps=0), {})
    assert errors["plain_error"] < 1e-12
    assert errors["transposed_error"] == pytest.approx(np.sqrt(2), abs=0.1)
