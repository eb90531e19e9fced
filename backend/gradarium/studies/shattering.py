"""Which labellings of a few points a line fits, settled in exact arithmetic."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import hypot

from gradarium.spec.shattering import Labelling, Shattering, ShatteringRequest

Labels = tuple[int, ...]
Line = tuple[float, float, float]
Vector = tuple[Fraction, Fraction]


def shatter(request: ShatteringRequest) -> Shattering:
    every = list(product((0, 1), repeat=len(request.points)))
    if request.hidden:
        from gradarium.studies.shattering_network import try_networks  # It needs torch.

        labellings = try_networks(request, every)
    else:
        lines = separating_lines(request.points)
        labellings = [
            Labelling(labels=list(each), fitted=each in lines, line=lines.get(each), picture=None)
            for each in every
        ]
    fitted = sum(each.fitted for each in labellings)
    return Shattering(
        fitted=fitted, total=len(every), exact=not request.hidden, labellings=labellings
    )


def separating_lines(points: Sequence[Sequence[float]]) -> dict[Labels, Line]:
    """For each labelling that a line separates, the line with the widest margin."""
    exact = [(Fraction(str(x)), Fraction(str(y))) for x, y in points]
    lines: dict[Labels, Line] = {(0,) * len(exact): (0, 0, -1), (1,) * len(exact): (0, 0, 1)}
    squared_gaps: dict[Labels, Fraction] = {}
    for w1, w2 in _directions(exact):
        heights = [w1 * x + w2 * y for x, y in exact]
        # Points at one height, such as two in the same place, always stay on the same side.
        for below, above in pairwise(sorted(set(heights))):
            labels = tuple(int(height > below) for height in heights)
            squared_gap = (above - below) ** 2 / (w1**2 + w2**2)
            if squared_gap > squared_gaps.get(labels, 0):
                squared_gaps[labels] = squared_gap
                length = hypot(w1, w2)
                lines[labels] = (w1 / length, w2 / length, -(above + below) / 2 / length)
    return lines


def _directions(points: Sequence[Vector]) -> Iterator[Vector]:
    """Every direction that a widest margin can have.

    It crosses the shortest gap between the two classes' convex hulls. That gap runs from a corner
    to a corner, so along the step between two points; or from a corner to an edge, so at right
    angles to such a step. If none of these directions separates the classes, nothing does.
    """
    for (x1, y1), (x2, y2) in permutations(sorted(set(points)), 2):
        size = max(abs(x2 - x1), abs(y2 - y1))  # So that even a tiny step survives as a float.
        across, up = (x2 - x1) / size, (y2 - y1) / size
        yield across, up
        yield -up, across
