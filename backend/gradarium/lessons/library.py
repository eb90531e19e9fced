"""Finds and reads the lessons: ours, and those in a teacher's folder."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from gradarium.lessons.controls import checked_controls
from gradarium.lessons.errors import LessonError, blaming
from gradarium.lessons.experiments import Experiments
from gradarium.lessons.plan import Plan
from gradarium.lessons.references import References
from gradarium.lessons.text import Text, read_text
from gradarium.spec.lesson import Group, Language, Lesson, LessonEntry
from gradarium.spec.recipe import Recipe

BUILT_IN = Path(__file__).parent / "builtin"


@dataclass(frozen=True)
class LessonFiles:
    id: str
    plan: Plan
    texts: dict[Language, Text]

    def _nearest(self, wanted: Language) -> Language:
        return wanted if wanted in self.texts else next(iter(self.texts))

    def entry(self, wanted: Language) -> LessonEntry:
        labels = self.texts[self._nearest(wanted)].labels
        return LessonEntry(
            id=self.id,
            title=labels["title"],
            summary=labels["summary"],
            group=self.plan.group,
        )

    def in_language(self, wanted: Language) -> Lesson:
        language = self._nearest(wanted)
        plan, text, experiments = self.plan, self.texts[language], Experiments(self.plan)
        runs = experiments.runs()
        first_shown = next((runs[view.run] for view in plan.views.values() if view.run), None)
        return Lesson(
            **dict(self.entry(language)),
            language=language,
            html=text.html,
            labels=text.labels,
            prediction=plan.prediction,
            myths=plan.myths,
            views={
                name: view.model_copy(update={"checks": checked_controls(plan, name)})
                for name, view in plan.views.items()
            },
            challenge_view=plan.challenge.view,
            runs=runs,
            studies=experiments.studies(),
            playground=first_shown or Recipe(experiment=experiments.experiment(None)),
        )


def read_lesson(folder: Path) -> LessonFiles:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]*", folder.name):
        raise LessonError(folder, "", "Name the folder with a-z, 0-9 and hyphens: it is the id")
    file = folder / "lesson.toml"
    with blaming(file):
        plan = Plan.model_validate(tomllib.loads(file.read_text(encoding="utf-8-sig")))
    References(file, plan).check()
    files = {language: folder / f"{language}.md" for language in get_args(Language)}
    texts = {language: read_text(path, plan) for language, path in files.items() if path.exists()}
    if not texts:
        raise LessonError(files["en"], "", "A lesson needs en.md, zh.md or both")
    return LessonFiles(folder.name, plan, texts)


@cache
def load_lessons(own_folder: Path | None = None) -> dict[str, LessonFiles]:
    """By id, in teaching order. A teacher's lesson replaces ours if it has the same id.
    Raises `LessonError`, which names the file and the field."""
    folders: dict[str, Path] = {}
    for parent in filter(None, (BUILT_IN, own_folder)):
        with blaming(parent):
            inside = [path for path in parent.iterdir() if path.is_dir() and path.name[0] != "."]
        if (parent / "lesson.toml").exists():
            raise LessonError(parent, "", "This is one lesson. Give the folder that holds it")
        folders |= {path.name: path for path in inside}
    lessons = sorted(
        map(read_lesson, folders.values()),
        key=lambda each: (get_args(Group).index(each.plan.group), each.plan.order, each.id),
    )
    return {lesson.id: lesson for lesson in lessons}
