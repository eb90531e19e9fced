"""Every lesson that is found, checked on the real engine with a seed that did not shape it."""

import httpx
import pytest

from benchmarks.lessons import solution_of
from gradarium.lessons.claims import judge
from gradarium.lessons.library import load_lessons
from gradarium.lessons.plan import Claim

LESSONS = load_lessons()
SEED = 100

every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def posted(api: httpx.Client, path: str, body=None, seed: int = 0):
    response = api.post(f"/api/lessons/{path}", params={"seed": seed}, json=body)
    assert response.status_code == 200, response.text
    return response.json()


@every_lesson
def test_each_claim_holds_and_fails_with_its_sides_swapped(api, lesson):
    verdicts = posted(api, f"{lesson.id}/check", seed=SEED)["claims"]
    assert [verdict["id"] for verdict in verdicts] == list(lesson.plan.claims)
    assert [verdict for verdict in verdicts if not verdict["holds"]] == []
    for verdict in verdicts:
        rule = {"margin": verdict["margin"], "times": verdict["times"]}
        swapped = Claim(smaller="larger", larger="smaller", **rule)
        assert not judge(verdict["id"], swapped, verdict["measured"]).holds


@every_lesson
def test_the_challenge_can_be_solved_but_not_by_doing_nothing(api, lesson):
    challenge = lesson.plan.challenge
    idle = {} if challenge.view else {"answer": 2 * abs(challenge.solution) + 10}
    assert posted(api, f"{lesson.id}/challenge", solution_of(challenge))["solved"]
    assert not posted(api, f"{lesson.id}/challenge", idle)["solved"]


@every_lesson
def test_both_languages_quote_the_same_numbers(lesson):
    quoted = {
        language: {
            (key, name)
            for key, html in text.html.items()
            for name in lesson.plan.numbers
            if f'data-number="{name}"' in html
        }
        for language, text in lesson.texts.items()
    }
    assert quoted["en"] == quoted["zh"] != set()


def test_a_lessons_numbers_are_those_of_the_same_run_in_the_playground(api):
    check = posted(api, "weight-decay/check", seed=SEED)
    run = api.post("/api/runs/replay", json=check["runs"]["decayed"]).json()
    api.get(f"/api/runs/{run['id']}", params={"wait": 100})
    history = api.get(f"/api/runs/{run['id']}/history").json()
    assert check["numbers"]["decayed_size"] == history["layers.0.weight_rms"][-1]


def test_a_readers_setting_replaces_the_lessons_value_and_can_break_a_claim(api):
    own = {"view": "live", "settings": {"model.dropout": 0.0001}}
    check = posted(api, "dropout/check", own, SEED)
    assert check["runs"]["rescued"]["edits"][0]["changes"] == {"model": {"dropout": 0.0001}}
    assert check["runs"]["plain"]["experiment"]["model"]["dropout"] == 0
    holds = {verdict["id"]: verdict["holds"] for verdict in check["claims"]}
    assert holds["overfits"]
    assert not holds["recovers"]


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("nothing/check", None, "id"),
        ("dropout/check?seed=-1", None, "seed"),
        ("dropout/check", {"settings": {"model.dropout": 0.1}}, "view"),
        ("dropout/check", {"view": "live", "settings": {"model.dropout": 1}}, "model.dropout"),
        ("dropout/challenge", {"settings": {"data.label_noise": 0}}, "data.label_noise"),
    ],
)
def test_a_bad_request_names_its_field(api, path, body, field):
    response = api.post(f"/api/lessons/{path}", json=body)
    assert response.is_client_error
    assert response.json()["detail"][0]["field"].endswith(field)


def test_an_attempt_need_only_suit_the_challenges_own_run(api):
    """The lesson also has a time series, which cannot be shifted as an image is."""
    settings = {"training.image_shift": 1}
    assert posted(api, "structure/challenge", {"settings": settings})["goals"]


def test_the_list_is_in_teaching_order_in_either_language(api):
    en, zh = (api.get("/api/lessons", params={"lang": lang}).json() for lang in ("en", "zh"))
    ids = [entry["id"] for entry in en]
    assert ids.index("weight-decay") < ids.index("dropout")
    assert (en[ids.index("dropout")]["title"], zh[ids.index("dropout")]["title"]) == (
        "Dropout",
        "丢弃法",
    )
