"""A stack of networks that train together. A single run is a stack of one."""

from collections.abc import Sequence

import torch
from torch import Tensor

from gradarium.engine.activations import ACTIVATIONS
from gradarium.engine.augment import Augmentation
from gradarium.engine.batches import Batches, TrainingRows
from gradarium.engine.draws import Members
from gradarium.engine.dropout import Dropout
from gradarium.engine.inits import initial_weights
from gradarium.engine.layers import Network
from gradarium.engine.losses import loss_for
from gradarium.engine.optimizers import OPTIMIZERS
from gradarium.engine.parameters import Parameters
from gradarium.engine.update import UpdateRule
from gradarium.spec.experiment import Experiment


class Stack:
    """Members share a shape, activation, loss, optimiser, batch size and schedule. Each has its
    own rows, seed, first weights and live settings, and can be stopped on its own."""

    def __init__(
        self, experiments: Sequence[Experiment], rows: Sequence[TrainingRows], device: torch.device
    ) -> None:
        shared = experiments[0]
        self.step = 0
        self.activation = ACTIVATIONS[shared.model.activation]
        self.loss = loss_for(shared)
        self.parameters = Parameters(len(experiments), shared.widths, device)
        for member, experiment in enumerate(experiments):
            for view, drawn in zip(
                self.parameters.weights, initial_weights(experiment), strict=True
            ):
                view[member] = torch.from_numpy(drawn)
        self.gradients = self.parameters.like()
        self.optimizer = OPTIMIZERS[shared.training.optimizer](self.parameters.flat)
        seeds = [experiment.seed for experiment in experiments]
        self.batch_rows = [min(len(each.x), shared.training.batch_size) for each in rows]
        self._members = Members(seeds, self.batch_rows, device)
        self.batches = Batches(rows, seeds, shared.training.batch_size, device)
        self._pixel_scales = [each.pixel_scale for each in rows]
        self.configure(experiments, stopped=[False] * len(experiments))

    def train(self, steps: int) -> None:
        for _ in range(steps):
            self.find_gradients()
            self.update_rule.apply(self.step)
            self.step += 1

    def find_gradients(self) -> None:
        """Fill `gradients` for the next step. It moves no weight, so it also serves to look."""
        if self._gradients_step == self.step:
            return
        batches, network = self.batches, self.network
        batches.load(self.step)
        for randomness in self._randomness:
            randomness.draw(self.step)
        network.forward()
        self.loss.gradient(network.output, batches.targets, network.output_gradient)
        network.output_gradient.mul_(batches.shares)
        network.backward()
        self._gradients_step: int | None = self.step

    def configure(self, experiments: Sequence[Experiment], stopped: Sequence[bool]) -> None:
        """Take on new live settings."""
        settings = [experiment.training for experiment in experiments]
        rates = [experiment.model.dropout_by_layer for experiment in experiments]
        hidden = experiments[0].model.hidden
        self._randomness: list[Augmentation | Dropout] = []
        x = self.batches.x
        if any(each.jitter or each.image_shift for each in settings):
            augmentation = Augmentation(x, settings, self._members, self._pixel_scales)
            self._randomness.append(augmentation)
            x = augmentation.x
        masks: list[Tensor | None] = [None] * len(hidden)
        if any(map(any, rates)):
            self._randomness.append(dropout := Dropout(rates, hidden, self._members))
            masks = dropout.masks
        parameters, gradients = self.parameters, self.gradients
        self.network = Network(x, parameters, gradients, self.activation, masks)
        self.update_rule = UpdateRule(settings, stopped, parameters, gradients, self.optimizer)
        self._gradients_step = None

    def state(self) -> list[Tensor]:
        """A copy of all that training has changed. The random streams need no saving, because
        the step number alone says where they stand."""
        return [tensor.clone() for tensor in [self.parameters.flat, *self.optimizer.memory]]

    def restore(self, state: Sequence[Tensor], step: int) -> None:
        for tensor, saved in zip(
            [self.parameters.flat, *self.optimizer.memory], state, strict=True
        ):
            tensor.copy_(saved)
        self.step, self._gradients_step = step, None
