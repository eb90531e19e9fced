"""Turns a lesson's plan into experiments that the engine can take, for a seed and a reader."""

from dataclasses import dataclass, field
from typing import Any

from gradarium.lessons.plan import Plan, dotted
from gradarium.spec.experiment import Experiment
from gradarium.spec.recipe import Recipe
from gradarium.spec.study import StudyRequest


@dataclass(frozen=True)
class Experiments:
    """Each method raises `ValidationError` if the settings do not fit together."""

    plan: Plan
    seed: int = 0
    replaced: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    """Dotted field to (the lesson's value, the reader's)."""

    @property
    def first_seed(self) -> int:
        counts = [run.seeds or 1 for run in self.plan.runs.values()]
        counts += [study.seeds for study in self.plan.studies.values()]
        return self.seed * max(counts, default=1)

    def runs(self) -> dict[str, Recipe]:
        return {name: self.recipe(name) for name in self.plan.runs}

    def studies(self) -> dict[str, StudyRequest]:
        return {name: self.study(name) for name in self.plan.studies}

    def changed(self, run: str, settings: dict[str, Any]) -> "Experiments":
        """A reader who lowers the dropout of one run lowers it wherever the lesson uses that
        value, and the run that it is compared with still has none."""
        recipe = self.recipe(run)
        last = recipe.experiment
        for edit in recipe.edits:
            last = edit.changes.applied_to(last)
        before = dotted(last.model_dump())
        replaced = {name: (before[name], value) for name, value in settings.items()}
        return Experiments(self.plan, self.seed, replaced)

    def experiment(self, name: str | None) -> Experiment:
        planned = Experiment().with_settings(self._settings(name))
        own = self._replacements(dotted(planned.model_dump()))
        return planned.with_settings(own).reseeded(self.first_seed)

    def recipe(self, name: str) -> Recipe:
        edits = [edit.model_dump() for edit in self.plan.runs[name].edits]
        for edit in edits:
            for setting, value in self._replacements(dotted(edit["changes"])).items():
                section, key = setting.split(".")
                edit["changes"][section][key] = value
        return Recipe.model_validate({"experiment": self.experiment(name), "edits": edits})

    def study(self, name: str) -> StudyRequest:
        study, experiment = self.plan.studies[name], self.experiment(name)
        return StudyRequest(
            experiment=experiment, vary=study.vary, seeds=study.seeds, folds=study.folds
        )

    def _settings(self, name: str | None) -> dict[str, Any]:
        if name is None:
            return self.plan.settings
        trial = self.plan.trials[name]
        return self._settings(trial.like) | trial.settings

    def _replacements(self, settings: dict[str, Any]) -> dict[str, Any]:
        return {
            name: new
            for name, (old, new) in self.replaced.items()
            if name in settings and settings[name] == old
        }
