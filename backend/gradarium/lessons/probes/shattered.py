"""How many labellings of a few points a line fits, and how many the experiment's network does."""

from typing import Any

import numpy as np

from gradarium.spec.experiment import Experiment
from gradarium.spec.shattering import ShatteringRequest
from gradarium.studies.shattering import separating_lines, shatter

_SQUARE = [[-0.6, -0.6], [0.6, -0.6], [0.6, 0.6], [-0.6, 0.6]]
_IN_LINE = [[-0.6, 0.0], [0.0, 0.0], [0.6, 0.0]]


def measure(experiment: Experiment, most_points: int, layouts: int) -> dict[str, Any]:
    """`on_circle` is for 1, 2, … points. `random_fours` has a count for each random layout."""
    fours = np.random.default_rng(experiment.seed).uniform(-1, 1, (layouts, 4, 2))
    request = ShatteringRequest(
        points=_on_circle(most_points),
        hidden=experiment.model.hidden,
        activation=experiment.model.activation,
        steps=experiment.training.steps,
        seed=experiment.seed * ShatteringRequest.model_fields["tries"].default,
    )
    return {
        "on_circle": [len(separating_lines(_on_circle(n + 1))) for n in range(most_points)],
        "random_fours": [len(separating_lines(points)) for points in fours.tolist()],
        "square": len(separating_lines(_SQUARE)),
        "in_line": len(separating_lines(_IN_LINE)),
        "network": shatter(request).fitted,
    }


def _on_circle(count: int) -> list[list[float]]:
    angles = 2 * np.pi * np.arange(count) / count
    return [[round(0.8 * np.cos(angle), 2), round(0.8 * np.sin(angle), 2)] for angle in angles]
