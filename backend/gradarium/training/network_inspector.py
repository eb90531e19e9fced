"""Looks inside a single run's network. Of an ensemble, it sees the first member."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from gradarium.engine.activations import ACTIVATIONS
from gradarium.engine.evaluator import Evaluator
from gradarium.engine.parameters import Parameters
from gradarium.measure.feature_maps import feature_maps_of
from gradarium.measure.gallery import batch_images
from gradarium.measure.layers import UnitStates, gradient_histograms, layer_details
from gradarium.measure.neurons import Diagram
from gradarium.measure.scores import to_numpy
from gradarium.measure.symptoms import Insides
from gradarium.measure.variance import PROBED_ROWS, variance_of
from gradarium.spec.cost import rows_inspected
from gradarium.spec.feature_maps import FeatureMapRequest, FeatureMaps
from gradarium.spec.frame import EarlyStopping, FramePart, Measurements
from gradarium.spec.gallery import Batch
from gradarium.spec.pictures import Neuron
from gradarium.spec.run import Divergence
from gradarium.training.first_member import (
    hidden_health,
    layer_tensors,
    next_update_ratios,
    norm_tensors,
)
from gradarium.training.inspector import Inspector
from gradarium.training.trainer import Trainer

_BATCH_IMAGES_SHOWN = 32


class NetworkInspector(Inspector):
    def __init__(self, trainer: Trainer) -> None:
        super().__init__(trainer)
        self._trainer, self._stack = trainer, trainer.stack
        first_member, model = trainer.stack.parameters.of_members(0, 1), self._experiment.model
        is_alone = trainer.stack.parameters.members == 1
        self._network = trainer.networks.evaluator if is_alone else Evaluator(first_member)
        # Units die or saturate as training sees them, and running statistics lag behind that.
        has_batch_norm = model.norm == "batch"
        self._as_trained = (
            Evaluator(first_member, as_a_batch=True) if has_batch_norm else self._network
        )
        self._activation = ACTIVATIONS[model.activation]
        self._health_rows = trainer.train.inputs(slice(rows_inspected(self._experiment)))

    @np.errstate(all="ignore")
    def frame(
        self,
        parts: Collection[FramePart] = (),
        divergence: Divergence | None = None,
        *,
        is_brief: bool = False,
    ) -> Measurements:
        """`divergence` is given when this is the last finite frame of a run that blew up.
        A brief frame has no metrics and no diagnosis."""
        trainer, stack, dataset = self._trainer, self._stack, self._dataset
        frame = self._scores(parts)
        needs_health = not is_brief or "network" in parts or "details" in parts
        health = self._health() if needs_health else []
        layers = layer_tensors(stack)
        frame.layers = gradient_histograms(layers)
        frame.epoch = trainer.epoch
        if stopper := trainer.stopper:
            frame.early_stopping = EarlyStopping(
                best_step=int(stopper.best_step[0]),
                best_loss=float(stopper.best_loss[0]),
                restored=trainer.has_best_weights,
            )
        if not is_brief:
            insides = Insides(
                gradient_rms=[layer.gradients.rms or 0.0 for layer in frame.layers],
                health=health,
                first_health=lambda: self._first_health,
                divergence=divergence,
            )
            self._assess(frame, insides)
        if "network" in parts:
            frame.network = self._diagram(health).overview()
        if "details" in parts:
            ratios = next_update_ratios(stack).tolist()
            norms = norm_tensors(stack)
            frame.details = list(map(layer_details, layers, [*health, None], ratios, norms))
        if "variance" in parts:
            fresh = trainer.has_initial_weights
            x = dataset.train[:PROBED_ROWS].x
            frame.variance = variance_of(self._experiment, stack.parameters, x, fresh)
        return frame

    @np.errstate(all="ignore")
    def neuron(self, layer: int, unit: int) -> Neuron:
        return self._diagram(self._health()).close_up(layer, unit)

    @np.errstate(all="ignore")
    def feature_maps(self, request: FeatureMapRequest) -> FeatureMaps:
        step, offsets = self._stack.step, self._logit_offsets
        return feature_maps_of(
            request, step, self._dataset, self._network, self._predictor, offsets
        )

    def batch(self) -> Batch:
        stack, training = self._stack, self._trainer.settings[0].training
        stack.find_gradients()  # Loads the next step's batch, and augments it.
        count = min(stack.batch_rows[0], _BATCH_IMAGES_SHOWN)
        tensors = stack.batches.x, stack.network.x.data, stack.batches.targets
        original, augmented, targets = (to_numpy(each[0, :count]) for each in tensors)
        return Batch(
            step=stack.step,
            rows=stack.batch_rows[0],
            is_augmented=bool(training.jitter or training.image_shift),
            images=batch_images(self._dataset, original, augmented, targets),
        )

    def _diagram(self, health: list[UnitStates]) -> Diagram:
        self._stack.find_gradients()  # Draws the next step's masks.
        return Diagram(self._network, self._stack.masks, self._canvas, self._dataset, health)

    def _health(self) -> list[UnitStates]:
        return hidden_health(self._as_trained, self._activation, self._health_rows)

    @cached_property
    def _first_health(self) -> list[UnitStates]:
        first = Parameters(1, self._experiment.architecture, self._health_rows.device)
        first.initialise([self._experiment])
        return hidden_health(Evaluator(first, as_a_batch=True), self._activation, self._health_rows)
