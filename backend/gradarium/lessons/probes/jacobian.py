"""A layer's Jacobian by automatic differentiation, against two formulas for it."""

from typing import Any

import torch
from torch import Tensor

from gradarium.lessons.probes._training import trained
from gradarium.spec.experiment import Experiment


@torch.inference_mode(False)
def measure(experiment: Experiment) -> dict[str, Any]:
    """Each formula's relative error, for h′ = σ(W h) with the second layer's square W."""
    trainer = trained(experiment)
    # The engine keeps a row for each input. The formulas have a row for each output.
    first, w = (each[0].T.double() for each in trainer.stack.parameters.weights[:2])
    h = torch.sigmoid(first @ torch.tensor(trainer.datasets[0].train.x[0]).double())

    def layer(inputs: Tensor) -> Tensor:
        return torch.sigmoid(w @ inputs)

    exact = torch.autograd.functional.jacobian(layer, h)  # type: ignore[no-untyped-call]
    slopes = torch.diag(layer(h) * (1 - layer(h)))
    return {
        "plain_error": (slopes @ w - exact).norm() / exact.norm(),
        "transposed_error": (slopes @ w.T - exact).norm() / exact.norm(),
    }
