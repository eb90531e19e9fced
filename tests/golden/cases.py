"""Short, varied recipes of version 1, and the numbers that a server gives for them.

`python -m tests.golden.cases URL` adds the cases that `numbers.json` lacks. The server at URL must
be a release that wrote recipes of that version. A number in the file is never written again: a
change that moves one needs a setting, which `spec/versions.py` gives to older recipes.
"""

import json
import random
import sys
from pathlib import Path

import httpx

from tests.server.calls import ended, history, ok

FROZEN = Path(__file__).with_name("numbers.json")


def case(*edits, seed=0, data=None, model=None, **training):
    experiment = {
        "seed": seed,
        "data": data or {},
        "model": {"hidden": [12, 8]} | (model or {}),
        "training": {"steps": 60, "batch_size": 32} | training,
    }
    edits = [{"step": step, "changes": changes} for step, changes in edits]
    return {"version": 1, "experiment": experiment, "edits": edits}


RARE = {"source": "gaussians", "minority": 0.15}
RECIPES = {
    "defaults": {"version": 1, "experiment": {"training": {"steps": 60}}},
    "no version": {"experiment": {"data": {"source": "xor"}, "training": {"steps": 30}}},
    "relu, momentum, dropout": case(
        seed=3,
        data={"source": "spiral", "train_rows": 200, "label_noise": 0.1},
        model={"activation": "relu", "init": "he_normal", "dropout": [0.2, 0.4]},
        optimizer="momentum",
        learning_rate=0.05,
    ),
    "gelu, AdamW, cosine, clipping": case(
        data={"source": "blobs", "classes": 4, "clusters": 2, "extra_columns": 3},
        model={"activation": "gelu", "init": "torch_default", "seed": 7},
        weight_decay=0.3,
        decoupled_decay=True,
        schedule="cosine",
        schedule_steps=50,
        clip_norm=0.1,
    ),
    "sigmoid, SGD, hinge, L1": case(
        data={"source": "circles", "inputs": ["x1", "x2_squared", "x1_x2", "sin_x1"]},
        model={"activation": "sigmoid", "init": "xavier_uniform"},
        optimizer="sgd",
        learning_rate=0.3,
        loss="hinge",
        l1=0.003,
        schedule="step",
        schedule_steps=20,
    ),
    "edits and weights by hand": case(
        (10, {"model": {"dropout": 0.3}, "training": {"weight_decay": 0.02}}),
        (25, {"weights": [{"layer": 1, "unit": 2, "source": 3, "value": 1.5}]}),
        (30, {"weights": [{"layer": 2, "unit": 0, "value": -1.0}]}),
        (40, {"training": {"learning_rate": 0.02, "jitter": 0.3, "steps": 75}}),
        data={"source": "checkerboard", "train_rows": 150},
        model={"activation": "leaky_relu", "init": "he_uniform"},
    ),
    "ensemble, early stopping": case(
        data={"train_rows": 60, "label_noise": 0.3, "clean_validation": True},
        model={"ensemble": 3, "ensemble_rows": 0.7, "activation": "scaled_sigmoid"},
        learning_rate=0.03,
        patience=20,
        steps=100,
    ),
    "smote, cleaning": case(data=RARE | {"balance": "smote", "clean": ["suspect_labels"]}),
    "class weights, warm-up": case(
        data=RARE | {"balance": "class_weight"}, schedule="warmup", schedule_steps=30
    ),
    "easy ensemble": case(data=RARE | {"balance": "easy_ensemble"}, loss="mse"),
    "sparse, largest weights": case(
        data={"source": "sparse", "features": 40},
        model={"hidden": [], "init": "normal", "init_scale": 0.1},
        keep_largest=8,
        learning_rate=0.05,
    ),
    "regression, outliers": case(
        data={"source": "sine", "degree": 3, "outliers": 4, "standardize": True, "shift": 0.2},
        model={"init": "uniform", "init_scale": 0.5},
        schedule="linear",
        schedule_steps=60,
    ),
    "diabetes, a fold": case(data={"source": "diabetes", "folds": 4, "fold": 2}, batch_size=1000),
    "time series": case(data={"source": "time_series"}, model={"activation": "identity"}),
    "digits, shifted": case(data={"source": "placed_digits"}, image_shift=2),
    "digits, standardised": case(data={"source": "digits", "standardize": True}),
    "digits, standardised and shifted": case(
        data={"source": "digits", "standardize": True}, image_shift=1, jitter=0.1
    ),
    "digits, standardised, shifted by an edit": case(
        (20, {"training": {"image_shift": 2}}),
        data={"source": "digits", "standardize": True, "pixel_shuffle": True},
    ),
    "logistic": case(data={"source": "wine"}, model={"kind": "logistic", "c": 0.1}),
    "svm": case(data={"source": "breast_cancer"}, model={"kind": "svm", "kernel": "rbf"}),
    "tree": case(data={"source": "hills"}, model={"kind": "tree", "max_depth": 3}),
    "table, classes": case(data={"table": "", "target": "left"}),
    "table, regression": case(seed=2, data={"table": "", "target": "cost"}, learning_rate=0.02),
    "table, split by date": case(
        data={
            "table": "",
            "target": "plan",
            "columns": ["size", "cost", "city"],
            "split": "date",
            "split_column": "joined",
            "clean": ["duplicates", "invalid"],
        },
    ),
    "table, logistic": case(data={"table": "", "target": "left"}, model={"kind": "logistic"}),
}

