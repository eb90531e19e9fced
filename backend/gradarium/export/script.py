"""Writes a run as a script in plain PyTorch, with only the lines that its recipe needs."""

import textwrap
from itertools import pairwise
from pprint import pformat
from typing import Any

import numpy as np

from gradarium.data.rows import Dataset
from gradarium.engine.activations import ACTIVATIONS
from gradarium.engine.inits import initial_weights
from gradarium.export.classical_script import classical_script_of
from gradarium.export.script_arrays import arrays_text
from gradarium.export.script_loop import loop_lines
from gradarium.spec.experiment import Experiment, OptimizerName
from gradarium.spec.recipe import LiveTraining, Recipe
from gradarium.training.learner import gives_probabilities
from gradarium.training.stopping import holdout_weights
from gradarium.training.trainer import member_of

_SCALED_SIGMOID = """
class ScaledSigmoid(nn.Module):
    def forward(self, z):
        return 2 * torch.tanh(z / 2)  # The same as 4 * sigmoid(z) - 2, and exact near 0.

"""
_OPTIMIZERS: dict[OptimizerName, str] = {
    "sgd": "SGD(groups)",
    "momentum": "SGD(groups, momentum=0.9)",
    "adam": "Adam(groups)",
}
_TWO_CLASS_LOSSES = {
    "cross_entropy": 'F.binary_cross_entropy_with_logits(outputs[:, 0], y, reduction="none")',
    "mse": "(outputs[:, 0].sigmoid() - y) ** 2",
    "hinge": "F.relu(1 - (2 * y - 1) * outputs[:, 0])",
}
_MANY_CLASS_LOSSES = {
    "cross_entropy": 'F.cross_entropy(outputs, y.long(), reduction="none")',
    "mse": "((outputs.softmax(1) - F.one_hot(y.long(), outputs.shape[1])) ** 2).mean(1)",
    "hinge": 'F.multi_margin_loss(outputs, y.long(), reduction="none")',
}
_TRAINING_ROWS = 'x, y = arrays["train_x"], arrays["train_y"]'
_MEMBER_ROWS = (
    'x, y, row_weights = (arrays[f"{name}_{member}"] for name in ("x", "y", "row_weights"))'
)
_ENSEMBLE = """members = [train(arrays, member) for member in range({count})]

    def model(x):
        return torch.stack([member(x).double(){to} for member in members]).mean(0){back}
"""

_SCRIPT = """\
\"""Trains a Gradarium experiment in plain PyTorch, from the same rows and first weights.

It needs torch and numpy. Dropout masks, mini-batches and augmentation come from torch's own
generator, so where any is used the losses are close to the run's rather than equal.
\"""

import base64
{copy}import io
import json

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

STEPS = {steps}
SETTINGS = {settings}
{edits}
{classes}
def row_losses(outputs, y):
    return {loss}


def train(arrays, member=0):
    {rows}
    model = nn.Sequential(
{layers}
    )
    linears = [module for module in model if isinstance(module, nn.Linear)]
    weights, biases = [layer.weight for layer in linears], [layer.bias for layer in linears]
    for index, layer in enumerate(linears):
        layer.weight.data.copy_(arrays[f"weight_{{member}}_{{index}}"])
        layer.bias.data.zero_()

    groups = [{{"params": weights}}, {{"params": biases}}]  # Only the weights are penalised.
    optimizer = torch.optim.{optimizer}
    settings = dict(SETTINGS){best}
    for step in range(STEPS + 1):
{loop}
    return model.eval()


def main():
    torch.manual_seed({seed})
    file = np.load(io.BytesIO(base64.b64decode(ARRAYS)))
    arrays = {{name: torch.tensor(array) for name, array in file.items()}}
    {model}
    train_loss = row_losses(model(arrays["train_x"]), arrays["train_y"]).mean().item()
    val_loss = row_losses(model(arrays["val_x"]), arrays["val_y"]).mean().item()
    print(json.dumps({{"train_loss": train_loss, "val_loss": val_loss}}))


# The rows as the network sees them, and its first weights: a NumPy .npz file, in base64.
ARRAYS = \"""
{arrays}
\"""

if __name__ == "__main__":
    main()
"""


