"""Keeping one far-out cell from ruining a model. All of it is judged by training rows alone."""

from dataclasses import dataclass

import numpy as np

from gradarium.data.arrays import Flags, Floats

FAR = 3.0
"""A value is far out if it lies this many times the span of the usual values away from them."""
ABSURD = 10.0
"""So far out that it can only be a mistake."""
_FEWEST_VALUES = 10
_DEVIATIONS = 3.0


@dataclass(frozen=True)
class Span:
    low: float
    high: float

    def widened(self, times: float) -> "Span":
        """By so many times its width, at either end."""
        margin = times * (self.high - self.low)
        return Span(self.low - margin, self.high + margin)

    def leaves_out(self, values: Floats) -> Flags:
        """A gap is not left out. Nor is anything by a span of no width, which has no scale."""
        return np.asarray(((values < self.low) | (values > self.high)) & (self.low < self.high))


def few_of(count: int) -> int:
    """How many of so many cells may be slips."""
    return max(2, count // 100)


def usual_span(values: Floats) -> Span:
    """The range of a column, less the few values at either end that a wide empty stretch cuts
    off from the rest. A long tail has no such stretch, so it stays whole."""
    ordered = np.sort(values[~np.isnan(values)])
    if len(ordered) < _FEWEST_VALUES:
        return Span(float(ordered[0]), float(ordered[-1]))
    few = few_of(len(ordered))
    return Span(-_usual_top(-ordered[::-1], few), _usual_top(ordered, few))


def _usual_top(ordered: Floats, few: int) -> float:
    top = ordered[-few - 1 :]
    spans_below = top[:-1] - ordered[few]
    is_cut_off = (np.diff(top) > FAR * spans_below) & (spans_below > 0)
    return float(top[is_cut_off.argmax() if is_cut_off.any() else -1])


@dataclass(frozen=True)
class Bounds:
    """What is done to one input."""

    held_within: Span
    believed_within: Span | None
    """A value beyond this is taken for a slip, and filled in as a gap is."""

    def apply(self, values: Floats) -> Floats:
        if self.believed_within:
            values = np.where(self.believed_within.leaves_out(values), np.nan, values)
        return values.clip(self.held_within.low, self.held_within.high)


def bounds_of(values: Floats, labels: Floats | None) -> Bounds:
    """An input is held within its usual values, or three of their standard deviations from their
    mean if that is further, so that a model can follow a trend a little way.

    With class `labels`, a far-out value may be the very sign of a rare class, as of a fraud. So it
    is never taken for a slip, and it counts as usual if most of some class's rows have one."""
    usual = usual_span(values)
    if labels is not None and (is_far := usual.leaves_out(values)).any():
        shares = [is_far[labels == label].mean() for label in np.unique(labels[is_far])]
        if max(shares) > 0.5:
            usual = Span(float(np.nanmin(values)), float(np.nanmax(values)))
    kept = values[(values >= usual.low) & (values <= usual.high)]
    mean, reach = float(kept.mean()), _DEVIATIONS * float(kept.std())
    held = Span(min(usual.low, mean - reach), max(usual.high, mean + reach))
    has_slips = labels is None and usual.high > usual.low
    return Bounds(held, usual.widened(ABSURD) if has_slips else None)
