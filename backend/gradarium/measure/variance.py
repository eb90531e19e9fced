"""How mean squares change with depth: measured, and as the theory of random weights predicts.

A layer with n_in inputs of mean square m, and weights of variance γ, has z ~ N(0, q) with
q = n_in γ m. So it passes on m′ = E[φ(z)²], and passes a gradient back multiplied, in mean
square, by n_out γ E[φ′(z)²]. The textbook's factor n γ is the case φ(z) = z.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from gradarium.data.arrays import Floats
from gradarium.data.streams import Purpose, stream
from gradarium.engine.activations import ACTIVATIONS, Activation
from gradarium.engine.inits import INITS, initial_weights, weight_seed, weight_variances
from gradarium.engine.parameters import Parameters
from gradarium.spec.experiment import Experiment
from gradarium.spec.frame import Moments, Variance

_PROBED_ROWS = 256
_MOST_PARAMETERS_FOR_TEN_SEEDS = 300_000
_ROW_GROUPS = 16


def variance_of(experiment: Experiment, parameters: Parameters, x: Floats, fresh: bool) -> Variance:
    """`fresh` says that the parameters are still the first ones."""
    inputs = torch.from_numpy(x[:_PROBED_ROWS]).double()
    weights = [weight[0].cpu() for weight in parameters.weights]
    biases = [bias[0].cpu() for bias in parameters.biases]
    variance = Variance(
        measured=_as_moments(_measure(experiment, weights, biases, inputs)),
        ten_seed_mean=None,
        textbook=None,
        mean_field=None,
        no_theory=None,
    )
    if not experiment.model.hidden:
        variance.no_theory = "no_hidden_layer"
    elif INITS[experiment.model.init].shape == "constant":
        variance.no_theory = "not_random"
    elif not fresh:
        variance.no_theory = "trained"
    else:
        variance.textbook = _predict(experiment, ACTIVATIONS["identity"], inputs)
        variance.mean_field = _predict(experiment, ACTIVATIONS[experiment.model.activation], inputs)
        if experiment.parameter_count <= _MOST_PARAMETERS_FOR_TEN_SEEDS:
            draws = [_measure_redrawn(experiment, offset, biases, inputs) for offset in range(10)]
            variance.ten_seed_mean = _as_moments(np.mean(draws, axis=0))
    return variance


def _as_moments(both: Floats) -> Moments:
    return Moments(forward=both[0].tolist(), backward=both[1].tolist())


def _value_and_slope(activation: Activation, z: Tensor) -> tuple[Tensor, Tensor]:
    h, slope = torch.empty_like(z), torch.ones_like(z)
    activation.forward(z, h)()
    activation.backward(slope, z, h)()
    return h, slope


def _measure(
    experiment: Experiment, weights: Sequence[Tensor], biases: Sequence[Tensor], h: Tensor
) -> Floats:
    """[forward or backward, layer]."""
    activation = ACTIVATIONS[experiment.model.activation]
    forward, layers = [h.square().mean()], []
    for weight, bias in zip(weights[:-1], biases, strict=False):
        h, slope = _value_and_slope(activation, h @ weight.double() + bias)
        forward.append(h.square().mean())
        layers.append((weight, slope))
    # The loss's own gradient depends on the weights, which the theory assumes that it does not.
    rng = stream(weight_seed(experiment), Purpose.PROBE)
    gradient = torch.from_numpy(rng.standard_normal(tuple(h.shape)))
    backward = [gradient.square().mean()]
    for weight, slope in reversed(layers):
        gradient = (gradient * slope) @ weight.double().T
        backward.insert(0, gradient.square().mean())
    return np.array([forward, backward])


def _measure_redrawn(
    experiment: Experiment, offset: int, biases: Sequence[Tensor], inputs: Tensor
) -> Floats:
    model = experiment.model.model_copy(update={"seed": weight_seed(experiment) + offset})
    redrawn = experiment.model_copy(update={"model": model})
    weights = [torch.from_numpy(weight) for weight in initial_weights(redrawn)]
    return _measure(redrawn, weights, biases, inputs)


def _predict(experiment: Experiment, activation: Activation, inputs: Tensor) -> Moments:
    # Each row has a q of its own, so rows are followed in groups of similar size.
    by_row = inputs.square().mean(1).sort().values
    groups = by_row.tensor_split(min(_ROW_GROUPS, len(by_row)))
    share = by_row.new_tensor([len(group) / len(by_row) for group in groups])
    m = torch.stack([group.mean() for group in groups])

    widths, forward, factors = experiment.widths, [float(m @ share)], []
    for layer, gamma in enumerate(weight_variances(experiment)[:-1]):
        m, slope_square = _gaussian_mean_squares(activation, q=widths[layer] * gamma * m)
        forward.append(float(m @ share))
        factors.append(widths[layer + 1] * gamma * slope_square)
    backward = torch.stack([*factors, torch.ones_like(m)]).flip(0).cumprod(0).flip(0) @ share
    return _as_moments(np.array([forward, backward.tolist()]))


def _gaussian_mean_squares(activation: Activation, q: Tensor) -> tuple[Tensor, Tensor]:
    """E[φ(z)²] and E[φ′(z)²] for z ~ N(0, q). When q is large, φ′ is a narrow peak near 0 that
    evenly spaced points would miss, so the points are spaced as sinh: dense there, sparse far out.
    """
    spread = q.sqrt().clamp_min(1e-150)[:, None]
    finest = spread.clamp_max(1) / 2
    position = torch.linspace(-1, 1, 200, dtype=q.dtype) * torch.asinh(8 * spread / finest)
    z = finest * position.sinh()
    density = (-0.5 * (z / spread).square()).exp() * position.cosh()
    density /= density.sum(1, keepdim=True)
    h, slope = _value_and_slope(activation, z)
    return (density * h.square()).sum(1), (density * slope.square()).sum(1)
