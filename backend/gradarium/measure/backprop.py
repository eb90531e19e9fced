"""Backpropagation for one example, taken apart into single numbers.

The values and the local derivatives come from the engine's own layers. Everything is in float64,
so that the finite differences can agree with the gradients to many digits.
"""

import torch
from torch import Tensor

from gradarium.engine.buffer import Buffer
from gradarium.engine.layers.base import Layer, Setup
from gradarium.engine.layers.residual import Residual
from gradarium.engine.losses import Loss
from gradarium.engine.network import Network
from gradarium.engine.parameters import Parameters, ParameterViews
from gradarium.spec import layers as specs
from gradarium.spec.backprop import Node, NodeParameter, Source, Stage, StageKind

NUDGE = 1e-6
_CPU = torch.device("cpu")
_KINDS: dict[type[specs.LayerSpec], StageKind] = {
    specs.Linear: "linear",
    specs.BatchNorm: "batch_norm",
    specs.LayerNorm: "layer_norm",
    specs.Activation: "activation",
    specs.Residual: "skip",
}


class OneExample:
    """A copy of a stack's first member, with one row in it. `x` and `target` are flat."""

    def __init__(self, parameters: ParameterViews, loss: Loss, x: Tensor, target: Tensor) -> None:
        self._loss, self._architecture = loss, parameters.architecture
        self._x, self._target = x.double()[None, None], target.double()[None, None]
        self._parameters = self._copies(1, parameters.of_members(0, 1))
        self._scratch = self._parameters.like()  # Where a layer's backward pass writes.
        setup = Setup(self._parameters.named, has_backward=True, gradients=self._scratch.named)
        self._network = Network(self._architecture, Buffer(self._x.clone()), setup)
        self._network.forward()
        self.output = self._network.output.data[0, 0]

    def stepped(self, rate: float, nudge: float = NUDGE) -> tuple[list[Stage], float]:
        """The stages, and the loss after one step of SGD at this rate."""
        layers = [layer for layer in self._network.every_layer() if not layer.is_idle]
        buffers = [self._network.x, *(layer.output for layer in layers)]
        inputs = [Node(value=value) for value in self._x[0, 0].tolist()]
        stages = [Stage(kind="input", layer=0, nodes=inputs)]
        for layer in layers:
            nodes = [self._node_of(layer, unit, buffers) for unit in range(layer.output.columns)]
            number = int(layer.spec.name.rpartition(".")[2]) + 1
            stages.append(Stage(kind=_KINDS[type(layer.spec)], layer=number, nodes=nodes))
        stages.append(Stage(kind="loss", layer=stages[-1].layer, nodes=[self._loss_node(stages)]))
        backpropagate(stages)

        slopes, updated = self._finite_differences(nudge), self._copies(1, self._parameters)
        for layer, stage in zip(layers, stages[1:], strict=False):
            for unit, node in enumerate(stage.nodes):
                for each in node.parameters:
                    name, place = _place_of(layer, unit, each)
                    is_fixed = each.kind == "bias" and not getattr(layer.spec, "learns_bias", True)
                    updated.named[name][place] -= 0 if is_fixed else rate * each.gradient
                    each.updated = float(updated.named[name][place])
                    each.finite_difference = float(slopes.named[name][place])
        return stages, float(self._losses(updated)[0])

    def _node_of(self, layer: Layer, unit: int, buffers: list[Buffer]) -> Node:
        node = Node(value=float(layer.output.data[0, 0, unit]))
        if isinstance(layer, Residual):  # Both terms of a sum have the local derivative 1.
            terms = (layer.x, layer.branch.output)
            node.sources = [Source(stage=buffers.index(b), unit=unit, local=1) for b in terms]
            return node
        # A gradient of 1 at this unit alone makes the backward pass write its local derivatives.
        layer.output.grad.data.zero_()[0, 0, unit] = 1
        layer.backward()
        reads_all = isinstance(layer.spec, specs.Linear | specs.LayerNorm)
        node.sources = [
            Source(stage=buffers.index(layer.x), unit=source, local=local)
            for source, local in enumerate(layer.x.grad.data[0, 0].tolist())
            if reads_all or source == unit
        ]
        node.parameters = self._parameters_of(layer, unit)
        return node

    def _parameters_of(self, layer: Layer, unit: int) -> list[NodeParameter]:
        if isinstance(layer.spec, specs.Linear):
            weights = [NodeParameter(kind="weight", source=each) for each in range(layer.x.columns)]
            found = [*weights, NodeParameter(kind="bias")]
        elif isinstance(layer.spec, specs.Norm):
            found = [NodeParameter(kind="scale"), NodeParameter(kind="shift")]
        else:
            found = []
        for each in found:
            name, place = _place_of(layer, unit, each)
            each.value = float(self._parameters.named[name][place])
            is_added = each.kind in ("bias", "shift")
            each.local = 1.0 if is_added else float(self._scratch.named[name][place])
        return found

    def _loss_node(self, stages: list[Stage]) -> Node:
        output = self._network.output.data
        slopes = torch.zeros_like(output)
        self._loss.gradient(output, self._target, slopes)
        node = Node(value=float(self._loss.value(output, self._target)))
        node.sources = [
            Source(stage=len(stages) - 1, unit=unit, local=local)
            for unit, local in enumerate(slopes[0, 0].tolist())
        ]
        return node

    def _finite_differences(self, nudge: float) -> Parameters:
        """(loss(w + nudge) − loss(w − nudge)) / (2 × nudge). Each member of a stack moves one w."""
        slopes = self._parameters.like()
        count = len(slopes.flat)
        losses = []
        for signed in (nudge, -nudge):
            nudged = self._copies(count, self._parameters)
            moves = torch.split(torch.eye(count), [view.numel() for view in slopes.learned], dim=1)
            for view, move in zip(nudged.learned, moves, strict=True):
                view.add_(move.reshape(view.shape), alpha=signed)
            losses.append(self._losses(nudged))
        slopes.flat.copy_((losses[0] - losses[1]) / (2 * nudge))
        return slopes

    def _losses(self, parameters: Parameters) -> Tensor:
        """Of each member."""
        x = Buffer(self._x.repeat(parameters.members, 1, 1))
        network = Network(self._architecture, x, Setup(parameters.named))
        network.forward()
        return self._loss.value(network.output.data, self._target)[:, 0]

    def _copies(self, members: int, one: ParameterViews) -> Parameters:
        copies = Parameters(members, self._architecture, _CPU, torch.float64)
        for name, view in copies.named.items():
            view.copy_(one.named[name])
        return copies


def backpropagate(stages: list[Stage]) -> None:
    """Fills in every gradient from the local derivatives, by the chain rule."""
    nodes = [node for stage in stages for node in stage.nodes]
    for node in nodes:
        node.gradient = 0.0
    nodes[-1].gradient = 1.0  # ∂loss/∂loss
    for node in reversed(nodes):
        for source in node.sources:
            # A value that several nodes use gets a share from each, so gradients add.
            stages[source.stage].nodes[source.unit].gradient += node.gradient * source.local
        for parameter in node.parameters:
            parameter.gradient = node.gradient * parameter.local


def _place_of(layer: Layer, unit: int, each: NodeParameter) -> tuple[str, tuple[int, int, int]]:
    """Its tensor's name, and where it lies in that [member, in, out]."""
    ending = "weight" if each.kind in ("weight", "scale") else "bias"
    return f"{layer.spec.name}.{ending}", (0, each.source or 0, unit)
