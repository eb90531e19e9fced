"""The network drawing, the views of each layer, and diagnoses."""

import pytest
from playwright.sync_api import expect

from gradarium.spec.presets import PRESETS
from tests.building import experiment

SMALL = {"model": {"hidden": [4, 3]}, "training": {"steps": 100}}


def history_of(app, run):
    return app.page.request.get(f"{app.url}api/runs/{run['id']}/history").json()


def widths_of_rows(app, chart):
    """The share of the axis that each layer's histogram spans. A row begins at a whole y."""
    trace = app.read(f"trace('{chart}', 'run')")
    low, high = app.read(f"chart('{chart}').layout.xaxis.range")
    rows = {}
    for x, y in zip(trace["x"], trace["y"], strict=True):
        if x is not None:
            rows.setdefault(int(y), []).append(x)
    return [(max(row) - min(row)) / (high - low) for row in rows.values()]


def test_a_neuron_enlarges_and_a_weight_set_by_hand_is_an_edit(app):
    app.open(SMALL).finish(100)
    app.page.locator("[data-neuron='2.1']").hover()
    expect(app.page.get_by_role("tooltip")).to_contain_text("Bias")
    app.page.locator("[data-neuron='2.1']").click()
    expect(app.page.locator(".close-up canvas")).to_have_attribute("width", "64")
    app.type_in("from unit 3", 7.5)
    expect(app.page.locator(".notices")).to_contain_text("A weight set by hand at step 100")
    (edit,) = app.main_run()["edits"]
    assert edit["changes"]["weights"] == [{"layer": 1, "unit": 1, "source": 2, "value": 7.5}]


def test_a_weight_is_not_rewritten_while_it_is_selected(app):
    app.open({"model": {"hidden": [4, 3]}, "training": {"steps": 100_000}})
    app.page.locator("[data-neuron='2.1']").click()
    chosen, other = (app.page.get_by_role("spinbutton", name=f"from unit {n}") for n in (1, 2))
    expect(chosen).not_to_have_value("")
    chosen.select_text()
    selected = chosen.input_value()
    for _ in range(3):
        expect(other).not_to_have_value(other.input_value())
    assert chosen.input_value() == selected
    with app.page.expect_request(lambda request: '"weights"' in (request.post_data or "")) as sent:
        app.page.keyboard.type("3\n")
    assert sent.value.post_data_json["weights"] == [
        {"layer": 1, "unit": 1, "source": 0, "value": 3}
    ]


def test_a_wire_tells_its_weight(app):
    app.open({"data": {"inputs": ["x1"]}, "model": {"hidden": []}, "training": {"steps": 10}})
    app.finish(10)
    app.page.locator(".wires").hover()
    start, end = (app.page.locator(f"[data-neuron='{n}.0']").bounding_box() for n in (0, 1))
    app.page.mouse.move((start["x"] + end["x"]) / 2, start["y"] + start["height"] / 2)
    run_id = app.main_run()["id"]
    neuron = app.page.request.get(f"{app.url}api/runs/{run_id}/neuron?layer=1&unit=0").json()
    weight = f"{neuron['weights'][0]:#.3g}".replace("-", "−")
    expect(app.page.get_by_role("tooltip")).to_contain_text(f"Weight {weight}, from input x₁")


def test_inputs_switch_on_and_dropped_units_are_marked(app):
    app.open({"model": {"hidden": [8], "dropout": 0.9}, "training": {"steps": 10}})
    expect(app.page.locator("[data-mark=dropped]").first).to_be_visible()
    app.button("x₁x₂").click()
    expect(app.page.locator("[data-neuron^='0.']")).to_have_count(3)
    assert app.main_run()["experiment"]["data"]["inputs"] == ["x1", "x2", "x1_x2"]


def test_digits_show_first_layer_weights_as_images(app):
    app.open({"data": {"source": "digits"}, "training": {"steps": 10}})
    expect(app.page.locator("[data-neuron='1.0'] canvas")).to_have_attribute("width", "8")


def test_every_view_of_the_layers_draws_beside_the_twin(app):
    app.open(SMALL).finish(100)
    app.switch("Dropout").click()
    app.finish(1500)
    for tab, name in (("Activations", "activations"), ("Weights", "weights")):
        app.button(tab).click()
        app.until(f"trace('{name}', 'run')?.x.length && trace('{name}', 'twin').x.length")
    app.button("With signs").click()
    app.button("Activations").click()
    app.until("chart('activations')?.layout?.xaxis.title.text.startsWith('activation h')")
    widths = widths_of_rows(app, "activations")
    assert len(widths) == 3
    assert min(widths[:2]) > 0.5  # tanh's, whatever the size of the logits.

    app.button("Health").click()
    expect(app.page.locator(".vitals tbody tr")).to_have_count(3)
    expect(app.page.locator(".vitals tbody tr").first).to_contain_text("%)")
    cells = app.page.locator(".vitals td")
    assert cells.evaluate_all("(all) => all.every((td) => td.scrollWidth <= td.clientWidth)")

    app.button("Over time").click()
    app.button("Variance").click()
    app.until("chart('over_time')?.layout?.uirevision.endsWith('activation_variance')")
    assert app.read("chart('over_time').data.length") == 6
    for row in ("y", "y2", "y3"):
        assert app.page.locator(f"[data-chart=over_time] .{row}tick").count() >= 3

    app.button("Update ÷ weight").click()
    app.until("chart('over_time').layout.uirevision.endsWith('update_ratio')")
    history = history_of(app, app.main_run())
    assert app.read("chart('over_time').data.at(-1).y") == history["layers.2.update_ratio"]


