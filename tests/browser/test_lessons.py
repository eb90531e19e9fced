"""Every lesson that is found: judged on the seed that readers get, and walked from prediction to
interview in both languages. The server keeps what it has trained, so that is done only once."""

import re
from collections.abc import Iterator

import pytest
from playwright.sync_api import expect

from gradarium.lessons.library import load_lessons
from tests.browser.driver import FEWER_FRAMES, Playground
from tests.server.calls import ok

LESSONS = load_lessons()
LEFT_UNWRITTEN = re.compile(r"\\[a-zA-Z]+|\$|\{\{|\*\*|undefined|NaN|\blessons\.\w")
SEE = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const texts = (selector) => all(selector).map((each) => each.textContent);
    let [text] = texts(".lesson");
    // In Python, ** is a power.
    for (const code of texts(".lesson pre")) text = text.replaceAll(code, "");
    return {
        text,
        step: document.querySelector("[data-step][aria-pressed=true]").dataset.step,
        numbers: texts("[data-number]"),
        alerts: texts(".lesson-view [role=alert]"),
        held: all("[data-holds=true]").map((row) => row.dataset.claim),
    };
}"""
# In one go, so that the browser need not paint each step, nor draw the views that steps bring up.
SEE_EVERY_STEP = f"""async () => {{
    const {{ watchersDone }} = await import(pageFile("state/store.js"));
    const seen = [];
    for (const step of document.querySelectorAll("[data-step]")) {{
        step.click();
        await watchersDone();
        seen.push(({SEE})());
    }}
    return seen;
}}"""

every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def opened(app, lesson_id: str):
    app.page.goto(f"{app.url}#/lessons?id={lesson_id}")
    expect(app.page.locator(f"[data-lesson={lesson_id}]")).to_be_visible()
    return app.page


def press(page, selector: str) -> None:
    """Without waiting for the page to stand still, which would double the time of the walk."""
    page.locator(selector).dispatch_event("click")


def posted(api, path: str, body=None):
    # A check trains for seconds. The server gives it two minutes, and the test must not give less.
    return ok(api.post(f"/api/lessons/{path}", json=body, timeout=300))


@every_lesson
def test_the_claims_hold_and_fail_without_their_cause(api, lesson):
    verdicts = posted(api, f"{lesson.id}/check")["claims"]
    assert [each["id"] for each in verdicts if each["holds"]] == list(lesson.plan.claims)
    assert lesson.plan.claims_without_cause == []
    for cause in lesson.plan.causes:
        verdicts = posted(api, f"{lesson.id}/without/{cause}")
        assert [each["id"] for each in verdicts if each["holds"]] == [], f"Without {cause}"
        # They fail by what was measured, not because nothing could be.
        assert any(None not in each["measured"].values() for each in verdicts), cause


@every_lesson
def test_the_challenge_can_be_solved_but_not_by_doing_nothing(api, lesson):
    challenge = lesson.plan.challenge
    idle = {} if challenge.view else {"answer": 2 * abs(challenge.solution) + 10}
    assert posted(api, f"{lesson.id}/challenge", challenge.solved)["solved"]
    assert not posted(api, f"{lesson.id}/challenge", idle)["solved"]


def assert_all_is_written(seen) -> None:
    assert LEFT_UNWRITTEN.findall(seen["text"]) == []
    assert not {"…", "–", ""} & set(seen["numbers"])


@pytest.fixture(scope="module")
def reader(browser, server) -> Iterator[Playground]:
    """One tab goes from lesson to lesson, as a student does. It saves loading the page for each."""
    app = Playground(browser, server.url)
    app.page.add_init_script(FEWER_FRAMES)
    yield app
    app.leave()


@every_lesson
def test_a_lesson_can_be_walked_in_both_languages(api, reader, lesson):
    app = reader
    app.faults.clear()
    posted(api, f"{lesson.id}/check")
    page = opened(app, lesson.id)
    first = page.locator("html").get_attribute("lang")[:2]
    for language in sorted(("en", "zh"), key=lambda each: each != first):
        if language != first:
            press(page, "#language")
        expect(page.locator(".lesson-text > h2")).to_have_text(lesson.entry(language).title)
        press(page, "[data-step=question]")
        press(page, f"[data-option={lesson.plan.prediction.answer}]")
        app.until("document.querySelector('.outcome b')?.checkVisibility()")
        steps = page.evaluate(SEE_EVERY_STEP)
        for seen in steps:
            assert_all_is_written(seen)
        assert [seen["step"] for seen in steps] == lesson.in_language(language).steps
        assert {claim for seen in steps for claim in seen["held"]} == set(lesson.plan.claims)
        for view in lesson.plan.views:
            press(page, f"[data-view={view}]")
            app.until("!document.querySelector('.lesson-view :is([aria-busy=true], .waiting)')")
            seen = page.evaluate(SEE)
            assert not any(seen["alerts"])
            assert_all_is_written(seen)
    assert app.faults == []


def test_every_widget_has_the_same_words_in_both_languages(app):
    app.open_blank()
    views = [view for lesson in LESSONS.values() for view in lesson.plan.views.values()]
    for name in {view.widget for view in views if view.widget}:
        module = f"import(pageFile('views/lessons/widgets/{name}.js'))"
        strings = app.page.evaluate(f"{module}.then((widget) => widget.strings)")
        assert strings["en"].keys() == strings["zh"].keys(), name


def test_own_settings_can_break_a_claim_and_the_page_says_so(app):
    page = opened(app, "weight-decay")
    page.locator("[data-option=better]").click()
    expect(page.locator(".outcome")).to_contain_text("Not what you predicted")
    page.locator("[data-view=live]").click()
    expect(app.readout("step")).to_have_text("step 3,000")
    baseline = "trace('loss', 'twin_val_loss')?.x[0] === 0 && trace('loss', 'twin_val_loss').y[9]"
    app.until(baseline)
    undecayed, first = app.read(baseline), app.main_run()["id"]
    app.type_in("Strength λ", 0.0001)
    # The caption says that the dotted curves have no decay, whatever the reader sets.
    app.until(f"!chart('loss').layout.uirevision.includes('{first}') && {baseline} === {undecayed}")
    app.button("Check the claims with my settings").click()
    expect(page.locator("[data-claim=shrinks]")).to_contain_text("Did not hold")
    expect(page.locator(".check-status")).to_contain_text("did not hold")
    expect(page.locator(".check-status")).to_contain_text("0.5 → 0.0001")
    expect(page.locator("[data-claim=helps]")).to_contain_text("λ = 0.0001")
    expect(page.locator(".outcome")).to_be_empty()
    app.button("Back to the lesson’s settings").click()
    expect(page.locator("[data-claim=shrinks]")).to_have_attribute("data-holds", "true")


def test_a_restart_keeps_the_edit_that_the_lesson_makes(app):
    opened(app, "dropout")
    app.until("chart('loss')?.layout")
    first = app.main_run()["id"]
    app.type_in("Label noise, exact value", 0.3)
    app.until(f"chart('loss').layout.uirevision !== '{first}'")
    second = app.read("chart('loss').layout.uirevision")
    run = app.page.request.get(f"{app.url}api/runs/{second}").json()
    assert run["experiment"]["data"]["label_noise"] == 0.3
    assert run["experiment"]["model"]["dropout"] == 0
    assert [(edit["step"], edit["changes"]) for edit in run["edits"]] == [
        (1500, {"model": {"dropout": 0.5}})
    ]


def test_a_challenge_shows_the_run_that_it_judges_and_keeps_the_readers_work(app):
    page = opened(app, "first-steps")
    page.locator("[data-option=all]").click()
    page.locator("[data-step=challenge]").click()
    app.button("Check my answer").click()
    expect(page.locator(".outcome")).to_contain_text("Not yet")
    expect(app.readout("step")).to_have_text("step 30")
    expect(app.button("Step")).to_be_disabled()
    app.type_in("Learning rate", 3)
    expect(page.locator(".own-changes")).to_contain_text("0.01 → 3")
    expect(page.locator(".outcome")).to_be_empty()

    page.locator("[data-step=derivation]").click()
    page.locator("[data-step=challenge]").click()
    page.reload()
    expect(page.get_by_role("spinbutton", name="Learning rate")).to_have_value("3")
    with page.expect_response("**/challenge") as answer:
        app.button("Check my answer").click()
    expect(page.locator(".outcome")).to_contain_text("Solved")
    app.until("trace('loss', 'train_loss')?.x.at(-1) === 30")
    judged = answer.value.json()["goals"][0]["measured"]["smaller"]
    assert app.curve("train_loss")[30] == pytest.approx(judged)
    page.locator("[data-step=explanation]").click()
    expect(page.locator(".outcome")).to_contain_text("Not what you predicted")

    page.locator("[data-step=interview]").click()
    app.button("Go on in the playground").click()
    expect(page.locator(".playground")).to_be_visible()
    expect(page.locator("[data-control='model.dropout']")).to_be_visible()
    expect(page.get_by_role("spinbutton", name="Learning rate")).to_have_value("3")
    page.goto(f"{app.url}#/lessons")
    page.reload()
    expect(page.locator("[data-progress=solved]")).to_contain_text("First steps")
    opened(app, "k-fold").locator("[data-step=challenge]").click()
    page.get_by_label("Your answer").fill("61")
    page.locator("[data-step=derivation]").click()
    page.locator("[data-step=challenge]").click()
    press(page, "#language")
    expect(page.get_by_label("你的答案")).to_have_value("61")


def test_the_running_mean_of_the_masks_settles_only_if_they_are_scaled(app):
    app.page.goto(f"{app.url}#/lessons?id=dropout")
    app.page.locator("[data-step=derivation]").click()
    for scaling, share in (("Divide by 1 − p", 1), ("Do not divide", 0.5)):
        app.button(scaling).click()
        for _ in range(10):
            app.button("Draw 100").dispatch_event("click")
        total = "chart('masks').data[{}].y.reduce((a, b) => a + b)"
        ratio = f"{total.format(1)} / {total.format(2)}"
        app.until(f"chart('masks')?.data && Math.abs({ratio} - {share}) < 0.1")
