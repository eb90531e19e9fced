"""An exported script repeats its run, and has no statement that it could do without."""

import ast
import contextlib
import functools
import io
import json
import subprocess
import sys
from typing import get_args

import pytest

from gradarium.export.script import script_of
from gradarium.spec.model import ActivationName
from gradarium.spec.training import OptimizerName
from tests.building import experiment, frame, recipe, trainer

ROUNDING = 2e-5
"""Over so few steps, the two ways of computing agree to about 1e-7."""

BASE = experiment(
    data={"label_noise": 0.1, "train_rows": 41, "validation_rows": 60},
    model={"hidden": [7, 6]},
    training={"steps": 8, "learning_rate": 0.05},
)
BLOBS = {"source": "blobs", "classes": 4, "noise": 1.0}
SINE = {"source": "sine"}
CONVOLUTIONS = [{"channels": 2}, {"channels": 3, "padding": "valid", "pool": "average"}]
EDITS = [
    (2, {"training": {"weight_decay": 0.2}, "weights": [{"layer": 1, "unit": 2, "value": 1.0}]}),
    (2, {"weights": [{"layer": 0, "unit": 3, "source": 1, "value": -2.0}]}),
    (4, {"training": {"l1": 0.03, "decoupled_decay": True, "learning_rate": 0.02}}),
    (6, {"training": {"clip_norm": 0.02, "steps": 10}}),
    (10, {"weights": [{"layer": 2, "unit": 0, "value": 0.5}]}),
]


def varied(*edits, **settings):
    return recipe(experiment(BASE, **settings), *edits)


def stopping(*edits, **training):
    """Its held-out loss is lowest early on."""
    training = {"patience": 20, "learning_rate": 0.3, "steps": 80} | training
    return varied(*edits, training=training, model__dropout=0.1, data__label_noise=0.4)


RECIPES = {
    **{name: varied(model__activation=name) for name in get_args(ActivationName)},
    **{name: varied(*EDITS, training__optimizer=name) for name in get_args(OptimizerName)},
    **{name: varied(training__loss=name) for name in ("mse", "hinge")},
    # Not Adam: where a hinge's gradients cancel, it would blow their rounding up into a full step.
    **{
        f"{name}, 4 classes": varied(data=BLOBS, training__loss=name, training__optimizer="sgd")
        for name in ("cross_entropy", "mse", "hinge")
    },
    **{
        name: varied(training__schedule=name, training__schedule_steps=5)
        for name in ("cosine", "linear", "step", "warmup")
    },
    "warm-up, then cosine": varied(
        training={"steps": 8, "warmup_steps": 3, "schedule": "cosine", "schedule_steps": 4}
    ),
    "other betas": varied(*EDITS, training__momentum=0.5, training__beta2=0.9),
    "batch norm, residual": varied(
        *EDITS, model={"hidden": [7, 7], "norm": "batch", "residual": True, "dropout": 0.2}
    ),
    "batch norm, stopped early": recipe(experiment(stopping().experiment, model__norm="batch")),
    "layer norm": varied(model__norm="layer", training__weight_decay=0.1),
    **{
        f"convolutions, {norm}": varied(
            (3, {"weights": [{"layer": 1, "unit": 2, "source": 14, "value": 1.0}]}),
            data={"source": "digits", "train_rows": 60, "validation_rows": 60},
            model={"conv": CONVOLUTIONS, "hidden": [5], "dropout": 0.2, "norm": norm},
            training={"steps": 8, "optimizer": "momentum", "keep_largest": 150, "batch_size": 20},
        )
        for norm in ("none", "batch", "layer")
    },
    "uniform init": varied(model__init="he_uniform", model__init_scale=0.5, model__seed=9),
    "decay": varied(data=SINE, training__weight_decay=0.1),
    "no hidden layer": varied(data={"source": "linear"}, model__hidden=[], model__init="zeros"),
    "largest weights": varied(training__keep_largest=30),
    "largest of equal weights": varied(
        model__init="constant", training={"steps": 1, "keep_largest": 30, "learning_rate": 1e-9}
    ),
    "dropout by layer": varied(model__dropout=[0.5, 0.2]),
    "dropout edited": varied((3, {"model": {"dropout": 0.5}}), (6, {"model": {"dropout": 0}})),
    "jitter on batches": varied(training__jitter=0.3, training__batch_size=9),
    "batches past one block": varied(data__train_rows=5000, training__batch_size=1500),
    "scored on a sample": varied(data__train_rows=10_500, data__validation_rows=10_500),
    "out of patience": stopping(),
    "finished before its patience": stopping(patience=500, steps=25),
    "finished twice": stopping(
        (25, {"training": {"steps": 45, "learning_rate": 0.01}}), patience=500, steps=25
    ),
    **{
        f"ensemble on {data.get('source')}": varied(
            EDITS[0], data=data, model__ensemble=3, model__dropout=0.2, training__batch_size=20
        )
        for data in ({"source": "moons"}, BLOBS, SINE)
    },
    **{
        name: varied(data={"minority": 0.2, "balance": name}, training__patience=30)
        for name in ("class_weight", "smote", "easy_ensemble")
    },
    "shifted digits": varied(data={"source": "digits"}, training__image_shift=1),
    "standardised and shifted digits": varied(
        data={"source": "digits", "standardize": True}, training__image_shift=2
    ),
    "shifted z-scores": varied(
        data={"source": "digits", "standardize": True, "shift_z_scores": True},
        training__image_shift=2,
    ),
    "digits made harder": varied(
        data={"source": "placed_digits", "pixel_shuffle": True, "label_noise": 0.2},
        data__standardize=True,
        data__balance="smote",
    ),
    **{
        f"{kind} on {data['source']}": recipe(
            experiment(data=data, model={"kind": kind, "kernel": "rbf", "penalty": "none"})
        )
        for kind in ("logistic", "svm", "tree")
        for data in ({"source": "moons", "minority": 0.3, "balance": "class_weight"}, BLOBS, SINE)
        if (kind, data) != ("logistic", SINE)
    },
    "tree on digits": recipe(
        experiment(data__source="placed_digits", model={"kind": "tree", "max_depth": 2})
    ),
}


