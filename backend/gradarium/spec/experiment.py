"""An experiment: the data, the network and how it is trained."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field, model_validator

from gradarium.spec.architecture import architecture_of
from gradarium.spec.base import Input, conflict
from gradarium.spec.cost import check_cost, held_out_limit
from gradarium.spec.data import Data
from gradarium.spec.layers import LayerSpec, Linear, Weighted, every_layer
from gradarium.spec.limits import LIMITS
from gradarium.spec.model import Model, Seed
from gradarium.spec.setting import (
    setting,
)
from gradarium.spec.training import LossName, Training


class Experiment(Input):
    """Everything that decides a run's numbers, until someone edits it."""

    seed: Seed = setting(0, order=1, lesson="splits")
    """One number that decides everything random: the data, the initial weights, the batches and the
    dropout. The same number always gives the same run."""
    data: Data = Field(default_factory=Data)
    model: Model = Field(default_factory=Model)
    training: Training = Field(default_factory=Training)

    @model_validator(mode="after")
    def _check_fit_with_data(self) -> Self:
        data, model = self.data, self.model
        if data.task == "regression" and self.loss != "mse":
            raise conflict("training.loss", "loss_needs_classes")
        if data.task == "regression" and model.kind == "logistic":
            raise conflict("model.kind", "needs_classes")
        self.check_live_settings()
        if model.ensemble > 1 and data.balance == "easy_ensemble":
            raise conflict("model.ensemble", "two_ensembles")
        if self.is_network:
            self._check_layers()
        return self

    def _check_layers(self) -> None:
        model = self.model
        if model.conv and not self.data.input_image_shape:
            raise conflict("model.conv", "needs_images")
        if model.conv:
            self._check_image_lasts()
        # One row has no variance: each of its values would become 0.
        if model.norm == "batch" and (model.hidden or model.conv) and self.training.batch_size < 2:
            raise conflict("training.batch_size", "batch_of_one")

    def _check_image_lasts(self) -> None:
        """Each valid convolution and each pooling shrinks it."""
        for layer in self.layers:
            if min(layer.output_shape) < 1:
                _, height, width = layer.input_shape
                number = int(layer.name.rpartition(".")[2]) + 1
                raise conflict(
                    "model.conv", "image_used_up", number=number, height=height, width=width
                )

    def check_live_settings(self) -> None:
        """The rules that an edit can break."""
        data, model = self.data, self.model
        if len(model.dropout_by_layer) != len(model.hidden):
            raise conflict("model.dropout", "dropout_length", limit=len(model.hidden))
        if model.threshold is not None and (data.task == "regression" or data.class_count > 2):
            raise conflict("model.threshold", "needs_two_classes")
        if self.training.image_shift and data.input_image_shape is None:
            raise conflict("training.image_shift", "needs_images")

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        check_cost(self)
        return self

    @property
    def is_network(self) -> bool:
        return self.model.kind == "network"

    @property
    def most_members(self) -> int:
        """How many members of a stack it can take. The rows decide the exact number."""
        return LIMITS.ensemble if self.data.balance == "easy_ensemble" else self.model.ensemble

    @property
    def loss(self) -> LossName:
        if self.is_network and self.training.loss != "auto":
            return self.training.loss
        if self.data.task == "regression":
            return "mse"
        return "hinge" if self.model.kind == "svm" else "cross_entropy"

    @property
    def architecture(self) -> list[LayerSpec]:
        """From the inputs to the outputs. A classical model is sized as one linear layer."""
        if self.is_network:
            return architecture_of(self.model, self.data)
        inputs, outputs = (self.data.input_width,), self.data.output_width
        return [Linear("layers.0", inputs, outputs, learns_bias=True)]

    @property
    def layers(self) -> list[LayerSpec]:
        """The same, with the layers inside each residual branch listed too."""
        return list(every_layer(self.architecture))

    @property
    def weighted_layers(self) -> list[Weighted]:
        """The convolutions and then the linear layers: `layers.0`, `layers.1` and so on."""
        return [layer for layer in self.layers if isinstance(layer, Weighted)]

    @property
    def widths(self) -> list[int]:
        """The inputs, and then each layer's units. A convolution's are its channels."""
        model = self.model
        hidden = [*(each.channels for each in model.conv), *model.hidden] if self.is_network else []
        return [self.data.input_width, *hidden, self.data.output_width]

    @property
    def parameter_count(self) -> int:
        return sum(layer.parameter_count for layer in self.layers)

    @property
    def multiply_adds(self) -> int:
        """For one row's forward pass through one network."""
        return sum(layer.multiply_adds for layer in self.layers)

    @property
    def buffered_values(self) -> int:
        """That a training step holds for one row of one network, its inputs included."""
        return self.data.input_width + sum(layer.buffered_values for layer in self.layers)

    @property
    def batch_rows(self) -> int:
        return min(self.training.batch_size, self.data.most_training_rows)

    def member_rows(self, training_rows: int) -> list[int]:
        """How many of them each member of `model.ensemble` draws."""
        return self.model.member_rows(training_rows) if self.is_network else [training_rows]

    def held_out_count(self, training_rows: int) -> int:
        """How many of them early stopping takes."""
        wanted = self.training.held_out_count(training_rows) if self.is_network else 0
        return min(held_out_limit(self), wanted)

    def with_settings(self, settings: Mapping[str, Any]) -> "Experiment":
        """With other values for some dotted fields. Raises `ValidationError`."""
        fields = self.model_dump(exclude_unset=True)
        for name, value in settings.items():
            section, _, field = name.rpartition(".")
            (fields.setdefault(section, {}) if section else fields)[field] = value
        return Experiment.model_validate(fields)

    def reseeded(self, offset: int) -> "Experiment":
        model_seed = None if self.model.seed is None else self.model.seed + offset
        model = self.model.model_copy(update={"seed": model_seed})
        return self.model_copy(update={"seed": self.seed + offset, "model": model})
