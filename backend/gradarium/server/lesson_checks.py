"""Checks a lesson's claims, or a reader's attempt at its challenge."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from gradarium.lessons.arithmetic import evaluate
from gradarium.lessons.claims import judge, needed_by, sides
from gradarium.lessons.experiments import Experiments
from gradarium.lessons.plan import Claim, Plan
from gradarium.server.lesson_experiments import Results
from gradarium.server.refusals import RefusedError, printable
from gradarium.server.service import Service
from gradarium.spec.lesson import Attempt, Check, ClaimVerdict, OwnSettings

_CHECKS_PER_VISITOR = 32


class Checker:
    def __init__(self, service: Service) -> None:
        self._results = Results(service)
        self._under_way = Counter[str]()

    async def check(self, visitor: str, plan: Plan, seed: int, own: OwnSettings) -> Check:
        experiments = _as_changed(Experiments(plan, seed), own.view, own.settings)
        with _checking_settings():
            for trial in plan.trials:
                experiments.experiment(trial)
            runs, studies = experiments.runs(), experiments.studies()
        needed = needed_by(plan, [*plan.numbers, *sides(plan.claims)])
        known = await self._measure(visitor, experiments, needed)
        return Check(
            first_seed=experiments.first_seed,
            claims=_verdicts("claims", plan.claims, known),
            numbers={name: known[name] for name in plan.numbers},
            runs=runs,
            studies=studies,
        )

    async def attempt(self, visitor: str, plan: Plan, seed: int, own: OwnSettings) -> Attempt:
        challenge, experiments = plan.challenge, Experiments(plan, seed)
        changed = _as_changed(experiments, challenge.view, own.settings)
        if challenge.view is None and own.answer is None:
            raise RefusedError(422, "answer", "missing")
        known = await self._measure(visitor, experiments, needed_by(plan, sides(challenge.goals)))
        known["answer"] = own.answer
        if run := challenge.view and plan.views[challenge.view].run:
            with _checking_settings():  # Only this run is trained with the reader's values.
                changed.recipe(run)
            known["yours"] = (await self._measure(visitor, changed, {run}))[run]
        goals = _verdicts("challenge.goals", challenge.goals, known)
        return Attempt(solved=all(goal.holds for goal in goals), goals=goals)

    async def _measure(
        self, visitor: str, experiments: Experiments, needed: set[str]
    ) -> dict[str, Any]:
        if self._under_way[visitor] >= _CHECKS_PER_VISITOR:
            raise RefusedError(429, "id", "too_many_checks", limit=_CHECKS_PER_VISITOR)
        plan = experiments.plan
        names = [name for name in plan.trials if name in needed]
        self._under_way += Counter([visitor])
        try:
            # Even if one fails the rest go on, and they count against the visitor until they end.
            asked = (self._results.of(visitor, experiments, name) for name in names)
            results = await asyncio.gather(*asked, return_exceptions=True)
        finally:
            self._under_way -= Counter([visitor])
        for result in results:
            if isinstance(result, BaseException):
                raise result
        known = dict(zip(names, results, strict=True))
        for name in (name for name in plan.numbers if name in needed):
            with _refusing(f"numbers.{name}"):
                known[name] = evaluate(plan.numbers[name], known)
        return known


def _as_changed(experiments: Experiments, name: str | None, own: dict[str, Any]) -> Experiments:
    if not own:
        return experiments
    view = experiments.plan.views.get(name or "")
    if view is None or view.run is None:
        raise RefusedError(422, "view", "not_a_control")
    if stray := own.keys() - set(view.controls):
        raise RefusedError(
            422, printable(min(stray))[:200], "not_a_control", controls=view.controls
        )
    return experiments.changed(view.run, own)


@contextmanager
def _checking_settings() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def _verdicts(table: str, claims: Mapping[str, Claim], known: dict[str, Any]) -> list[ClaimVerdict]:
    verdicts = []
    for name, claim in claims.items():
        with _refusing(f"{table}.{name}"):
            verdicts.append(judge(name, claim, known))
    return verdicts


@contextmanager
def _refusing(field: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        message = f"lesson.toml: {field}: {error}"
        raise RefusedError(422, field, "not_measured", reason=message) from None