NEW_ROWS = [
    {"size": 5, "plan": "plus", "city": "Oslo", "joined": "2024-03-04 08:15", "cost": 300},
    {"size": None, "plan": "Plus", "city": "lima", "joined": "2024-11-20 17:45", "cost": 150},
    {"size": 400, "plan": "basic", "city": "Quito", "joined": "2031-01-01 00:00", "cost": None},
    {"size": 2.5, "plan": "PRO", "city": None, "joined": None, "cost": 90},
]


def customers():
    """A CSV file with labels in mixed case, dates with times, gaps, codes and an outlier."""
    draw = random.Random(0).random  # The one method whose sequence Python promises to keep.

    def one_of(*choices):
        return choices[int(draw() * len(choices))]

    lines = ["id,size,plan,city,joined,cost,left"]
    for number in range(160):
        size = round(1 + 8 * draw(), 2)
        plan = one_of("basic", "basic", "plus", "Plus", "pro", "PRO")
        city = one_of("Oslo", "oslo", "Lima", "Pune", "Pune", "")
        day = f"2024-{one_of(*range(1, 13)):02}-{one_of(*range(1, 29)):02}"
        joined = f"{day} {one_of(*range(24)):02}:15" if draw() > 0.05 else ""
        cost = round(size * (30 if plan == "basic" else 70) + 40 * draw(), 1)
        left = "yes" if size + 3 * (plan == "basic") + 4 * draw() > 9 else "no"
        written_size = 9000 if number in (17, 101) else size if draw() > 0.08 else ""
        lines.append(f"c{number},{written_size},{plan},{city},{joined},{cost},{left}")
    return "\n".join(lines).encode()


def numbers_of(api, recipe):
    """By name: the curves, the last scores and, for a table, the answers for new rows."""
    recipe = json.loads(json.dumps(recipe))
    data = recipe["experiment"].get("data", {})
    if "table" in data:
        upload = api.post("/api/tables", files={"file": ("customers.csv", customers())})
        data["table"] = ok(upload)["id"]
    run = f"/api/runs/{ok(api.post('/api/runs/replay', json=recipe))['id']}"
    frame = ended(api, run)["frame"]
    curves = history(api, run)
    numbers = {name: curves[name][::-4][::-1] for name in ("step", "train_loss", "val_loss")}
    numbers |= {name: [value] for name, value in frame["metrics"].items()}
    if "table" in data:
        rows = [row | {"left": "no"} for row in NEW_ROWS]
        answer = ok(api.post(f"{run}/predict", json={"rows": rows}))
        numbers["predictions"] = answer["predictions"]
        for label in answer["probabilities"][0] if answer["probabilities"] else ():
            numbers[f"probability of {label}"] = [row[label] for row in answer["probabilities"]]
    return numbers


def freeze_new_cases(url):
    frozen = json.loads(FROZEN.read_bytes())
    with httpx.Client(base_url=url, timeout=600) as api:
        new = {name: numbers_of(api, RECIPES[name]) for name in RECIPES if name not in frozen}
    lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in (frozen | new).items()]
    FROZEN.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    freeze_new_cases(sys.argv[1])
