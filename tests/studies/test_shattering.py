"""Shattering, against a linear program, Cover's count and an SVM."""

import subprocess
import sys
from base64 import b64decode

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import SVC

from gradarium.spec.shattering import BOARD_REACH, ShatteringRequest
from gradarium.studies.shattering import shatter

SQUARE = [[-0.6, -0.6], [0.6, -0.6], [0.6, 0.6], [-0.6, 0.6]]


def shattering(points, **more):
    return shatter(ShatteringRequest(points=np.asarray(points, dtype=float).tolist(), **more))


def polygon(corners):
    angles = 2 * np.pi * np.arange(corners) / corners
    return 0.8 * np.column_stack([np.cos(angles), np.sin(angles)])


def is_separable(points, labels):
    """Whether some w and b give ±(w·x + b) ≥ 1 for every point."""
    signed = (2 * np.array(labels)[:, None] - 1) * np.column_stack([points, np.ones(len(points))])
    return linprog(np.zeros(3), -signed, -np.ones(len(points)), bounds=(None, None)).success


@pytest.mark.parametrize("n", range(1, 9))
def test_a_line_fits_as_many_as_cover_counted(n):
    for points in (polygon(n), np.random.default_rng(n).uniform(-1, 1, (n, 2))):
        result = shattering(points)
        assert (result.fitted, result.total, result.exact) == (n * n - n + 2, 2**n, True)


@pytest.mark.parametrize("seed", range(8))
def test_points_in_line_or_in_one_place_agree_with_a_linear_program(seed):
    lattice = np.random.default_rng(seed).integers(0, 3, (6, 2))
    # Tenths are not exact in binary, so as floats these points would not be in line.
    for each in shattering((lattice + np.array([1, 6])) / 10).labellings:
        assert each.fitted == is_separable(lattice, each.labels)


@pytest.mark.parametrize(
    ("points", "fitted"),
    [
        ([[0.0, 0.1], [0.1, 0.2], [0.2, 0.3]], 6),
        ([[0.0, 0.0], [0.5, 1e-300], [1.0, 0.0]], 8),
        ([[0.0, 0.0], [5e-324, 0.0]], 4),
        ([[0.5, 0.5]] * 3, 2),
    ],
)
def test_the_smallest_difference_counts_and_none_does_not(points, fitted):
    assert shattering(points).fitted == fitted


def test_each_line_is_the_one_with_the_widest_margin():
    points = np.random.default_rng(0).uniform(-1, 1, (5, 2))
    separated = [each for each in shattering(points).labellings[1:-1] if each.fitted]
    assert len(separated) == 20
    for each in separated:
        *w, b = each.line
        margin = ((2 * np.array(each.labels) - 1) * (points @ w + b)).min()
        svm = SVC(kernel="linear", C=1e9, tol=1e-6).fit(points, each.labels)
        assert margin == pytest.approx(1 / np.linalg.norm(svm.coef_), rel=1e-3)


def test_four_hidden_units_shatter_eight_points_and_the_pictures_show_it():
    points = polygon(8)
    result = shattering(points, hidden=[4])
    assert (result.fitted, result.exact) == (256, False)
    agreeing = []
    for each in result.labellings:
        grid = each.picture.probability
        shades = np.frombuffer(b64decode(grid.values), np.uint8).reshape(grid.rows, grid.columns)
        columns, rows = ((points / BOARD_REACH + 1) / 2 * grid.columns).astype(int).T
        agreeing.append((shades[rows, columns] > 127) == each.labels)
    assert np.mean(agreeing) > 0.99  # A point and the centre of its cell can lie on two sides.


@pytest.mark.parametrize("model", [{"hidden": [1]}, {"hidden": [4], "activation": "identity"}])
def test_a_network_that_can_only_draw_a_line_fits_what_a_line_does(model):
    by_network, by_line = shattering(SQUARE, **model), shattering(SQUARE)
    assert [each.fitted for each in by_network.labellings] == [
        each.fitted for each in by_line.labellings
    ]


def test_no_network_tells_apart_two_points_in_one_place():
    for each in shattering([[0.3, 0.3], [-0.5, 0.2], [0.3, 0.3]], hidden=[8]).labellings:
        assert each.fitted == (each.labels[0] == each.labels[2])


def test_the_routes_leave_torch_out_of_the_server():
    routes = "gradarium.server.routes"
    code = f"import sys, {routes}.shattering, {routes}.landscapes; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_route_answers_and_names_a_bad_field(api):
    def post(**body):
        return api.post("/api/shattering", json=body)

    assert post(points=SQUARE).json()["fitted"] == 14
    assert post(points=SQUARE, hidden=[4]).json()["fitted"] == 16
    for field, body in {
        "points": {"points": [[0, 0]] * 9},
        "points.0.1": {"points": [[0, 2]]},
        "hidden.0": {"points": SQUARE, "hidden": [1000]},
    }.items():
        refusal = post(**body)
        assert (refusal.status_code, refusal.json()["detail"][0]["field"]) == (422, field)
