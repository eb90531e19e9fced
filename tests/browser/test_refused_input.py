"""Bad input is refused under the label of its own control, and changes nothing."""

import pytest
from playwright.sync_api import expect

STILL = {"model": {"hidden": [4, 4]}, "training": {"steps": 0}}


def test_a_bad_number_is_refused_by_its_label_and_the_box_springs_back(app):
    app.expect_error("422")
    app.open(STILL).unfold("network")
    run = app.main_run()
    for box, typed, kept, refusal in [
        ("Hidden layers, exact", -1, "2", "Hidden layers: it must be at least 0."),
        ("Hidden layers, exact", 2.5, "2", "Hidden layers: it must be a whole number."),
        ("Hidden layers, exact", 101, "2", "Hidden layers: it may be at most 100."),
        ("Units in hidden layer 2", 0, "4", "Units in hidden layer 2: it must be at least 1."),
        ("Probability p in hidden layer 2", 1, "0", "Probability p in hidden layer 2: it must be"),
    ]:
        app.type_in(box, typed)
        expect(app.notice("notice.refused")).to_contain_text(refusal)
        expect(app.page.get_by_role("spinbutton", name=box)).to_have_value(kept)
    assert (app.main_run()["id"], app.main_run()["edits"]) == (run["id"], [])


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "Dropout: it needs one probability for each of the 2 hidden layers."),
        ("zh", "丢弃法：2 个隐藏层需要各有一个概率。"),
    ],
)
def test_a_links_bad_edit_is_explained_in_the_readers_language(app, api, language, expected):
    edits = [{"step": 1, "changes": {"model": {"dropout": [0.5]}}}]
    (problem,) = api.post("/api/runs/replay", json={"edits": edits}).json()["detail"]
    app.open_blank()
    explain = """async ([language, problem]) => {
        (await import(pageFile('state/store.js'))).update({ language });
        await (await import(pageFile('i18n/index.js'))).loadWords(language);
        return (await import(pageFile('i18n/names.js'))).problemText(problem);
    }"""
    assert app.page.evaluate(explain, [language, problem]) == expected


def test_a_deep_drawing_shows_that_it_scrolls_and_formulas_keep_their_clauses(app):
    page = app.open({"model": {"hidden": [4] * 10}, "training": {"steps": 0}}).page
    left, right = page.locator(".scroll-cue.left"), page.locator(".scroll-cue.right")
    expect(right).to_be_visible()
    expect(left).to_be_hidden()
    right.click()
    expect(left).to_be_visible()

    clause = page.locator("[data-control='model.dropout'] .formula > span").last
    expect(clause).to_have_text("else h / (1 − p)")
    assert clause.bounding_box()["height"] < 20  # One line.
