"""The likelihood as its definition has it: a product of one probability for each row."""

from typing import Any

import numpy as np
import torch
from scipy.special import expit

from gradarium.lessons.probes._training import trained
from gradarium.spec.experiment import Experiment


def measure(experiment: Experiment) -> dict[str, Any]:
    """For two classes. Each list has an item for each training row, and covers the rows so far."""
    trainer = trained(experiment)
    rows = trainer.datasets[0].train
    logits = trainer.networks.outputs(torch.tensor(rows.x)[None]).numpy().ravel()
    of_true_label = expit(np.where(rows.y == 1, logits, -logits))
    return {
        "rows": np.arange(1, len(rows) + 1),
        "product": np.cumprod(of_true_label, dtype=np.float32),
        "log_sum": np.cumsum(np.log(of_true_label), dtype=np.float32),
    }