@functools.cache
def exported(name, step=None):
    """The script, and the run's own losses at that step."""
    step = RECIPES[name].last_step if step is None else step
    run = trainer(RECIPES[name], steps=step)
    losses = frame(run).model_dump(include={"train_loss", "val_loss"})
    return script_of(run.recipes[0], run.datasets[0], step), pytest.approx(losses, rel=ROUNDING)


def printed_by(source):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(compile(source, "script.py", "exec"), {"__name__": "__main__"})
    return json.loads(output.getvalue())


@pytest.mark.parametrize("name", RECIPES)
def test_the_script_ends_at_the_runs_losses(name):
    script, losses = exported(name)
    assert printed_by(script) == losses


@pytest.mark.parametrize(
    ("name", "step"),
    [("adam", 0), ("adam", 2), ("adam", 5), ("finished twice", 23), ("finished twice", 28)],
)
def test_the_script_stops_at_any_step(name, step):
    script, losses = exported(name, step)
    assert printed_by(script) == losses
    assert printed_by(script) != exported(name)[1]


def test_a_script_with_l1_refuses_a_scikit_learn_that_would_fit_l2(monkeypatch):
    run = trainer(experiment(model={"kind": "logistic", "penalty": "l1", "c": 0.05}))
    script = script_of(run.recipes[0], run.datasets[0], 0)
    monkeypatch.setattr("sklearn.__version__", "1.10.0")
    assert printed_by(script)["val_loss"] == pytest.approx(frame(run).val_loss, rel=ROUNDING)
    monkeypatch.setattr("sklearn.__version__", "1.7.2")
    with pytest.raises(SystemExit, match=r"1\.8 or newer"):
        printed_by(script)


def test_the_early_stopping_recipe_does_run_out_of_patience():
    assert trainer(RECIPES["out of patience"], steps=80).step < 80


def statements_of(module):
    """Each statement that holds no other, with the list that it stands in. Docstrings do nothing,
    and a missing import or constant can only be a NameError."""
    for node in ast.walk(module):
        for part in ("body", "orelse"):
            block = getattr(node, part, None)
            if node is module or not isinstance(block, list):
                continue
            for place, statement in enumerate(block):
                is_docstring = isinstance(getattr(statement, "value", None), ast.Constant)
                is_docstring = is_docstring and isinstance(statement, ast.Expr)
                if not hasattr(statement, "body") and not is_docstring:
                    yield block, place


def test_without_any_one_of_its_statements_some_script_misses_the_runs_losses():
    is_needed = {}
    for name in RECIPES:
        script, losses = exported(name)
        module = ast.parse(script)
        assert printed_by(module) == losses
        for block, place in list(statements_of(module)):
            statement, text = block[place], ast.unparse(block[place])
            if is_needed.get(text):
                continue
            block[place] = ast.copy_location(ast.Pass(), statement)
            try:
                is_needed[text] = printed_by(module) != losses
            except Exception:
                is_needed[text] = True
            block[place] = statement
    assert any("jitter" in text for text in is_needed)
    assert [text for text, needed in is_needed.items() if not needed] == []


def test_scripts_run_where_gradarium_cannot_be_imported(tmp_path):
    names = ["standardised and shifted digits", "dropout edited", "tree on digits"]
    for number, name in enumerate(names):
        (tmp_path / f"{number}.py").write_text(exported(name)[0], encoding="utf-8")
    # One process runs them all, because importing torch takes far longer than they do.
    runner = """if True:
        import runpy, sys, torch
        torch.set_num_threads(1)  # On a busy machine, threads spin while they wait for each other.
        sys.modules["gradarium"] = None  # Now any import of it fails.
        for path in sys.argv[1:]:
            runpy.run_path(path, run_name="__main__")"""
    command = [sys.executable, "-I", "-c", runner, *sorted(tmp_path.iterdir())]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert list(map(json.loads, done.stdout.splitlines())) == [exported(n)[1] for n in names]


def test_the_model_reads_as_a_person_would_write_it():
    layers = "nn.Linear(2, 7), nn.Tanh(), nn.Dropout(0.5), nn.Linear(7, 6), nn.Tanh(), "
    layers += "nn.Dropout(0.2), nn.Linear(6, 1)"
    assert f"nn.Sequential({layers})" in ast.unparse(ast.parse(exported("dropout by layer")[0]))


def test_a_script_for_digits_does_not_carry_them():
    run = trainer(experiment(data__source="digits", model__hidden=[256, 256]))
    assert len(script_of(run.recipes[0], run.datasets[0], 0)) < 15_000
