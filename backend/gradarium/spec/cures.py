"""Trying cures for a diagnosis: what was tried, and what was found."""

from typing import Any, Literal

from pydantic import Field

from gradarium.spec.base import Output
from gradarium.spec.evaluation import Number
from gradarium.spec.frame import DiagnosisCode
from gradarium.spec.run import Run


class Trial(Output):
    """One candidate, trained. Its scores are null if it diverged or could not be trained."""

    settings: dict[str, Any]
    """Dotted field to value."""
    live: bool
    """It goes on from the run's weights. Otherwise it starts afresh."""
    step: int
    """Where it was scored: its last step, unless that is too dear to reach."""
    score: Number
    """The leading validation score."""
    val_loss: Number


class Trials(Output):
    helped: bool = False
    diagnosis: DiagnosisCode | None = None
    """What was to be cured. With none, nothing is tried."""
    metric: str
    """The name of the leading score."""
    unchanged: Trial | None = None
    """The run going on as it is, which a cure has to beat."""
    tried: list[Trial] = Field(default_factory=list)
    best: Trial | None = None
    """Among those that helped about as much as any, the smallest change."""
    judged_by: Literal["score", "val_loss"] | None = None
    """What `best` improved."""


class FixAnswer(Trials):
    run: Run | None
    """With the best cure, if one helped."""
    twin: Run | None
