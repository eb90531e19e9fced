"""Looks inside a single run's network. Of an ensemble, it sees the first member."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import torch

from gradarium.engine.inits import initial_weights
from gradarium.engine.parameters import Parameters
from gradarium.measure.histograms import magnitude_histogram
from gradarium.measure.layers import UnitStates, hidden_health, layer_details
from gradarium.measure.neurons import Diagram
from gradarium.measure.scores import to_numpy
from gradarium.measure.symptoms import Insides
from gradarium.measure.variance import variance_of
from gradarium.spec.frame import EarlyStopping, FramePart, Layer, Measurements
from gradarium.spec.pictures import Neuron
from gradarium.spec.run import Divergence
from gradarium.training.inspector import Inspector
from gradarium.training.trainer import Trainer

_ROWS_FOR_HEALTH = 1000


class NetworkInspector(Inspector):
    def __init__(self, trainer: Trainer) -> None:
        super().__init__(trainer)
        self._trainer, self._stack = trainer, trainer.stack
        self._first_member = trainer.stack.parameters.of_members(0, 1)
        self._health_rows = trainer.train.x[:, :_ROWS_FOR_HEALTH]

    @np.errstate(all="ignore")
    def frame(
        self, parts: Collection[FramePart] = (), divergence: Divergence | None = None
    ) -> Measurements:
        """`divergence` is given when this is the last finite frame of a run that blew up."""
        trainer, stack, dataset = self._trainer, self._stack, self._dataset
        frame, health = self._scores(parts), self._health()
        stack.find_gradients()
        gradients = [magnitude_histogram(to_numpy(each[0])) for each in stack.gradients.weights]
        frame.layers = [Layer(gradients=histogram) for histogram in gradients]
        frame.epoch = trainer.epoch
        if stopper := trainer.stopper:
            frame.early_stopping = EarlyStopping(
                best_step=int(stopper.best_step[0]),
                best_loss=float(stopper.best_loss[0]),
                restored=trainer.has_best_weights,
            )
        insides = Insides(
            gradient_rms=[histogram.rms or 0.0 for histogram in gradients],
            health=health,
            first_health=lambda: self._first_health,
            divergence=divergence,
        )
        self._add_diagnosis(frame, insides)
        if "network" in parts:
            frame.network = Diagram(stack, self._canvas, dataset, health).overview()
        if "details" in parts:
            frame.details = layer_details(stack, health)
        if "variance" in parts:
            fresh = trainer.has_initial_weights
            frame.variance = variance_of(self._experiment, stack.parameters, dataset.train.x, fresh)
        return frame

    @np.errstate(all="ignore")
    def neuron(self, layer: int, unit: int) -> Neuron:
        diagram = Diagram(self._stack, self._canvas, self._dataset, self._health())
        return diagram.close_up(layer, unit)

    def _health(self) -> list[UnitStates]:
        return hidden_health(self._first_member, self._stack.activation, self._health_rows)

    @cached_property
    def _first_health(self) -> list[UnitStates]:
        first = Parameters(1, self._experiment.widths, self._health_rows.device)
        for view, drawn in zip(first.weights, initial_weights(self._experiment), strict=True):
            view[0] = torch.from_numpy(drawn)
        return hidden_health(first, self._stack.activation, self._health_rows)
