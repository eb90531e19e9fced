"""Writes a run as a script in plain PyTorch, with only the lines that its recipe needs."""

import io
import textwrap
from base64 import b64encode
from itertools import pairwise
from pprint import pformat
from typing import Any

import numpy as np

from gradarium.data.dataset import Dataset
from gradarium.engine.inits import first_weights
from gradarium.engine.schedules import FLOOR
from gradarium.spec.experiment import ActivationName, Experiment, OptimizerName, ScheduleName
from gradarium.spec.recipe import Recipe

ACTIVATION_MODULES: dict[ActivationName, str] = {
    "relu": "nn.ReLU()",
    "leaky_relu": "nn.LeakyReLU()",
    "tanh": "nn.Tanh()",
    "sigmoid": "nn.Sigmoid()",
    "scaled_sigmoid": "ScaledSigmoid()",
    "gelu": "nn.GELU()",
    "identity": "nn.Identity()",
}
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
_L1_THRESHOLDS: dict[OptimizerName, list[str]] = {
    "sgd": ['threshold = rate * settings["l1"]'],
    "momentum": ['threshold = rate * settings["l1"] / (1 - 0.9)'],
    "adam": [
        'mean_square = optimizer.state[weight]["exp_avg_sq"] / (1 - 0.999 ** (step + 1))',
        'threshold = rate * settings["l1"] / (mean_square.sqrt() + 1e-8)',
    ],
}
_SCHEDULES: dict[ScheduleName, str] = {
    "constant": "",
    "cosine": " * ({floor} + {rest} * (1 + np.cos(np.pi * min(1, step / {length})).item()) / 2)",
    "linear": " * (1 - {rest} * min(1, step / {length}))",
    "step": " * 0.5 ** (step // {length})",
    "warmup": " * ({floor} + {rest} * min(1, step / {length}))",
}
_TWO_CLASS_LOSSES = {
    "cross_entropy": "F.binary_cross_entropy_with_logits(outputs[:, 0], y)",
    "mse": "F.mse_loss(outputs[:, 0].sigmoid(), y)",
    "hinge": "F.relu(1 - (2 * y - 1) * outputs[:, 0]).mean()",
}
_MANY_CLASS_LOSSES = {
    "cross_entropy": "F.cross_entropy(outputs, y.long())",
    "mse": "F.mse_loss(outputs.softmax(1), F.one_hot(y.long(), outputs.shape[1]).float())",
    "hinge": "F.multi_margin_loss(outputs, y.long())",
}

_SCRIPT = '''\
"""Trains a Gradarium experiment in plain PyTorch, from the same rows and first weights.

It needs torch and numpy. Dropout masks and mini-batches come from torch's own generator,
so where either is used the losses are close to the run's rather than equal.
"""

import base64
import io
import json

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

STEPS = {steps}
SETTINGS = {settings}
{edits}
{classes}
def loss_of(outputs, y):
    return {loss}


def main():
    torch.manual_seed({seed})
    arrays = np.load(io.BytesIO(base64.b64decode(ARRAYS)))
    x, y, val_x, val_y = (torch.tensor(arrays[name]) for name in ("x", "y", "val_x", "val_y"))

    model = nn.Sequential(
{layers}
    )
    linears = [module for module in model if isinstance(module, nn.Linear)]
    weights, biases = [layer.weight for layer in linears], [layer.bias for layer in linears]
    for index, layer in enumerate(linears):
        layer.weight.data.copy_(torch.tensor(arrays[f"weight_{{index}}"]))
        layer.bias.data.zero_()

    groups = [{{"params": weights}}, {{"params": biases}}]  # Only the weights are penalised.
    optimizer = torch.optim.{optimizer}
    settings = dict(SETTINGS)
    for step in range(STEPS + 1):
{loop}

    model.eval()
    with torch.no_grad():
        train_loss, val_loss = loss_of(model(x), y), loss_of(model(val_x), val_y)
    print(json.dumps({{"train_loss": train_loss.item(), "val_loss": val_loss.item()}}))


# The rows as the network sees them, and its first weights: a NumPy .npz file, in base64.
ARRAYS = """
{arrays}
"""

if __name__ == "__main__":
    main()
'''


def script_of(recipe: Recipe, dataset: Dataset) -> str:
    experiment = recipe.experiment
    settings, edits = _live_settings(recipe)
    scaled_sigmoid = experiment.model.activation == "scaled_sigmoid" and experiment.model.hidden
    return _SCRIPT.format(
        steps=recipe.last_step,
        settings=pformat(settings, sort_dicts=False),
        edits=f"EDITS = {pformat(edits, sort_dicts=False)}  # By step.\n" if edits else "",
        classes=_SCALED_SIGMOID if scaled_sigmoid else "",
        loss=_loss(experiment),
        seed=experiment.seed,
        layers=_indented(_layers(experiment, "dropout" in settings)),
        optimizer=_OPTIMIZERS[experiment.training.optimizer],
        loop=_indented(_loop(experiment, settings, edits)),
        arrays=_arrays(experiment, dataset),
    )