def test_scores_and_rates_are_drawn_by_epoch_and_a_longer_pin_is_whole(app):
    training = {"steps": 40, "batch_size": 50, "schedule": "linear", "schedule_steps": 40}
    longer = {"model": {"hidden": [4]}, "training": {"steps": 90, "batch_size": 20}}
    runs = [
        app.page.request.post(f"{app.url}api/runs", data=experiment).json()
        for experiment in (longer | {"training": training}, longer)
    ]
    for run in runs:
        app.page.request.get(f"{app.url}api/runs/{run['id']}?wait=60")
    own, pinned = (history_of(app, run) for run in runs)
    app.go(f"{app.url}#/playground?run={runs[0]['id']}&against={runs[1]['id']}")
    app.until("chart('loss').layout.xaxis.range[1] === 90")
    expect(app.page.locator("[data-chart=loss] .textpoint")).to_have_text(["A", "A"])

    app.choose("Bottom axis", "epoch")
    for plot, column in (("score", "val_accuracy"), ("learning_rate", "learning_rate")):
        app.choose("Lower plot", plot)
        app.until(f"trace('loss', '{column}')?.x.at(-1) === 20")  # 40 steps of 50 of 100 rows.
        assert app.curve(column) == dict(zip(own["epoch"], own[column], strict=True))
        pin = app.read("chart('loss').data.find((each) => each.yaxis === 'y2')")
        assert (pin["x"], pin["y"]) == (pytest.approx(pinned["epoch"]), pinned[column])


def test_theory_is_drawn_only_where_it_applies(app):
    app.open(SMALL).finish(100)
    app.button("Theory").click()
    app.until("chart('theory')?.data?.some((each) => each.name === 'mean-field')")
    app.button("Now").click()
    expect(app.page.locator("[data-no-theory=trained]")).to_be_visible()
    app.until("chart('theory').data.every((each) => each.name === 'measured')")


@pytest.mark.parametrize("code", ["vanishing", "dead_units"])
def test_one_click_tries_a_fix_beside_the_ailing_run(app, code):
    app.open()
    app.choose("Pace", "Flat out")
    app.choose("Examples", code)
    expect(app.notice(f"diagnosis.{code}")).to_contain_text("hidden")
    app.finish(1500)
    app.notice(f"diagnosis.{code}").get_by_role("button").click()
    expect(app.notice("outcome.better")).to_contain_text("At step 1,500")
    assert app.main_run()["edits"] == []


@pytest.mark.parametrize(
    ("rows", "examples"),
    [(256, "all the training examples"), (1500, "all 1,000 training examples checked (of 1,500)")],
)
def test_a_dead_unit_is_said_to_be_off_only_for_the_examples_that_were_checked(app, rows, examples):
    start = experiment(PRESETS["dead_units"], data__train_rows=rows, training__steps=300)
    app.open(start.model_dump(mode="json")).finish(300)
    expect(app.notice("diagnosis.dead_units")).to_contain_text(f"off for {examples},")
    crossed_out = app.page.locator("[data-mark=dead]").first
    assert f"off for {examples}," in crossed_out.get_attribute("data-tip")
    app.button("Health").click()
    heading = app.page.get_by_role("columnheader", name="Dead")
    assert f"off for {examples}." in heading.get_attribute("data-tip")


def test_overfitting_from_the_start_is_put_in_its_own_words(app):
    app.open({"data": {"source": "linear", "features": 1000}, "training": {"steps": 300}})
    expect(app.notice("diagnosis.overfitting")).to_contain_text("a plain guess scores")
    expect(app.notice("diagnosis.overfitting")).not_to_contain_text("undefined")


def test_over_time_says_which_layers_it_draws_and_offers_the_others(app):
    app.open({"model": {"hidden": [4] * 9}, "training": {"steps": 10}})
    app.button("Over time").click()
    drawn = "chart('over_time')?.data?.map((each) => each.name).join() === '{}'"
    app.until(drawn.format("hidden 1,hidden 4,hidden 7,output"))
    expect(app.page.locator("[data-panel=layers] option:checked")).to_have_text("4 of 10 layers")
    app.choose("Layers drawn", "hidden 7 to output")
    app.until(drawn.format("hidden 7,hidden 8,hidden 9,output"))
