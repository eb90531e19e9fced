"""The navigation bar, and sweeps and folds on the Studies page."""

import csv
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pydantic import ValidationError

from gradarium.spec.experiment import Experiment
from gradarium.spec.presets import PRESETS
from gradarium.spec.sources import SOURCES
from gradarium.spec.study import StudyRequest

QUICK = {"data": {"label_noise": 0.1}, "model": {"hidden": [8]}, "training": {"steps": 60}}
ENDLESS = {"model": {"hidden": [8]}, "training": {"steps": 10_000_000}}
BUILT_IN = [name for name, source in SOURCES.items() if source.origin != "user"]


def go_to(app, page):
    app.page.get_by_role("link", name=page, exact=True).click()


def ended(app, state="finished"):
    """The study on show, as the server has it."""
    expect(app.page.locator(".finding")).to_have_attribute("data-state", state)
    return app.page.request.get(f"{app.url}api/studies/{app.page.url.split('id=')[1]}").json()


def reopened(app, state="finished", **request):
    app.page.goto(app.url + "#/studies")
    made = app.page.request.post(app.url + "api/studies", data=request).json()
    app.page.goto(f"{app.url}#/studies?id={made['id']}")
    return ended(app, state)


def means(study, score):
    return [cell["scores"][score]["mean"] for cell in study["cells"]]


def test_the_run_rests_while_no_page_shows_it(app):
    app.page.goto(app.url + "#/studies")
    expect(app.page.get_by_role("form", name="Set up a study")).to_be_visible()
    expect(app.button("Share")).to_be_hidden()
    assert app.runs() == []

    app.open(ENDLESS)
    expect(app.button("Pause")).to_be_visible()
    with app.page.expect_response(re.compile("/pause")) as pausing:
        go_to(app, "Studies")
    paused = pausing.value.json()
    assert paused["state"] == "paused"
    for come_back in (app.page.go_back, lambda: go_to(app, "Playground")):
        with app.page.expect_response(re.compile(f"{paused['id']}/resume")):
            come_back()
        expect(app.button("Pause")).to_be_visible()
        expect(app.button("Share")).to_be_visible()
        with app.page.expect_response(re.compile("/pause")):
            go_to(app, "Studies")


def test_a_link_sweeps_the_playgrounds_settings_and_a_cell_opens_there(app):
    app.open(QUICK)
    app.page.goto(app.url + "#/studies?vary=training.learning_rate")
    study = ended(app)
    assert study["request"]["experiment"]["model"]["hidden"] == [8]
    losses = means(study, "val_loss")
    app.until(f"String(trace('study', 'val_loss')?.y) === String({losses})")
    best = study["cells"][np.argmin(losses)]
    rate = best["settings"]["training.learning_rate"]
    expect(app.page.locator(".finding strong")).to_contain_text(f"Learning rate = {rate:g},")
    expect(app.page.locator(".cell-pictures canvas")).to_have_count(len(losses))

    app.choose("Score", "accuracy")
    app.until(f"String(trace('study', 'accuracy')?.y) === String({means(study, 'accuracy')})")
    app.choose("Score", "val_loss")
    with app.page.expect_download() as download:
        go_to(app, "Download CSV")
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert "training.learning_rate" in next(csv.reader(file))

    app.page.locator(".cell-pictures [data-best]").click()
    expect(app.page.get_by_role("spinbutton", name="Learning rate")).to_have_value(f"{rate:g}")
    app.finish(60)
    first_model = best["scores"]["val_loss"]["values"][0]
    assert app.curve("val_loss")[60] == pytest.approx(first_model, rel=1e-3)
    app.page.go_back()
    assert ended(app)["id"] == study["id"]