def _indented(lines: list[str]) -> str:
    return textwrap.indent("\n".join(lines), " " * 8)


def _live_settings(recipe: Recipe) -> tuple[dict[str, Any], dict[int, dict[str, Any]]]:
    """The first value of each live setting that is ever used, and what changes at each step."""

    def live(experiment: Experiment) -> dict[str, Any]:
        names = {"learning_rate", "weight_decay", "decoupled_decay", "l1", "clip_norm"}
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
        return "F.mse_loss(outputs[:, 0], y)"
    two_classes = experiment.data.class_count == 2
    return (_TWO_CLASS_LOSSES if two_classes else _MANY_CLASS_LOSSES)[experiment.loss]


def _layers(experiment: Experiment, with_dropout: bool) -> list[str]:
    widths = experiment.widths
    after = ACTIVATION_MODULES[experiment.model.activation] + ", nn.Dropout()" * with_dropout
    hidden = pairwise(widths[:-1])
    lines = [f"nn.Linear({n_in}, {n_out}), {after}," for n_in, n_out in hidden]
    return [*lines, f"nn.Linear({widths[-2]}, {widths[-1]}),"]


def _loop(
    experiment: Experiment, settings: dict[str, Any], edits: dict[int, dict[str, Any]]
) -> list[str]:
    training, lines = experiment.training, []
    if edits:
        lines += ["settings.update(EDITS.get(step, {}))"]
    if any("by_hand" in changes for changes in edits.values()):
        lines += [
            'for layer, unit, source, value in settings.pop("by_hand", []):',
            "    if source is None:",
            "        biases[layer].data[unit] = value",
            "    else:",
            "        weights[layer].data[unit, source] = value",
        ]
    schedule = _SCHEDULES[training.schedule].format(
        floor=FLOOR, rest=1 - FLOOR, length=training.schedule_steps
    )
    lines += [
        "if step == STEPS:",
        "    break",
        f'rate = settings["learning_rate"]{schedule}',
        "for group in optimizer.param_groups:",
        '    group["lr"] = rate',
    ]
    if "dropout" in settings:
        lines += [
            "for index, module in enumerate(m for m in model if isinstance(m, nn.Dropout)):",
            '    module.p = settings["dropout"][index] if settings["dropout"] else 0',
        ]

    full_batch = training.batch_size >= experiment.data.split_sizes[0]
    if not full_batch:
        lines += [f"rows = torch.randperm(len(x))[:{training.batch_size}]"]
    lines += [
        "optimizer.zero_grad()",
        f"loss_of({'model(x), y' if full_batch else 'model(x[rows]), y[rows]'}).backward()",
    ]
    if "clip_norm" in settings:
        lines += [
            'if settings["clip_norm"]:',
            '    nn.utils.clip_grad_norm_(model.parameters(), settings["clip_norm"])',
        ]
    lines += [*_decay(settings), "optimizer.step()"]
    if "l1" in settings:
        lines += [
            "for weight in weights:  # L1, as a proximal step.",
            *(f"    {line}" for line in _L1_THRESHOLDS[training.optimizer]),
            "    weight.data -= weight.data.clamp(-threshold, threshold)",
        ]
    return lines


def _decay(settings: dict[str, Any]) -> list[str]:
    if "weight_decay" not in settings:
        return []
    if "decoupled_decay" not in settings:
        return ['optimizer.param_groups[0]["weight_decay"] = settings["weight_decay"]']
    return [
        "for weight in weights:",
        '    if settings["decoupled_decay"]:',
        '        weight.data *= 1 - rate * settings["weight_decay"]',
        "    else:",
        '        weight.grad += settings["weight_decay"] * weight.data',
    ]


def _arrays(experiment: Experiment, dataset: Dataset) -> str:
    train, validation = dataset.train, dataset.validation
    arrays: dict[str, Any] = {
        "x": train.x,
        "y": train.y,
        "val_x": validation.x,
        "val_y": validation.y,
    }
    arrays |= {f"weight_{n}": weight.T for n, weight in enumerate(first_weights(experiment))}
    file = io.BytesIO()
    np.savez(file, **arrays)
    text = b64encode(file.getvalue()).decode()
    return "\n".join(text[start : start + 4000] for start in range(0, len(text), 4000))
