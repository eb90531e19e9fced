"""Looks into a single run at its current step: frames, the scene and close-ups."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import torch

from gradarium.engine.inits import first_weights
from gradarium.measure.diagnosis import Symptoms, diagnose
from gradarium.measure.grids import Canvas
from gradarium.measure.histograms import magnitude_histogram
from gradarium.measure.layers import Health, hidden_health, layer_details
from gradarium.measure.metrics import metrics_of
from gradarium.measure.neurons import Diagram
from gradarium.measure.pictures import picture_of_rows, picture_on_canvas
from gradarium.measure.scene import scene_of
from gradarium.measure.scores import scored_row_limit, to_numpy
from gradarium.measure.variance import variance_of
from gradarium.spec.frame import FramePart, Layer, Measurements
from gradarium.spec.pictures import Neuron, Scene
from gradarium.spec.run import Divergence
from gradarium.training.trainer import Trainer

_ROWS_FOR_HEALTH = 1000


class Inspector:
    def __init__(self, trainer: Trainer) -> None:
        self._trainer, self._stack = trainer, trainer.stack
        self._experiment, self._dataset = trainer.recipes[0].experiment, trainer.datasets[0]
        self._health_rows = trainer.train.x[:, :_ROWS_FOR_HEALTH]

    @cached_property
    def scene(self) -> Scene:
        guess_loss = float(self._trainer.train.guess_loss())
        limit = scored_row_limit(self._experiment)
        return scene_of(self._experiment, self._dataset, limit, guess_loss)

    @np.errstate(all="ignore")
    def frame(
        self, parts: Collection[FramePart] = (), divergence: Divergence | None = None
    ) -> Measurements:
        """`divergence` is given when this is the last finite frame of a run that blew up."""
        trainer, stack, dataset = self._trainer, self._stack, self._dataset
        stack.find_gradients()
        gradients = [magnitude_histogram(to_numpy(each)) for each in stack.gradients.weights]
        train, validation = trainer.train.outputs(), trainer.validation.outputs()
        train_loss = float(trainer.train.loss(train))
        val_loss = float(trainer.validation.loss(validation))
        health = self._health()
        symptoms = Symptoms(
            settings=trainer.settings[0],
            step=stack.step,
            train_loss=train_loss,
            val_loss=val_loss,
            guess_loss=self.scene.guess_loss,
            gradient_rms=[histogram.rms or 0.0 for histogram in gradients],
            health=health,
            first_health=lambda: self._first_health,
            history=trainer.history.up_to(stack.step).first_member(),
            divergence=divergence,
        )
        frame = Measurements(
            step=stack.step,
            epoch=stack.step * stack.batch_rows[0] / len(dataset.train),
            learning_rate=float(trainer.rates()[0]),
            train_loss=train_loss,
            val_loss=val_loss,
            gap=val_loss - train_loss,
            metrics=dict(metrics_of(validation[0], trainer.validation.splits[0].y, dataset)),
            diagnosis=diagnose(symptoms),
            layers=[Layer(gradients=histogram) for histogram in gradients],
        )
        if "picture" in parts and self.scene.bounds:
            frame.picture = picture_on_canvas(stack, self._canvas, self.scene, dataset)
        elif "picture" in parts:
            frame.picture = picture_of_rows(train[0], validation[0], dataset)
        if "network" in parts:
            frame.network = Diagram(stack, self._canvas, dataset, health).overview()
        if "details" in parts:
            frame.details = layer_details(stack, health)
        if "variance" in parts:
            fresh = trainer.has_first_weights
            frame.variance = variance_of(self._experiment, stack.parameters, dataset.train.x, fresh)
        return frame

    @np.errstate(all="ignore")
    def neuron(self, layer: int, unit: int) -> Neuron:
        diagram = Diagram(self._stack, self._canvas, self._dataset, self._health())
        return diagram.close_up(layer, unit)

    @cached_property
    def _canvas(self) -> Canvas:
        return Canvas(self.scene.bounds, self._dataset, self._stack.parameters.flat.device)

    def _health(self) -> list[Health]:
        return hidden_health(self._stack.parameters, self._stack.activation, self._health_rows)

    @cached_property
    def _first_health(self) -> list[Health]:
        first = self._stack.parameters.like()
        for view, drawn in zip(first.weights, first_weights(self._experiment), strict=True):
            view[0] = torch.from_numpy(drawn)
        return hidden_health(first, self._stack.activation, self._health_rows)