def test_two_settings_make_a_heatmap_with_each_number_in_its_place(app):
    app.open(QUICK)
    go_to(app, "Studies")
    app.choose("Vary", "model.hidden")
    layers = app.page.get_by_role("textbox", name="Values of Hidden layers")
    layers.fill("0, wide")
    assert not layers.evaluate("box => box.checkValidity()")
    layers.fill("0，4-4, 16")
    app.choose("And vary", "training.optimizer")
    for left_out in ("momentum", "AdaGrad", "RMSProp"):
        app.button(left_out).click()
    app.type_in("Repeats (seeds)", 2)
    study = ended(app)
    vary = {"model.hidden": [[], [4, 4], [16]], "training.optimizer": ["sgd", "adam"]}
    assert (study["request"]["vary"], study["models"]) == (vary, 12)
    expect(app.page.locator("[data-chart=study]").get_by_text("★")).to_be_visible()
    drawn = app.read("['x', 'y', 'text'].map((key) => trace('study', 'numbers')[key])")
    for cell, x, y, text in zip(study["cells"], *drawn, strict=True):
        assert cell["settings"] == dict(
            zip(vary, [[[], [4, 4], [16]][x], ["sgd", "adam"][y]], strict=True)
        )
        assert float(text.lstrip("★≈")) == pytest.approx(cell["scores"]["val_loss"]["mean"], 1e-2)


def test_k_fold_draws_each_fold_beside_its_score(app):
    app.page.goto(app.url + "#/studies")
    app.page.get_by_role("button", name="K-fold on 60 examples").click()
    scores = ended(app)["cells"][0]["scores"]["accuracy"]["values"]
    expect(app.page.locator(".fold-score")).to_have_text([f"{score:.1%}" for score in scores])
    expect(app.page.get_by_role("img", name="Trained on 48 examples, scored on 12.")).to_have_count(
        5
    )
    summary = f"{np.mean(scores):.1%} ± {np.std(scores, ddof=1):.1%}"
    expect(app.page.locator(".finding strong")).to_contain_text(summary)

    # The opened cell is one fold. A sweep from there must still train on what its form says.
    app.page.locator(".cell-table").get_by_role("button").click()
    expect(app.readout("step")).to_be_visible()
    app.until("trace('loss', 'val_loss')")
    go_to(app, "Studies")
    app.choose("Start from", "playground")
    expect(app.page.get_by_role("combobox", name="K-fold")).to_have_value("")
    expect(app.page.get_by_role("form")).to_contain_text("Training examples: 48")
    app.choose("Vary", "")
    app.type_in("Repeats (seeds)", 1)
    expect(app.page.locator(".earlier-studies")).to_contain_text("5 folds")
    data = ended(app)["request"]["experiment"]["data"]
    assert (data["train_rows"], data["folds"]) == (48, None)


def test_a_draft_survives_a_reload_and_a_failed_cell_says_why(app):
    few = QUICK | {"data": {"train_rows": 3}}
    reopened(app, experiment=few, vary={"data.validation_rows": [50, 1]}, folds=3)
    expect(app.page.locator(".cell-table tr").last).to_contain_text("too few for 3 folds")
    values = app.page.get_by_role("textbox", name="Values of Validation examples")
    values.fill("100, many")
    app.choose("K-fold", "4")
    app.page.reload()
    expect(values).to_have_value("100, many")
    expect(app.page.locator(".read-as")).to_contain_text("“many” is not a number")
    expect(app.button("Train 8 models")).to_be_visible()


def test_l1_paths_end_in_exact_zeros(app):
    experiment = {
        "data": {"source": "linear", "features": 30, "informative": 3},
        "model": {"hidden": []},
        "training": {"optimizer": "sgd", "learning_rate": 0.1, "steps": 200},
    }
    reopened(app, experiment=experiment, vary={"training.l1": [5, 0, 0.3]})
    app.until("String(trace('weight_paths', 'zeros')?.y) === '0,27,30'")


