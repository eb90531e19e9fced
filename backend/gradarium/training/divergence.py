"""Finding the very step and layer at which a single network's numbers stopped being finite."""

import math
from collections.abc import Sequence

from torch import Tensor

from gradarium.engine.parameters import layer_outputs
from gradarium.engine.stack import Stack
from gradarium.spec.run import Divergence


def is_finite(tensor: Tensor) -> bool:
    return all(map(math.isfinite, tensor.aminmax()))  # A NaN anywhere makes both ends NaN.


def _broken(tensors: Sequence[Tensor]) -> list[int]:
    return [layer for layer, tensor in enumerate(tensors) if not is_finite(tensor)]


def retrace(stack: Stack, sound_state: Sequence[Tensor], sound_step: int) -> Divergence:
    """Go back to a state whose weights were finite, and step until they are not."""
    stack.restore(sound_state, sound_step)
    while is_finite(stack.parameters.flat):
        stack.train(1)
    step = stack.step
    broken_weights = _broken(stack.parameters.weights) or _broken(stack.parameters.biases)

    stack.restore(sound_state, sound_step)
    stack.train(step - 1 - sound_step)
    stack.find_gradients()
    # Trouble spreads forwards through the activations, and backwards through the gradients.
    if layers := _broken(stack.network.activations):
        return Divergence(step=step, layer=layers[0], quantity="activations")
    if layers := _broken(stack.gradients.weights):
        return Divergence(step=step, layer=layers[-1], quantity="gradients")
    return Divergence(step=step, layer=broken_weights[0], quantity="weights")


def overflow_in_scoring(stack: Stack, splits: Sequence[Tensor]) -> Divergence:
    """For finite weights that gave a loss that is not."""
    members = stack.parameters.members
    layer = min(
        layer
        for x in splits
        for layer, values in enumerate(
            layer_outputs(stack.parameters, stack.activation, x.expand(members, -1, -1))
        )
        if not is_finite(values) or layer == len(stack.parameters.weights) - 1
    )
    return Divergence(step=stack.step, layer=layer, quantity="activations")