def script_of(recipe: Recipe, dataset: Dataset) -> str:
    experiment, training = recipe.experiment, recipe.experiment.training
    if not experiment.is_network:
        return classical_script_of(experiment, dataset)
    settings, edits = _live_settings(recipe)
    is_weighted = dataset.data.balance == "class_weight"
    has_own_rows = is_weighted or dataset.members[0] is not dataset.train
    is_full_batch = training.batch_size >= max(map(len, dataset.members))
    loop = loop_lines(
        training, settings, edits, is_full_batch=is_full_batch, is_weighted=is_weighted
    )
    return _SCRIPT.format(
        copy="import copy\n" * bool(training.patience),
        steps=recipe.last_step,
        settings=pformat(settings, sort_dicts=False),
        edits=f"EDITS = {pformat(edits, sort_dicts=False)}  # By step.\n" if edits else "",
        classes=_SCALED_SIGMOID * (experiment.model.activation == "scaled_sigmoid"),
        loss=_loss(experiment),
        rows=_MEMBER_ROWS if has_own_rows else _TRAINING_ROWS,
        layers=textwrap.indent("\n".join(_layers(experiment, "dropout" in settings)), " " * 8),
        optimizer=_OPTIMIZERS[training.optimizer],
        best='\n    best_loss, best_step, best = float("inf"), 0, None' * bool(training.patience),
        loop=textwrap.indent(loop, " " * 8),
        seed=experiment.seed,
        model=_model(experiment, len(dataset.members)),
        arrays=arrays_text(dataset, _network_arrays(experiment, dataset), has_own_rows),
    )


def _model(experiment: Experiment, members: int) -> str:
    if members == 1:
        return "model = train(arrays)"
    to, back = "", ""
    if gives_probabilities(experiment):
        two_classes = experiment.data.class_count == 2
        to, back = (".sigmoid()", ".logit(1e-15)") if two_classes else (".softmax(1)", ".log()")
    return _ENSEMBLE.format(count=members, to=to, back=f"{back}.float()")


def _live_settings(recipe: Recipe) -> tuple[dict[str, Any], dict[int, dict[str, Any]]]:
    """The first value of each live setting that is ever used, and what changes at each step."""

    def live(experiment: Experiment) -> dict[str, Any]:
        names = LiveTraining.model_fields.keys() - {"steps"}
        rates = experiment.model.dropout_by_layer
        return experiment.training.model_dump(include=names) | {"dropout": any(rates) and rates}

    current, edits = recipe.experiment, dict[int, dict[str, Any]]()
    for edit in recipe.edits:
        before, current = live(current), edit.changes.applied_to(current)
        changes = {name: value for name, value in live(current).items() if value != before[name]}
        if edit.changes.weights:
            by_hand = [(w.layer, w.unit, w.source, w.value) for w in edit.changes.weights]
            changes["by_hand"] = edits.get(edit.step, {}).get("by_hand", []) + by_hand
        if changes:
            edits.setdefault(edit.step, {}).update(changes)
    used = {"learning_rate"}.union(*edits.values())
    first = live(recipe.experiment)
    return {name: value for name, value in first.items() if value or name in used}, edits


def _loss(experiment: Experiment) -> str:
    if experiment.data.task == "regression":
        return "(outputs[:, 0] - y) ** 2"
    two_classes = experiment.data.class_count == 2
    return (_TWO_CLASS_LOSSES if two_classes else _MANY_CLASS_LOSSES)[experiment.loss]


def _layers(experiment: Experiment, with_dropout: bool) -> list[str]:
    widths = experiment.widths
    after = ACTIVATIONS[experiment.model.activation].module + ", nn.Dropout()" * with_dropout
    hidden = pairwise(widths[:-1])
    lines = [f"nn.Linear({n_in}, {n_out}), {after}," for n_in, n_out in hidden]
    return [*lines, f"nn.Linear({widths[-2]}, {widths[-1]}),"]


def _network_arrays(experiment: Experiment, dataset: Dataset) -> dict[str, Any]:
    arrays = {
        f"weight_{member}_{layer}": weight.T
        for member in range(len(dataset.members))
        for layer, weight in enumerate(initial_weights(member_of(experiment, member)))
    }
    if holdout := dataset.holdout:
        weights = holdout_weights(dataset).astype(np.float32)
        arrays |= {"holdout_x": holdout.x, "holdout_y": holdout.y, "holdout_weights": weights}
    return arrays
