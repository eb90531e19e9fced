"""Writes a classical model's run as a script in plain scikit-learn."""

from gradarium.data.rows import Dataset
from gradarium.export.script_arrays import member_rows, scored_slice, script_rows
from gradarium.export.script_draws import streams_for
from gradarium.spec.experiment import Experiment

_SCRIPT = '''\
"""Fits a Gradarium experiment in plain scikit-learn, on the same rows."""

import base64
import io
import json

import numpy as np
{imports}


def fit(x, y, weights):
    """Gives a function from rows to {answers}."""
{fit}


def loss_of(answers, y):
{loss}


def main():
    arrays = load_arrays()
    models = [
        fit(*(arrays[f"member_{{n}}_{{part}}"].astype(float) for part in ("x", "y", "weights")))
        for n in range({members})
    ]
    losses = {{}}
    for split in ("train", "val"):
        x, y = arrays[f"{{split}}_x"]{scored}, arrays[f"{{split}}_y"]{scored}
        answers = np.mean([model(x) for model in models], axis=0)
        losses[f"{{split}}_loss"] = float(loss_of(answers, y))
    print(json.dumps(losses))


{rows}

if __name__ == "__main__":
    main()
'''
_L1_VERSION_CHECK = """\
    if tuple(map(int, sklearn.__version__.split(".")[:2])) < (1, 8):
        raise SystemExit("This needs scikit-learn 1.8 or newer. Older ones would fit L2, not L1.")
"""
_PROBABILITIES = """\
    model = {call}.fit(x, y, sample_weight=weights)
    return lambda rows: model.predict_proba(rows) @ np.eye({classes})[model.classes_.astype(int)]"""
_ONE_MODEL = "    return {call}.fit(x, y, sample_weight=weights).{method}"
_ONE_AGAINST_REST = """\
    machines = [{call}.fit(x, y == label, sample_weight=weights) for label in range({classes})]
    return lambda rows: np.column_stack([each.decision_function(rows) for each in machines])"""
_CROSS_ENTROPY = (
    "    return -np.log(answers[np.arange(len(y)), y.astype(int)].clip({floor})).mean()"
)
_SQUARED_ERROR = "    return np.mean((answers - y) ** 2)"
_HINGE = "    return np.maximum(0, 1 - (2 * y - 1) * answers).mean()"
_MULTI_HINGE = """\
    right = answers[np.arange(len(y)), y.astype(int), None]
    return np.maximum(0, 1 - right + answers).mean() - 1 / answers.shape[1]"""


def classical_script_of(experiment: Experiment, dataset: Dataset) -> str:
    model, classes = experiment.model, len(dataset.class_names)
    module, estimator, options = _estimator(experiment, classes)
    call = f"{estimator}({options})"
    if not classes:
        answers, fit, loss = "predictions", _ONE_MODEL, _SQUARED_ERROR
    elif model.kind != "svm":
        answers, fit, loss = "probabilities", _PROBABILITIES, _CROSS_ENTROPY
    else:
        fit, loss = (_ONE_MODEL, _HINGE) if classes == 2 else (_ONE_AGAINST_REST, _MULTI_HINGE)
        answers = "scores"
    method = "decision_function" if classes else "predict"
    rows = script_rows(experiment, dataset, *member_rows(dataset))
    imports = [*rows.imports, f"from {module} import {estimator}"]
    if model.kind == "logistic" and model.penalty == "l1":
        imports, fit = ["import sklearn", *imports], _L1_VERSION_CHECK + fit
    return _SCRIPT.format(
        imports="\n".join(imports),
        answers=answers,
        fit=fit.format(call=call, classes=classes, method=method),
        loss=loss.format(floor=1e-6 if model.kind == "tree" else 1e-300),
        members=len(dataset.members),
        scored=scored_slice(experiment, dataset),
        rows="\n\n\n".join([*streams_for(rows.function), rows.function, rows.constant]),
    )


def _estimator(experiment: Experiment, classes: int) -> tuple[str, str, str]:
    from gradarium.classical.fitting import estimator_for

    estimator = estimator_for(experiment, classes)
    module = ".".join(type(estimator).__module__.split(".")[:2])
    defaults = type(estimator)().get_params()
    changed = {name: v for name, v in estimator.get_params().items() if v != defaults[name]}
    options = ", ".join(
        f"{name}={value!r}".replace("=inf", "=np.inf") for name, value in changed.items()
    )
    return module, type(estimator).__name__, options
