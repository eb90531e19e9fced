"""Two runs repeated over many seeds, to tell an effect from luck."""

from typing import Annotated, Literal

from pydantic import Field

from gradarium.spec.base import Input, Output
from gradarium.spec.evaluation import Number
from gradarium.spec.training import StepCount


class ComparisonRequest(Input):
    run: Annotated[str, Field(max_length=64)]
    """The id of the run with the change."""
    against: Annotated[str, Field(max_length=64)]
    """The id of the run without it. Both must score the same kind of loss, on the same task."""
    seeds: Annotated[int, Field(ge=2, le=50)] = 10
    """They count up from each experiment's own."""
    step: StepCount | None = None
    """Where to compare. By default, the last step of `run`. Against a classical model, a network
    always trains to its own last step."""


class Band(Output):
    """Over the seeds that are still finite, at each recorded step."""

    low: list[Number]
    median: list[Number]
    high: list[Number]


class Side(Output):
    """One of the two recipes, over all seeds."""

    step: list[int]
    train_loss: Band
    val_loss: Band
    gap: Band
    final_val_loss: list[Number]
    """One for each seed, once finished. Null is a seed that diverged, which loses."""


class Verdict(Output):
    wins: int
    """Seeds in which `run` ends with the lower validation loss."""
    losses: int
    ties: int
    p_value: float
    """Of the two-sided sign test."""
    outcome: Literal["better", "worse", "unclear"]
    """`unclear` unless the p-value is below 0.05: of ten seeds, nine must agree."""


class Comparison(Output):
    id: str
    state: Literal["running", "finished", "failed"]
    progress: float
    """From 0 to 1."""
    seeds: int
    step: int
    run: Side
    against: Side
    verdict: Verdict | None
    """Once finished."""
