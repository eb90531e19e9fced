"""From measurements to a lesson's numbers and verdicts."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from gradarium.lessons.arithmetic import names_in
from gradarium.lessons.plan import Claim, Plan
from gradarium.spec.lesson import ClaimVerdict


def sides(claims: Mapping[str, Claim]) -> list[str]:
    return [side for claim in claims.values() for side in (claim.smaller, claim.larger)]


def needed_by(plan: Plan, formulas: Iterable[str]) -> set[str]:
    """The numbers and experiments that these formulas rest on."""
    needed = {name for formula in formulas for name in names_in(formula)}
    for name, formula in reversed(plan.numbers.items()):
        if name in needed:
            needed |= names_in(formula)
    return needed


def measured_by_check(plan: Plan) -> set[str]:
    return needed_by(plan, [*plan.numbers, *sides(plan.claims)])


def judge(name: str, claim: Claim, smaller: Any, larger: Any) -> ClaimVerdict:
    """A side that is not a finite number never makes a claim hold."""
    smaller, larger = _one_number(smaller), _one_number(larger)
    return ClaimVerdict(
        id=name,
        measured={"smaller": smaller, "larger": larger},
        times=claim.times,
        margin=claim.margin,
        format=claim.format,
        holds=larger > max(smaller, claim.times * smaller) + claim.margin,
    )


def _one_number(value: Any) -> float:
    if not isinstance(value, int | float | None):
        raise ValueError("Each side must be one number. Use mean(…) or [index] on a list")
    return float(value) if value is not None and math.isfinite(value) else math.nan
