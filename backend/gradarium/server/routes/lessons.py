"""Lessons: their text, and the check of their claims on the real engine."""

from functools import cache
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from gradarium.lessons.library import LessonFiles, load_lessons
from gradarium.server.access import Visitor
from gradarium.server.lesson_checks import Checker
from gradarium.server.lesson_views import view_runs
from gradarium.server.refusals import not_found
from gradarium.server.service import CurrentService
from gradarium.spec.lesson import (
    Attempt,
    Check,
    Language,
    Lesson,
    LessonEntry,
    OwnSettings,
    ViewRuns,
    ViewSettings,
)

router = APIRouter(prefix="/api/lessons", tags=["Lessons"])

Seed = Annotated[int, Query(ge=0, le=2**32)]
_checker_of = cache(Checker)


async def _lesson(id: str, service: CurrentService) -> LessonFiles:
    if (lesson := load_lessons(service.settings.lessons_dir).get(id)) is None:
        raise not_found("lesson")
    return lesson


LessonInPath = Annotated[LessonFiles, Depends(_lesson)]


@router.get("")
async def list_lessons(service: CurrentService, lang: Language = "en") -> list[LessonEntry]:
    """In teaching order."""
    return [lesson.entry(lang) for lesson in load_lessons(service.settings.lessons_dir).values()]


@router.get("/{id}")
async def get_lesson(lesson: LessonInPath, lang: Language = "en") -> Lesson:
    return lesson.in_language(lang)


@router.post("/{id}/views/{view}")
async def get_view_runs(
    lesson: LessonInPath, view: str, own: ViewSettings | None = None, seed: Seed = 0
) -> ViewRuns:
    """The recipes that a view shows, with your own settings if you send any. Nothing is trained."""
    return view_runs(lesson.plan, view, seed, own.settings if own else {})


@router.post("/{id}/check")
async def check_lesson(
    lesson: LessonInPath,
    service: CurrentService,
    visitor: Visitor,
    own: OwnSettings | None = None,
    seed: Seed = 0,
) -> Check:
    """Runs the lesson's experiments, with your own settings if you send any."""
    return await _checker_of(service).check(visitor, lesson.plan, seed, own or OwnSettings())


@router.post("/{id}/challenge")
async def attempt_challenge(
    lesson: LessonInPath,
    service: CurrentService,
    visitor: Visitor,
    own: OwnSettings,
    seed: Seed = 0,
) -> Attempt:
    """Send `settings` for the challenge's controls, or an `answer`."""
    return await _checker_of(service).attempt(visitor, lesson.plan, seed, own)
