"""Checks, before anything is trained, that the parts of a plan refer to things that exist."""

from collections.abc import Collection, Iterable
from pathlib import Path

from gradarium.lessons.arithmetic import names_in
from gradarium.lessons.controls import checked_controls
from gradarium.lessons.errors import LessonError, blaming
from gradarium.lessons.experiments import Experiments
from gradarium.lessons.plan import SETTING_NAMES, Claim, Plan
from gradarium.lessons.probes import probe_names

READER_NAMES = {"yours", "answer"}


class References:
    def __init__(self, file: Path, plan: Plan) -> None:
        self._file, self._plan = file, plan

    def check(self) -> None:
        plan = self._plan
        self._check_experiments()
        known = set(plan.trials)
        for name in plan.variables:
            self._check_new(f"variables.{name}", name, known)
            known.add(name)
        for name, formula in plan.numbers.items():
            self._check_new(f"numbers.{name}", name, known)
            self._check_formula(f"numbers.{name}", formula, known)
            known.add(name)
        self._check_claims("claims", plan.claims, known)
        self._among("prediction.answer", [plan.prediction.answer], plan.prediction.options)
        self._among("prediction.claims", plan.prediction.claims, plan.claims)
        for name, claims in plan.myths.items():
            self._among(f"myths.{name}", claims, plan.claims)
        for name in plan.views:
            self._check_view(name)
        self._check_challenge(known)

    def _check_experiments(self) -> None:
        plan, experiments = self._plan, Experiments(self._plan)
        with blaming(self._file, "settings"):
            experiments.experiment(None)
        earlier: set[str] = set()
        for table in ("runs", "studies", "probes"):
            for name, trial in getattr(plan, table).items():
                self._check_new(f"{table}.{name}", name, earlier)
                self._among(f"{table}.{name}.like", [trial.like], earlier)
                with blaming(self._file, f"{table}.{name}.settings"):
                    experiments.experiment(name)
                earlier.add(name)
        for name in plan.runs:
            with blaming(self._file, f"runs.{name}"):
                experiments.recipe(name)
        for name in plan.studies:
            with blaming(self._file, f"studies.{name}"):
                study = experiments.study(name)
            with blaming(self._file, f"studies.{name}.vary"):
                for field, values in study.vary.items():
                    for value in values:
                        study.experiment.with_settings({field: value})
        for name, probe in plan.probes.items():
            self._among(f"probes.{name}.probe", [probe.probe], probe_names())

    def _check_view(self, name: str) -> None:
        plan, view, field = self._plan, self._plan.views[name], f"views.{name}"
        if sum(map(bool, (view.run, view.study, view.chart, view.widget))) != 1:
            raise LessonError(self._file, field, "Give one of run, study, chart and widget")
        self._among(f"{field}.run", [view.run], plan.runs)
        self._among(f"{field}.against", [view.against], plan.runs)
        self._among(f"{field}.study", [view.study], plan.studies)
        self._among(f"{field}.controls", view.controls, SETTING_NAMES if view.run else [])
        self._among(f"{field}.checks", view.checks or [], view.controls)
        if idle := set(view.checks or []) - set(checked_controls(plan, name)):
            reason = f"'{min(idle)}' changes no experiment that the check measures"
            raise LessonError(self._file, f"{field}.checks", reason)
        if chart := view.chart:
            across = [chart.x] if isinstance(chart.x, str) else []
            self._among(f"{field}.chart", across + chart.y, plan.numbers)

    def _check_challenge(self, known: set[str]) -> None:
        plan, challenge = self._plan, self._plan.challenge
        adjustable = [name for name, view in plan.views.items() if view.controls]
        self._among("challenge.view", [challenge.view], adjustable)
        own = "yours" if challenge.view else "answer"
        self._check_claims("challenge.goals", challenge.goals, known | {own})
        if isinstance(challenge.solution, dict) != bool(challenge.view):
            reason = "Give settings if the challenge has a view, and otherwise a number"
            raise LessonError(self._file, "challenge.solution", reason)
        if challenge.view and isinstance(challenge.solution, dict):
            controls = plan.views[challenge.view].controls
            self._among("challenge.solution", challenge.solution, controls)

    def _check_claims(self, field: str, claims: dict[str, Claim], known: set[str]) -> None:
        for name, claim in claims.items():
            self._check_formula(f"{field}.{name}.smaller", claim.smaller, known)
            self._check_formula(f"{field}.{name}.larger", claim.larger, known)

    def _check_formula(self, field: str, formula: str, known: set[str]) -> None:
        with blaming(self._file, field):
            self._among(field, names_in(formula), known)

    def _check_new(self, field: str, name: str, taken: set[str]) -> None:
        if name in taken | READER_NAMES:
            raise LessonError(self._file, field, "This name is taken")

    def _among(self, field: str, names: Iterable[str | None], allowed: Collection[str]) -> None:
        for name in names:
            if name is not None and name not in allowed:
                choices = ", ".join(sorted(allowed)) or "nothing"
                raise LessonError(self._file, field, f"'{name}' is unknown here. Known: {choices}")
