"""Whether a score meets a goal, allowing for rounding between machines.

A replay is exact on the kind of machine that the student used. Another kind sums in another
order, and thousands of steps magnify that: mostly to under 1% of a loss, at times to several.
"""

import math
from typing import get_args

from gradarium.spec.evaluation import LOSSES, FrameScore
from gradarium.spec.exercise import Goal, GoalResult
from gradarium.spec.experiment import Experiment

_OF_REGRESSION = ("r2", "rmse", "mae")
_IN_OWN_UNITS = (*LOSSES, "rmse", "mae")

_SHARE_OF_LIMIT = 0.01
_POINTS = 0.005
_BORDERLINE_ALLOWANCES = 4


def allowance(goal: Goal) -> float:
    """By how much a score may miss. The scores that are not losses or errors end at 1."""
    return _SHARE_OF_LIMIT * abs(goal.limit) if goal.score in _IN_OWN_UNITS else _POINTS


def result_of(goal: Goal, value: float | None) -> GoalResult:
    if value is None or not math.isfinite(value):
        return GoalResult(goal=goal, value=None, met=False, borderline=False)
    lead = goal.limit - value if goal.below is not None else value - goal.limit
    return GoalResult(
        goal=goal,
        value=value,
        met=lead > -allowance(goal),
        borderline=abs(lead) < _BORDERLINE_ALLOWANCES * allowance(goal),
    )


def scores_of(experiment: Experiment) -> list[str]:
    """Those that a goal can name. A table's task may be unknown until it is read."""
    data, every = experiment.data, list(get_args(FrameScore))
    if data.task is None:
        return every
    if data.task == "regression":
        return [*LOSSES, *_OF_REGRESSION]
    lacking = {*_OF_REGRESSION, "pr_auc"} if data.class_count > 2 else set(_OF_REGRESSION)
    return [score for score in every if score not in lacking]
