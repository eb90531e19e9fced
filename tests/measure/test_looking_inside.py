from base64 import b64decode

import numpy as np
import pytest
import torch
from sklearn.metrics import confusion_matrix

from tests.building import experiment, frame, inspector, recipe, trainer
from tests.oracle import Oracle


def unpacked(grid):
    levels = np.frombuffer(b64decode(grid.values), np.uint8).reshape(grid.rows, grid.columns)
    return grid.low + (grid.high - grid.low) * (levels / 254)


def by_hand(*weights):
    names = ("layer", "unit", "source", "value")
    return {"weights": [dict(zip(names, weight, strict=True)) for weight in weights]}


def test_a_class_in_the_top_right_corner_is_top_right_in_boundary_and_tiles():
    start = experiment(data__source="blobs", model={"hidden": [2], "init": "zeros"})
    # Unit 0 follows x₁ and unit 1 follows x₂. Class 1 needs both.
    wiring = by_hand(
        (0, 0, 0, 9.0), (0, 1, 1, 9.0), (1, 0, 0, 9.0), (1, 0, 1, 9.0), (1, 0, None, -9.0)
    )
    run = trainer(recipe(start, (0, wiring)))
    shown, points = frame(run, "picture", "network"), inspector(run).scene.train

    def corners(grid, neutral=0.0):
        """Bottom left, bottom right, top left, top right."""
        return (unpacked(grid)[[0, 0, -1, -1], [0, -1, 0, -1]] > neutral).tolist()

    assert corners(shown.picture.probability, 0.5) == [False, False, False, True]
    assert corners(shown.network[2].neurons[0].tile) == [False, False, False, True]
    assert corners(shown.network[1].neurons[0].tile) == [False, True, False, True]
    assert corners(shown.network[0].neurons[1].tile) == [False, False, True, True]
    assert (np.array(points.x)[:, np.array(points.y) == 1] > 0).all()


def test_the_boundary_is_drawn_in_the_datas_own_units():
    start = experiment(data__inputs=["x1", "x2", "x1_x2"])
    run = trainer(start, steps=200)
    (left, right), (bottom, top) = inspector(run).scene.bounds
    drawn = unpacked(frame(run, "picture").picture.probability)
    point = np.array([[left + (right - left) * 20.5 / 64, bottom + (top - bottom) * 33.5 / 64]])
    inputs = run.datasets[0].preparation.network_inputs(point)
    expected = Oracle(start, run.stack.parameters)(inputs).sigmoid().item()
    assert drawn[33, 20] == pytest.approx(expected, abs=1 / 254)


@pytest.mark.parametrize(
    ("source", "kind"),
    [("spiral", "boundary"), ("hills", "surface"), ("sine", "curve"), ("diabetes", "scatter")],
)
def test_each_kind_of_data_has_its_picture(source, kind):
    assert frame(trainer(experiment(data__source=source)), "picture").picture.kind == kind


def test_digits_have_a_confusion_matrix_and_weight_images():
    start = experiment(data__source="digits")
    run = trainer(start, steps=10)
    shown, rows = frame(run, "picture", "network"), run.datasets[0].validation
    predicted = Oracle(start, run.stack.parameters)(rows.x).argmax(1)
    assert shown.picture.counts == confusion_matrix(rows.y, predicted).tolist()
    neuron = shown.network[1].neurons[-1]
    image = run.stack.parameters.weights[0][0, :, neuron.unit].reshape(8, 8)
    np.testing.assert_allclose(unpacked(neuron.tile)[::-1], image, atol=0.003)


def test_details_describe_the_next_step():
    start = experiment(model={"activation": "relu", "dropout": 0.5}, training__weight_decay=0.01)
    kill_unit = by_hand((0, 0, None, -100.0))
    run = trainer(recipe(start, (20, kill_unit)), steps=20)
    shown = frame(run, "details", "network")
    run.stack.find_gradients()
    dropout = run.stack.network.named["dropouts.0"]
    activations, details = dropout.output.data.double(), shown.details[0]
    assert details.activations.mean == pytest.approx(activations.mean().item())
    assert details.activations.variance == pytest.approx(activations.var(correction=0).item())
    assert details.activations.magnitude.zeros > 0.7 * activations.numel()  # ReLU, then the mask.
    oracle = Oracle(start, run.stack.parameters)
    x = torch.tensor(run.datasets[0].train.x).double()
    dead = (oracle.layers[0](x) <= 0).all(0)
    assert dead[0]
    assert details.dead_share == dead.double().mean()
    assert all(n.dead == dead[n.unit] for n in shown.network[1].neurons)
    assert [n.dropped for n in shown.network[1].neurons] == [
        dropout.mask[0, 0, n.unit] == 0 for n in shown.network[1].neurons
    ]
    before = run.stack.parameters.weights[1].clone()
    run.advance(21)
    change = torch.dist(run.stack.parameters.weights[1], before) / before.norm()
    assert shown.details[1].update_ratio == pytest.approx(change.item(), rel=1e-4)


@pytest.mark.parametrize(
    ("data", "conv", "rows"),
    [
        ({"train_rows": 100}, [], 100),
        ({"source": "linear", "features": 10, "train_rows": 5000}, [], 1000),
        ({"source": "digits"}, [{"channels": 2}], 64),
    ],
)
def test_the_scene_says_on_how_many_rows_units_were_found_dead(data, conv, rows):
    start = experiment(data=data, model={"conv": conv, "hidden": [256] * 4, "activation": "relu"})
    run = trainer(start)
    oracle, seen = Oracle(start, run.stack.parameters), []
    oracle.layers[-2].register_forward_hook(lambda layer, x, z: seen.append(z))
    oracle(run.datasets[0].train.x)
    is_off = seen[0] <= 0  # [row, unit]
    dead_share = frame(run, "details").details[-2].dead_share
    assert inspector(run).scene.inspected_rows == rows
    assert dead_share == is_off[:rows].all(0).double().mean()
    if rows < len(is_off):  # So "every training row" would be untrue.
        assert dead_share > is_off.all(0).double().mean()


def test_history_has_each_layers_figures():
    run = trainer(experiment(model__dropout=0.3), steps=25)
    row = {name: column[-1] for name, column in run.history.as_lists().items()}
    for layer, details in enumerate(frame(run, "details").details):
        assert row[f"layers.{layer}.gradient_rms"] == pytest.approx(details.gradients.magnitude.rms)
        assert row[f"layers.{layer}.weight_rms"] == pytest.approx(details.weights.magnitude.rms)
        assert row[f"layers.{layer}.activation_mean"] == pytest.approx(details.activations.mean)
        variance = row[f"layers.{layer}.activation_variance"]
        assert variance == pytest.approx(details.activations.variance)
