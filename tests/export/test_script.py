import json
import runpy
import subprocess
import sys
from typing import get_args

import pytest

from gradarium.export.script import script_of
from gradarium.spec.experiment import ActivationName
from tests.building import experiment, frame, recipe, trainer

BASE = experiment(data__label_noise=0.1, model__hidden=[12, 12], training__steps=200)
BLOBS = {"source": "blobs", "classes": 4, "noise": 1.0}
EDITS = [
    (40, {"training": {"weight_decay": 0.02}, "weights": [{"layer": 1, "unit": 2, "value": 1.0}]}),
    (40, {"weights": [{"layer": 0, "unit": 3, "source": 1, "value": -2.0}]}),
    (90, {"training": {"l1": 0.003, "decoupled_decay": True, "learning_rate": 0.02}}),
    (120, {"training": {"clip_norm": 0.02, "steps": 230}}),
]
RECIPES = [
    *(recipe(experiment(BASE, model__activation=name)) for name in get_args(ActivationName)),
    *(recipe(experiment(BASE, training__optimizer=o), *EDITS) for o in ("sgd", "momentum", "adam")),
    *(recipe(experiment(BASE, training__loss=loss)) for loss in ("mse", "hinge")),
    *(
        recipe(experiment(BASE, data=BLOBS, training__loss=loss))
        for loss in ("cross_entropy", "mse", "hinge")
    ),
    *(
        recipe(experiment(BASE, training__schedule=name, training__schedule_steps=70))
        for name in ("cosine", "linear", "step", "warmup")
    ),
    recipe(experiment(BASE, data={"source": "sine"}, training__weight_decay=0.01)),
    recipe(experiment(BASE, data={"source": "linear"}, model__hidden=[])),
    recipe(experiment(BASE, training={"patience": 30, "learning_rate": 0.05, "steps": 200})),
    recipe(experiment(BASE, training__keep_largest=100)),
    *(
        recipe(experiment(BASE, data=data, model__ensemble=3))
        for data in ({}, BLOBS, {"source": "sine"})
    ),
    *(
        recipe(experiment(BASE, data={"minority": 0.2, "balance": name}, training__batch_size=500))
        for name in ("class_weight", "smote", "easy_ensemble")
    ),
    *(
        recipe(experiment(data=data, model={"kind": kind, "kernel": "rbf", "penalty": "none"}))
        for kind in ("logistic", "svm", "tree")
        for data in ({"minority": 0.3, "balance": "class_weight"}, BLOBS, {"source": "sine"})
        if (kind, data.get("source")) != ("logistic", "sine")
    ),
]


def exported(whole, folder):
    run = trainer(whole, steps=whole.last_step)
    path = folder / "script.py"
    path.write_text(script_of(run.recipes[0], run.datasets[0]), encoding="utf-8")
    return path, frame(run).model_dump(include={"train_loss", "val_loss"})


@pytest.mark.parametrize("whole", RECIPES)
def test_the_script_ends_at_the_runs_losses(whole, tmp_path, capsys):
    path, losses = exported(whole, tmp_path)
    runpy.run_path(str(path), run_name="__main__")
    assert json.loads(capsys.readouterr().out) == pytest.approx(losses, rel=0.01)


def test_the_script_runs_on_its_own_with_dropout_and_batches(tmp_path):
    start = experiment(data__label_noise=0.1, training={"batch_size": 50, "steps": 1200})
    path, losses = exported(recipe(start, (600, {"model": {"dropout": 0.5}})), tmp_path)
    assert "import gradarium" not in path.read_text(encoding="utf-8")
    printed = subprocess.run([sys.executable, path], capture_output=True, text=True, check=True)
    assert json.loads(printed.stdout.splitlines()[-1]) == pytest.approx(losses, rel=0.2)


def test_the_script_augments_too(tmp_path, capsys):
    training = {"steps": 300, "jitter": 0.1, "image_shift": 1}
    path, losses = exported(recipe(experiment(data__source="digits", training=training)), tmp_path)
    runpy.run_path(str(path), run_name="__main__")
    assert json.loads(capsys.readouterr().out) == pytest.approx(losses, rel=0.25)
