"""Marking: each hand-in that keeps the rules is trained again, and judged at its last step."""

import asyncio
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import get_args

from gradarium.data.messages import data_error
from gradarium.exercises.goals import result_of
from gradarium.exercises.hand_ins import HandIn
from gradarium.exercises.links import code_of
from gradarium.exercises.reasons import reason, refused
from gradarium.exercises.rules import Rules, seed_of, tidy_id, with_seed
from gradarium.runs.background import BackgroundTraining
from gradarium.scheduling.scheduler import Scheduler
from gradarium.spec.evaluation import FrameScore
from gradarium.spec.exercise import (
    ExerciseLink,
    Goal,
    GoalResult,
    Grade,
    Reason,
    SeedTrial,
)
from gradarium.spec.recipe import Recipe
from gradarium.spec.study import Outcome

_SCORES = get_args(FrameScore)


async def rules_of(link: ExerciseLink, scheduler: Scheduler, visitor: str) -> Rules:
    if link.recipe.experiment.data.upload is None:
        return Rules(link)
    filled_in, _ = await scheduler.prepared_cache.get(visitor, link.recipe)
    return Rules(link, filled_in)


def check_is_the_teachers(link: ExerciseLink) -> None:
    """A hand-in holds an exercise too, but one that its student may have rewritten."""
    if link.student is not None:
        raise data_error("link_is_hand_in", "link")


def grade_of(rules: Rules, student: str, scores: Mapping[str, float | None]) -> Grade:
    """For a recipe that keeps the rules, from its scores at the last step."""
    finite = {
        name: value
        for name in _SCORES
        if (value := scores.get(name)) is not None and math.isfinite(value)
    }
    if "val_loss" not in finite:
        return failed(student, [reason("blew_up", "experiment")])
    results = [result_of(goal, finite.get(goal.score)) for goal in rules.exercise.goals]
    reasons = [_about(result, _missed(result.goal)) for result in results if not result.met]
    return Grade(
        student=student,
        passed=not reasons,
        reasons=reasons,
        flags=[_about(result, "borderline") for result in results if result.borderline],
        goals=results,
        scores=dict(finite),
    )


def failed(student: str, reasons: list[Reason]) -> Grade:
    return Grade(student=student, passed=False, reasons=reasons)


def _missed(goal: Goal) -> str:
    return "missed_below" if goal.below is not None else "missed_above"


def _about(result: GoalResult, code: str) -> Reason:
    goal = result.goal
    if result.value is None:
        return reason("score_undefined", goal.score, score=goal.score)
    value = float(f"{result.value:.4g}")
    return reason(code, goal.score, score=goal.score, value=value, limit=goal.limit)


class Marker:
    """Each recipe is trained alone, as the student's run was. A stack would be about 1.5 times
    faster, but it rounds differently, so a mark would depend on who else handed in."""

    def __init__(self, rules: Rules, scheduler: Scheduler, visitor: str) -> None:
        self._rules, self._scheduler, self._visitor = rules, scheduler, visitor
        self._replays: dict[str, asyncio.Task[Outcome]] = {}
        self._workers = asyncio.Semaphore(max(1, len(scheduler.lanes)))

    @property
    def share_done(self) -> float:
        return sum(replay.done() for replay in self._replays.values()) / max(1, len(self._replays))

    async def mark(self, hand_ins: Sequence[HandIn]) -> list[Grade]:
        """In the same order."""
        # Checking thousands of edits takes too long for the event loop.
        broken = await asyncio.to_thread(lambda: list(map(self._broken_by, hand_ins)))
        codes = await asyncio.to_thread(
            lambda: [code_of(each.recipe) if each.recipe else None for each in hand_ins]
        )
        try:
            grades = await asyncio.gather(*map(self._grade, hand_ins, broken, codes))
        finally:
            for replay in self._replays.values():
                replay.cancel()
        for grade, hand_in, code in zip(grades, hand_ins, codes, strict=True):
            grade.code = code
            grade.flags += hand_in.flags
        return grades

    async def mark_class(self, hand_ins: Sequence[HandIn]) -> list[Grade]:
        """Also flags what shows only when the rows are set side by side."""
        grades = await self.mark(hand_ins)
        rows_of = Counter(tidy_id(grade.student) for grade in grades)
        students_by_code = defaultdict(list)
        for grade in grades:
            students_by_code[grade.code].append(grade.student)
        for grade, hand_in in zip(grades, hand_ins, strict=True):
            own_id = tidy_id(grade.student)
            if own_id and rows_of[own_id] > 1:
                grade.flags.append(reason("repeated_student", "student", count=rows_of[own_id]))
            if self._rules.exercise.own_seed or grade.code is None:
                continue  # With a seed for each student, a copy has failed already.
            if hand_in.made_for and tidy_id(hand_in.made_for) != own_id:
                grade.flags.append(reason("made_for_another", "link", other=hand_in.made_for))
            others = [each for each in students_by_code[grade.code] if tidy_id(each) != own_id]
            if others:
                grade.flags.append(reason("same_recipe", "link", count=len(others)))
        return grades

    async def try_seeds(self, solution: Recipe, seeds: int) -> SeedTrial:
        """Marks the solution and the untouched start, as handed in by made-up students."""
        has_own_seed = self._rules.exercise.own_seed
        students = [f"student {number + 1}" for number in range(seeds if has_own_seed else 1)]
        solved = [
            HandIn(student, with_seed(solution, seed_of(student)) if has_own_seed else solution)
            for student in students
        ]
        untouched = [HandIn(student, self._rules.start_for(student)) for student in students]
        grades = await self.mark(solved + untouched)
        return SeedTrial(solution=grades[: len(students)], start=grades[len(students) :])

    def _broken_by(self, hand_in: HandIn) -> list[Reason]:
        if hand_in.recipe is None:
            return [hand_in.fault or reason("no_link", "link")]
        return self._rules.broken_by(hand_in.recipe, hand_in.student, hand_in.made_for)

    async def _grade(self, hand_in: HandIn, broken: list[Reason], code: str | None) -> Grade:
        if broken or hand_in.recipe is None or code is None:
            return failed(hand_in.student, broken)
        if code not in self._replays:
            self._replays[code] = asyncio.create_task(self._replay(hand_in.recipe))
        outcome = await self._replays[code]
        if outcome.error:
            return failed(hand_in.student, [refused(outcome.error)])
        return grade_of(self._rules, hand_in.student, outcome.scores)

    async def _replay(self, recipe: Recipe) -> Outcome:
        async with self._workers:
            training = BackgroundTraining(
                self._scheduler, self._visitor, lambda: {0: recipe}, "scores"
            )
            await training.task
        return training.outcomes[0]
