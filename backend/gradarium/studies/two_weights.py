"""A linear model with two weights and no bias: the engine's loss anywhere, and its steps."""

from collections.abc import Sequence

import numpy as np
import torch

from gradarium.data.arrays import Floats
from gradarium.data.dataset import make_dataset
from gradarium.engine.batches import TrainingRows
from gradarium.engine.losses import as_targets
from gradarium.engine.stack import Stack
from gradarium.spec.experiment import Experiment
from gradarium.spec.training import Training

_WEIGHTS_AT_ONCE = 256


class TwoWeights:
    """Wherever it is an argument, `w` is [point, 2]."""

    def __init__(self, experiment: Experiment) -> None:
        dataset = make_dataset(experiment)
        (member,) = dataset.members
        rows = TrainingRows(member.x, as_targets(member.y, 1), dataset.weights_of(member))
        self._experiment, self._rows, self._inputs = experiment, rows, member.x
        self._loss = self._new_stack(experiment.training).loss
        self._x, self._y, self._row_weights = (
            torch.tensor(each, dtype=torch.float64)
            for each in (member.x, rows.targets, rows.weights)
        )

    def _new_stack(self, training: Training) -> Stack:
        experiment = self._experiment.model_copy(update={"training": training})
        return Stack([experiment], [self._rows], torch.device("cpu"))

    def loss(self, w: Floats) -> Floats:
        means = [
            (self._loss.value((part @ self._x.T)[..., None], self._y) * self._row_weights).mean(1)
            for part in torch.split(torch.tensor(w, dtype=torch.float64), _WEIGHTS_AT_ONCE)
        ]
        return torch.cat(means).numpy()

    def accuracy(self, w: Floats) -> Floats:
        return np.asarray(((self._inputs @ w.T > 0) == self._rows.targets).mean(axis=0))

    @torch.inference_mode()
    def descend(self, start: Sequence[float], training: Training) -> Floats:
        """[step, 2], for as long as the weights stay finite."""
        stack = self._new_stack(training)
        w = stack.parameters.all_weights
        w.copy_(torch.tensor(start))
        path = [w.clone()]
        for _ in range(training.steps):
            stack.find_gradients()
            stack.gradients.biases[0].zero_()  # The bias stays 0, so the path lies on the surface.
            stack.train(1)
            if not w.isfinite().all():
                break
            path.append(w.clone())
        return torch.stack(path).double().numpy()
