"""Whether the penalised loss curves upwards in every direction, as a convex function must."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from gradarium.lessons.probes._training import trained
from gradarium.spec.experiment import Experiment


@torch.inference_mode(False)
def measure(experiment: Experiment) -> dict[str, Any]:
    """The lowest eigenvalue of the Hessian, for two classes and one small tanh layer."""
    trainer = trained(experiment)
    parameters, rows = trainer.stack.parameters, trainer.datasets[0].train
    shapes = [each[0].shape for each in parameters.weights + parameters.biases]
    x, y = torch.tensor(rows.x).double(), torch.tensor(rows.y).double()

    def objective(flat: Tensor) -> Tensor:
        parts = torch.split(flat, [shape.numel() for shape in shapes])
        w1, w2, b1, b2 = (part.view(shape) for part, shape in zip(parts, shapes, strict=True))
        logits = (torch.tanh(x @ w1 + b1) @ w2 + b2).flatten()
        penalty = experiment.training.weight_decay / 2 * (w1.square().sum() + w2.square().sum())
        return binary_cross_entropy_with_logits(logits, y) + penalty

    at = parameters.flat.double()
    hessian = torch.autograd.functional.hessian(objective, at)  # type: ignore[no-untyped-call]
    return {"lowest_eigenvalue": torch.linalg.eigvalsh(hessian)[0]}
