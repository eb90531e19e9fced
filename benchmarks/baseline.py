"""The loop that a user would write: nn.Sequential, torch.optim, one thread, no measuring."""

import time

import torch
from torch import nn

from gradarium.data.dataset import make_dataset
from gradarium.spec.experiment import Experiment

_ACTIVATIONS = {"tanh": nn.Tanh, "relu": nn.ReLU}


def baseline_seconds(experiment: Experiment, steps: int, device: str = "cpu") -> float:
    """For `steps` steps of a two-class network or a regression, not counting the set-up."""
    torch.set_num_threads(1)
    rows = make_dataset(experiment).train
    x, y = torch.tensor(rows.x, device=device), torch.tensor(rows.y, device=device)[:, None]
    widths, training = experiment.widths, experiment.training
    model = nn.Sequential()
    for layer, rate in enumerate(experiment.model.dropout_by_layer):
        model.append(nn.Linear(widths[layer], widths[layer + 1]))
        model.append(_ACTIVATIONS[experiment.model.activation]())
        if rate:
            model.append(nn.Dropout(rate))
    model.append(nn.Linear(widths[-2], 1)).to(device)
    kind = torch.optim.Adam if training.optimizer == "adam" else torch.optim.SGD
    optimizer = kind(
        model.parameters(), lr=training.learning_rate, weight_decay=training.weight_decay
    )
    loss = nn.MSELoss() if experiment.loss == "mse" else nn.BCEWithLogitsLoss()
    is_full_batch = training.batch_size >= len(x)

    started = time.perf_counter()
    for _ in range(steps):
        optimizer.zero_grad()
        if is_full_batch:
            loss(model(x), y).backward()
        else:
            batch = torch.randint(len(x), (training.batch_size,), device=device)
            loss(model(x[batch]), y[batch]).backward()
        optimizer.step()
    next(model.parameters()).sum().item()  # Waits for a GPU to finish.
    return time.perf_counter() - started
