"""The exported model computes in NumPy what the engine computes in PyTorch."""

from typing import get_args

import numpy as np
import pytest
import safetensors.torch
import torch

from gradarium.engine.losses import predicted_classes, probabilities
from gradarium.export.module import module_of
from gradarium.export.weights import weights_file
from gradarium.spec.model import ActivationName
from tests.building import experiment, trainer
from tests.models import exported
from tests.oracle import Oracle

CASES = [{"model__activation": name} for name in get_args(ActivationName)] + [
    {"model__ensemble": 3, "model__threshold": 0.3},
    {"model__ensemble": 3, "data__source": "blobs", "data__classes": 4},
    {"model__ensemble": 2, "training__loss": "hinge"},
    {"model__ensemble": 2, "data__source": "hills"},
    {"model__norm": "batch", "model__residual": True, "model__ensemble": 2},
    {"model__norm": "layer"},
    {"model__kind": "svm", "model__kernel": "rbf"},
    {"model__kind": "logistic", "data__minority": 0.1, "data__balance": "threshold"},
]


@pytest.mark.parametrize("settings", CASES, ids=str)
def test_it_agrees_with_the_engine(settings):
    learner = trainer(experiment(**settings), steps=20)
    dataset = learner.datasets[0]
    rows = dataset.validation[:60]
    found = exported(learner).predict_rows([{"x1": a, "x2": b} for a, b in rows.points.tolist()])
    outputs = learner.predictor.outputs(torch.from_numpy(rows.x)[None])[0]
    if not dataset.class_names:
        values = dataset.preparation.target_scale.undo(outputs[:, 0].numpy())
        assert found.predictions == pytest.approx(values, abs=1e-5)
        return
    last_class = [row[dataset.class_names[-1]] for row in found.probabilities]
    assert last_class == pytest.approx(probabilities(outputs)[:, -1].numpy(), abs=1e-5)
    classes = predicted_classes(outputs + learner.logit_offsets[0, 0]).numpy().astype(int)
    assert found.predictions == np.array(dataset.class_names)[classes].tolist()


@pytest.mark.filterwarnings("ignore:Using padding='same' with even kernel")
@pytest.mark.parametrize("norm", ["none", "batch", "layer"])
def test_a_convolutional_network_is_the_same_in_every_form(norm):
    conv = [
        {"channels": 3, "kernel": 2, "padding": "valid"},  # From 11 pixels across to 5.
        {"channels": 3, "kernel": 4, "pool": "average"},
    ]
    model = {"conv": conv, "hidden": [12, 5], "norm": norm, "residual": True, "activation": "relu"}
    start = experiment(data__source="placed_digits", model=model)
    learner = trainer(start, steps=10)
    x = torch.from_numpy(learner.datasets[0].validation[:30].x)
    saved = safetensors.torch.load(weights_file(learner))
    in_pytorch = Oracle(start, trainer(start).stack.parameters)
    in_pytorch.load_state_dict(saved)  # So the file has PyTorch's names and shapes, and no others.
    (network,) = exported(learner).members
    for outputs in (
        learner.predictor.outputs(x[None])[0],
        torch.from_numpy(network.outputs(x.numpy())),
        module_of(network.layers, network.saved)(x),
    ):
        torch.testing.assert_close(outputs.double(), in_pytorch(x), rtol=1e-4, atol=1e-5)
