"""All of a stack's weights and biases, or their gradients, in one flat tensor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor

from gradarium.engine.activations import Activation
from gradarium.engine.products import product


@dataclass
class Matrices:
    weights: list[Tensor]  # Each [member, in, out]
    biases: list[Tensor]  # Each [member, 1, out]

    def of_members(self, start: int, end: int) -> "Matrices":
        """Views, which follow as training goes on."""
        return Matrices(
            *([each[start:end] for each in part] for part in (self.weights, self.biases))
        )


class Parameters(Matrices):
    """The optimiser updates `flat` in one go; the layers see it through views."""

    def __init__(self, members: int, widths: Sequence[int], device: torch.device) -> None:
        self.members, self.widths = members, widths
        weight_shapes = [(members, n_in, n_out) for n_in, n_out in pairwise(widths)]
        shapes = weight_shapes + [(members, 1, n_out) for n_out in widths[1:]]
        sizes = [members * rows * columns for _, rows, columns in shapes]
        self.flat = torch.zeros(sum(sizes), device=device)
        views = [
            part.view(shape)
            for part, shape in zip(torch.split(self.flat, sizes), shapes, strict=True)
        ]
        layers = len(weight_shapes)
        super().__init__(views[:layers], views[layers:])
        # Weights come first, so that a penalty can leave the biases out with one slice.
        self.all_weights = self.flat[: sum(sizes[:layers])]

    def like(self) -> "Parameters":
        """Zeros, in the same layout."""
        return Parameters(self.members, self.widths, self.flat.device)

    def copy_members(self, source: "Parameters", chosen: Tensor) -> None:
        """`chosen` has a flag for each member."""
        if chosen.any():
            pairs = zip(self.weights + self.biases, source.weights + source.biases, strict=True)
            for ours, theirs in pairs:
                torch.where(chosen[:, None, None], theirs, ours, out=ours)

    def spread(self, values: Sequence[float]) -> Tensor:
        """One value for each member, laid out to match `flat`."""
        by_member = torch.tensor(values, dtype=torch.float32, device=self.flat.device)
        if len(set(values)) == 1:
            return by_member[0].expand_as(self.flat)
        spread = self.like()
        for view in spread.weights + spread.biases:
            view.copy_(by_member[:, None, None])
        return spread.flat


def layer_outputs(parameters: Matrices, activation: Activation, x: Tensor) -> Iterator[Tensor]:
    """The network as it is used after training, with no dropout, on any number of rows.
    Yields each hidden layer's activations, and last the raw outputs."""
    for weight, bias in zip(parameters.weights[:-1], parameters.biases, strict=False):
        x = product(x, weight, plus=bias)
        activation.forward(x, x)()
        yield x
    yield product(x, parameters.weights[-1], plus=parameters.biases[-1])
