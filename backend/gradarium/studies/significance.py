"""Could luck explain a lead? A paired t-test, made stricter where the repeats share rows."""

import math
from collections.abc import Sequence

import numpy as np


def paired_p_value(leads: Sequence[float], overlap: float = 0, resolution: float = 0) -> float:
    """Two-sided. `leads` says by how much one side was ahead in each repeat.

    Repeats that share rows agree more than fresh ones would. Nadeau and Bengio's correction adds
    `overlap`, validation rows ÷ training rows, to the 1/n in the variance of their mean.

    A count of right answers moves in steps of `resolution`. A lead of one step in both of two
    repeats has no variance, yet proves nothing. So the variance is at least that of rounding each
    side to a step: resolution² / 12, twice.
    """
    count, mean_lead = len(leads), float(np.mean(leads))
    if count < 2 or mean_lead == 0:
        return 1.0
    variance = max(float(np.var(leads, ddof=1)), resolution**2 / 6)
    standard_error = math.sqrt(variance * (1 / count + overlap))
    if standard_error == 0:
        return 0.0
    return student_tails(abs(mean_lead) / standard_error, count - 1)


def student_tails(t: float, degrees_of_freedom: int) -> float:
    """P(|T| > t). Written out, because importing SciPy would slow the server's start.

    With T = √ν tan θ, the density of θ is proportional to cos^(ν−1) θ. Integrating by parts gives
    I(k) = I(k − 2) + cos^(k−1) θ sin θ / (k W(k)) for the share of ∫cos^k that lies below θ, where
    W(k) = W(k − 2) (k − 1) / k is the integral up to π/2.
    """
    angle = math.atan(t / math.sqrt(degrees_of_freedom))
    sin, cos = math.sin(angle), math.cos(angle)
    last_power = degrees_of_freedom - 1
    if last_power % 2:
        whole, share = 1.0, sin
    else:
        whole, share = math.pi / 2, angle / (math.pi / 2)
    for power in range(last_power % 2 + 2, last_power + 1, 2):
        whole *= (power - 1) / power
        share += cos ** (power - 1) * sin / (power * whole)
    return max(0.0, 1 - share)