def test_diverged_cancelled_refused_and_lost_studies_say_so(app):
    line = {"data": {"source": "plane"}, "model": {"hidden": []}}
    experiment = line | {"training": {"optimizer": "sgd", "steps": 200}}
    reopened(app, experiment=experiment, vary={"training.learning_rate": [1e-4, 0.1, 10]}, seeds=3)
    expect(app.page.locator(".finding")).to_contain_text("Diverged: 3 of 9 models")
    expect(app.page.locator(".finding")).to_have_attribute("data-verdict", "clear")
    expect(app.page.locator(".cell-table tr").last).to_contain_text("3 of 3 diverged")

    app.type_in("Steps for each model", 10_000_000)
    app.button("Cancel").click()
    ended(app, "cancelled")
    expect(app.page.locator(".finding")).to_contain_text("Cancelled after")
    app.button("Go on").click()
    ended(app, "running")
    app.button("Cancel").click()
    ended(app, "cancelled")

    app.expect_error("status of 4")
    app.type_in("Repeats (seeds)", 1000)
    expect(app.page.get_by_role("alert").first).to_contain_text("at most 200")
    app.page.goto(app.url + "#/studies?id=nothing")
    expect(app.page.get_by_role("alert").last).to_contain_text("no longer has this study")


TYPED = [
    ("integer", "100, 2,500", [100, 2500]),
    ("integer", "100,2,500", [100, 2500]),
    ("integer", "10,100,500", [10, 100, 500]),
    ("integer", "10,100, 500", [10, 100, 500]),
    ("integer", "500, 100, 10", [500, 100, 10]),
    ("integer", "１００，２，５００、1e3", [100, 2, 500, 1000]),
    ("integer", "500 1,000; 20,000,", [500, 1000, 20000]),
    ("integer", "1, 2,500", "unclear_comma"),
    ("integer", "1,000", [1000]),
    ("integer", "10 000", "leading_zero"),
    ("integer", "2.5", "not_whole"),
    ("number", "0,0.1,0.25, −1 0。5 0.1", [0, 0.1, 0.25, -1, 0.5]),
    ("number", "0,1; 0,5", "unclear_comma"),
    ("number", "0,01", "leading_zero"),
    ("number", "10%", "not_a_number"),
    ("number", "0x10", "not_a_number"),
    ("number", " ， ", "empty"),
    ("layers", "0，64 - 64, 8", [[], [64, 64], [8]]),
    ("layers", "-1", "not_layers"),
    ("layers", "8--4", "not_layers"),
]


def test_typed_values_are_read_rightly_or_refused_with_the_cause(app):
    app.open_blank()
    readings = app.page.evaluate(
        """(cases) => import(pageFile('views/studies/typed-values.js')).then(({readValues}) =>
            cases.map(([kind, text]) => readValues(text, kind)))""",
        TYPED,
    )
    read = [reading.get("values") or reading["fault"] for reading in readings]
    assert read == [expected for _, _, expected in TYPED]


def test_the_suggested_values_of_every_setting_are_allowed(app):
    app.page.goto(app.url + "#/studies")
    expect(app.page.get_by_role("form", name="Set up a study")).to_be_visible()
    starts = [each.model_dump() for each in PRESETS.values()]
    starts += [Experiment(data={"source": name}).model_dump() for name in BUILT_IN]
    starts += [
        Experiment(model={"kind": kind}).model_dump() for kind in ("logistic", "svm", "tree")
    ]
    requests = app.page.evaluate(
        """async (starts) => {
            const drafts = await import(pageFile('views/studies/draft.js'));
            const { state } = await import(pageFile('state/store.js'));
            return starts.flatMap((experiment) => {
                drafts.draftFromRequest('study', { experiment });
                const draft = drafts.draft.value;
                return Object.keys(state.catalog.settings)
                    .filter((field) => drafts.canVary(draft.settings, field))
                    .map((field) => [drafts.sweepOf(field, draft.settings)])
                    .map((sweeps) => drafts.requestOf({ ...draft, sweeps }));
            });
        }""",
        starts,
    )
    refused = []
    for request in map(StudyRequest.model_validate, requests):
        ((field, values),) = request.vary.items()
        for value in values:
            try:
                request.experiment.with_settings({field: value})
            except ValidationError:
                refused.append((request.experiment.data.source, field, value))
    assert len(requests) > 500
    assert refused == []
