"""One example's way through a small network, forwards and backwards, number by number."""

from typing import Literal

from pydantic import Field

from gradarium.spec.base import Output
from gradarium.spec.experiment import Experiment
from gradarium.spec.model import ActivationName
from gradarium.spec.training import LossName

MOST_UNITS = 16
"""In any layer, the inputs and the outputs included."""
MOST_PARAMETERS = 500

StageKind = Literal["input", "linear", "batch_norm", "layer_norm", "activation", "skip", "loss"]
ParameterKind = Literal["weight", "bias", "scale", "shift"]


def setting_in_the_way(experiment: Experiment) -> str | None:
    """The one that makes the network too large to draw number by number, if any does."""
    inputs, *hidden, outputs = experiment.widths
    if max(inputs, outputs) > MOST_UNITS:
        return "data.source"
    if experiment.model.conv:
        return "model.conv"
    parameters = sum(layer.parameter_count for layer in experiment.layers)
    is_too_large = max(hidden, default=0) > MOST_UNITS or parameters > MOST_PARAMETERS
    return "model.hidden" if is_too_large else None


class Source(Output):
    """An earlier value that a node is computed from."""

    stage: int
    unit: int
    local: float
    """The local derivative, ∂node/∂source."""


class NodeParameter(Output):
    kind: ParameterKind
    source: int | None = None
    """Of a weight: the unit that it leads from."""
    value: float = 0.0
    local: float = 0.0
    """∂node/∂parameter."""
    gradient: float = 0.0
    """∂loss/∂parameter: the node's gradient × `local`."""
    finite_difference: float = 0.0
    """The same slope, measured by moving the parameter a little each way."""
    updated: float = 0.0
    """value − rate × gradient. A bias before a batch norm is not trained, and stays."""


class Node(Output):
    value: float
    gradient: float = 0.0
    """∂loss/∂value: over the nodes that use it, the sum of their gradient × `local`."""
    sources: list[Source] = Field(default=[])
    parameters: list[NodeParameter] = Field(default=[])


class Stage(Output):
    """One operation, with a node for each unit."""

    kind: StageKind
    layer: int
    """0 is the inputs, and 1 the first hidden layer. The loss has the output layer's number."""
    nodes: list[Node]


class Backprop(Output):
    """The example passes through as in scoring: with no dropout, and with a batch norm's running
    statistics. The update is plain SGD on this example alone, and the run is not changed."""

    step: int
    example: int
    examples: int
    """How many training examples there are to choose from."""
    target: float
    """The number of its class, or its target as the model sees it."""
    activation: ActivationName
    loss: LossName
    probabilities: list[float] | None
    """Of class 1 where there is one output, and otherwise of each class. Null for a regression."""
    stages: list[Stage]
    """From the inputs to the loss."""
    learning_rate: float
    loss_after: float
    """This example's loss with the updated parameters."""
