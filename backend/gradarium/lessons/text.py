"""A lesson's words in one language: a Markdown file cut into sections by its `##` headings."""

import re
from dataclasses import dataclass
from pathlib import Path

from gradarium.lessons.errors import LessonError, blaming
from gradarium.lessons.markup import render
from gradarium.lessons.plan import Plan

_HEADING = re.compile(r"^## +([^:：\n]*)[:：]?", re.MULTILINE)
_ALWAYS = ["question", "explanation", "derivation", "challenge", "hint", "interview", "answer"]


@dataclass(frozen=True)
class Text:
    html: dict[str, str]
    labels: dict[str, str]


def _prose_keys(plan: Plan) -> list[str]:
    named = {
        "option": plan.prediction.options,
        "claim": plan.claims,
        "said": plan.myths,
        "true": plan.myths,
        "caption": plan.views,
        "goal": plan.challenge.goals,
    }
    return _ALWAYS + [f"{kind} {name}" for kind, names in named.items() for name in names]


def _label_keys(plan: Plan) -> list[str]:
    keys = ["title", "summary", *(f"view {name}" for name in plan.views)]
    for chart in (view.chart for view in plan.views.values() if view.chart):
        across = [chart.x] if isinstance(chart.x, str) else chart.x
        keys += [f"label {name}" for name in [*across, *chart.y, chart.y_title]]
    return keys


def read_text(file: Path, plan: Plan) -> Text:
    with blaming(file):
        before, *parts = _HEADING.split(file.read_text(encoding="utf-8-sig"))
    if before.strip():
        raise LessonError(file, "## title", "The file starts with this heading")
    prose, labels = _prose_keys(plan), _label_keys(plan)
    sections: dict[str, str] = {}
    for key, body in zip(map(str.strip, parts[::2]), parts[1::2], strict=True):
        if key in sections or key not in prose + labels:
            reason = "It comes twice" if key in sections else "lesson.toml asks for no such section"
            raise LessonError(file, f"## {key}", reason)
        sections[key] = body.strip()
    for key in labels + prose:
        if not sections.get(key):
            raise LessonError(file, f"## {key}", "This section is missing or empty")
    html = {}
    for key in prose:
        with blaming(file, f"## {key}"):
            html[key] = render(sections[key], set(plan.quotable), set(plan.views))
    return Text(html, {key: sections[key] for key in labels})
