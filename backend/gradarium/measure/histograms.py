"""Histograms that count every value, whatever its size."""

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.spec.frame import Distribution, Histogram, SignedHistogram

# Four edges to a decade, over all that a float32 can hold.
EDGES = np.array([float(f"{10 ** (quarter / 4):.3g}") for quarter in range(-45 * 4, 39 * 4 + 1)])
_BINS_BELOW_MEDIAN, _BINS_ABOVE_MEDIAN = 24, 48
_BIN_WHEN_EMPTY = int(EDGES.searchsorted(1e-12))
SIGNED_BINS = 41  # Odd, so that 0 lies in the middle of a bin.


def magnitude_histogram(values: Floats) -> Histogram:
    # Sorted, the zeros come first, and infinity and NaN last.
    sizes = np.sort(np.abs(values), axis=None).astype(float)
    zeros, finite = int(sizes.searchsorted(0, "right")), int(sizes.searchsorted(np.inf))
    positive = sizes[zeros:finite]
    first = last = _BIN_WHEN_EMPTY
    if len(positive):
        landmarks = positive[[0, len(positive) // 2, -1]]
        lowest, median, highest = (EDGES.searchsorted(landmarks, "right") - 1).tolist()
        first = max(lowest, median - _BINS_BELOW_MEDIAN)
        last = min(highest, median + _BINS_ABOVE_MEDIAN)
    edges = EDGES[first : last + 2]
    below = positive.searchsorted(edges)
    below[0], below[-1] = 0, len(positive)
    return Histogram(
        edges=edges.tolist(),
        counts=(below[1:] - below[:-1]).tolist(),
        zeros=zeros,
        non_finite=len(sizes) - finite,
        rms=float(np.sqrt(sizes @ sizes / len(sizes))),
    )


def distribution(values: Floats) -> Distribution:
    exact = values.astype(float).ravel()
    finite = exact[np.isfinite(exact)]
    reach = float(np.abs(finite).max(initial=0)) or 1.0
    counts, _ = np.histogram(finite, SIGNED_BINS, (-reach, reach))
    return Distribution(
        magnitude=magnitude_histogram(values),
        signed=SignedHistogram(low=-reach, high=reach, counts=counts.tolist()),
        mean=float(exact.mean()),
        variance=float(exact.var()),
    )
