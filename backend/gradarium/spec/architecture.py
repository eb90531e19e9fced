"""From a model's settings to its layers, in the order in which a row passes through them."""

from gradarium.spec.data import Data
from gradarium.spec.layers import (
    Activation,
    BatchNorm,
    Convolution,
    Dropout,
    LayerNorm,
    LayerSpec,
    Linear,
    Pooling,
    Reshape,
    Residual,
    Shape,
    Weighted,
)
from gradarium.spec.model import Model

_NORMS = {"batch": BatchNorm, "layer": LayerNorm}


def architecture_of(model: Model, data: Data) -> list[LayerSpec]:
    """The convolutions and then the linear layers are `layers.0`, `layers.1` and so on. Whatever
    follows one of them has its number."""
    layers = _convolutions(model, data)
    shape = layers[-1].output_shape if layers else (data.input_width,)
    number = len(model.conv)
    for width, rate in zip(model.hidden, model.dropout_by_layer, strict=False):
        linear = Linear(f"layers.{number}", shape, width, learns_bias=model.norm != "batch")
        shape = linear.output_shape
        layers += _hidden_layer(model, number, linear, Dropout(f"dropouts.{number}", shape, rate))
        number += 1
    return [*layers, Linear(f"layers.{number}", shape, data.output_width, learns_bias=True)]


def _convolutions(model: Model, data: Data) -> list[LayerSpec]:
    """From a flat row of pixels to a flat row of features."""
    if not model.conv:
        return []
    assert data.input_image_shape
    shape: Shape = tuple(data.input_image_shape)
    layers: list[LayerSpec] = [Reshape("unflatten", (data.input_width,), shape)]
    for number, each in enumerate(model.conv):
        convolution = Convolution(
            f"layers.{number}",
            shape,
            each.channels,
            learns_bias=model.norm != "batch",
            kernel=each.kernel,
            padding=each.padding,
        )
        layers += _hidden_layer(model, number, convolution)
        if each.pool != "none":
            layers.append(Pooling(f"pools.{number}", convolution.output_shape, each.pool))
        shape = layers[-1].output_shape
    return [*layers, Reshape("flatten", shape, (layers[-1].output_size,))]


def _hidden_layer(
    model: Model, number: int, weighted: Weighted, *after: LayerSpec
) -> list[LayerSpec]:
    """φ(norm(W h + b)), and for a residual layer h + that."""
    shape = weighted.output_shape
    layers: list[LayerSpec] = [weighted]
    if model.norm != "none":
        layers.append(_NORMS[model.norm](f"norms.{number}", shape))
    layers += [Activation(f"activations.{number}", shape, model.activation), *after]
    if model.residual and shape == weighted.input_shape:
        return [Residual(f"residuals.{number}", shape, tuple(layers))]
    return layers
