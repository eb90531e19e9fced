"""A stack of networks that train together. A single run is a stack of one."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from gradarium.engine.augment import Augmentation
from gradarium.engine.batches import Batches, TrainingRows
from gradarium.engine.buffer import Buffer
from gradarium.engine.draws import Members
from gradarium.engine.inits import INITS
from gradarium.engine.layers.base import Setup
from gradarium.engine.losses import loss_for
from gradarium.engine.masks import Masks
from gradarium.engine.network import Network
from gradarium.engine.optimizers import OPTIMIZERS, Adam, FusedAdam
from gradarium.engine.parameters import Parameters
from gradarium.engine.update import UpdateRule
from gradarium.spec.experiment import Experiment
from gradarium.spec.layers import Dropout


class Stack:
    """Members share their layers, loss, optimiser, batch size and schedule. Each has its
    own rows, seed, initial weights and live settings, and can be stopped on its own."""

    def __init__(
        self, experiments: Sequence[Experiment], rows: Sequence[TrainingRows], device: torch.device
    ) -> None:
        shared = experiments[0]
        self.step = 0
        self.loss = loss_for(shared)
        self.parameters = Parameters(len(experiments), shared.architecture, device)
        self.parameters.initialise(experiments)
        self.gradients = self.parameters.like()
        # The quickest kernels round their last few columns in another way than the rest, and
        # that would tell equal units apart.
        has_equal_units = any(INITS[each.model.init].shape == "constant" for each in experiments)
        self._fast_math = shared.training.fast_math and not has_equal_units
        optimizer = OPTIMIZERS[shared.training.optimizer]
        if optimizer is Adam and self._fast_math and len(experiments) == 1 and device.type == "cpu":
            optimizer = FusedAdam
        self.optimizer = optimizer(self.parameters.flat, shared.training)
        self._trained = [self.parameters.values, *self.optimizer.memory]
        seeds = [experiment.seed for experiment in experiments]
        self.batch_rows = [min(len(each.x), shared.training.batch_size) for each in rows]
        self._members = Members(seeds, self.batch_rows, device)
        self.batches = Batches(rows, seeds, shared.training.batch_size, device)
        self._pixel_scales = [each.pixel_scale for each in rows]
        self.configure(experiments, stopped=[False] * len(experiments))

    @np.errstate(all="ignore")  # A network may well overflow.
    def train(self, steps: int) -> None:
        for _ in range(steps):
            self._find_gradients()
            self.update_rule.apply(self.step)
            self.step += 1

    @np.errstate(all="ignore")
    def find_gradients(self) -> None:
        """Fill `gradients` for the next step. It moves no weight, so it also serves to look."""
        self._find_gradients()

    def _find_gradients(self) -> None:
        if self._gradients_step == self.step:
            return
        batches, network = self.batches, self.network
        batches.load(self.step)
        for randomness in self._randomness:
            randomness.draw(self.step)
        network.forward()
        output = network.output
        self.loss.gradient(output.data, batches.targets, output.grad.data)
        output.grad.data.mul_(batches.shares)
        network.backward()
        self._gradients_step: int | None = self.step

    def next_change(self) -> Parameters:
        """What the next step will add to the parameters. It takes that step and takes it back.
        The gradients are put back too, so that the real step need not find them again."""
        self.find_gradients()
        overwritten = [*self._trained, self.gradients.values]
        saved = [tensor.clone() for tensor in overwritten]
        self.update_rule.apply(self.step)
        torch.sub(self.parameters.values, saved[0], out=self._change.values)
        for tensor, values in zip(overwritten, saved, strict=True):
            tensor.copy_(values)
        return self._change

    @cached_property
    def _change(self) -> Parameters:
        return self.parameters.like()

    def configure(self, experiments: Sequence[Experiment], stopped: Sequence[bool]) -> None:
        """Take on new live settings."""
        settings = [experiment.training for experiment in experiments]
        self._randomness: list[Augmentation | Masks] = []
        x = self.batches.x
        if any(each.jitter or each.image_shift for each in settings):
            shape = experiments[0].data.input_image_shape
            augmentation = Augmentation(x, settings, self._members, self._pixel_scales, shape)
            self._randomness.append(augmentation)
            x = augmentation.x
        masks: dict[str, Tensor] = {}
        if any(any(each.model.dropout_by_layer) for each in experiments):
            dropouts = [[d for d in each.layers if isinstance(d, Dropout)] for each in experiments]
            self._randomness.append(drawn := Masks(dropouts, self._members))
            masks = drawn.named
        parameters, gradients = self.parameters, self.gradients
        setup = Setup(
            parameters.named,
            has_backward=True,
            gradients=gradients.named,
            masks=masks,
            real_rows=self.batch_rows,
        )
        self.masks = masks
        inputs = Buffer(x, requires_grad=False, by_numpy=self._fast_math)
        self.network = Network(parameters.architecture, inputs, setup)
        self.update_rule = UpdateRule(settings, stopped, parameters, gradients, self.optimizer)
        self._gradients_step = None

    def state(self) -> list[Tensor]:
        """A copy of all that training has changed. The random streams need no saving, because
        the step number alone says where they stand."""
        return [tensor.clone() for tensor in self._trained]

    def restore(self, state: Sequence[Tensor], step: int) -> None:
        for tensor, saved in zip(self._trained, state, strict=True):
            tensor.copy_(saved)
        self.step, self._gradients_step = step, None
