"""Twins, the timeline, the ten-seed check and pins."""

from playwright.sync_api import expect

from tests.browser.driver import Playground, link_to

OVERFITTED = {"data": {"label_noise": 0.1}, "training": {"steps": 1000}}
BACKDROP = "document.querySelector('[data-backdrop]').toDataURL()"


def rescued(app: Playground) -> None:
    app.open(OVERFITTED).finish(1000)
    app.switch("Dropout").click()
    app.finish(2000)
    expect(app.notice("outcome.better")).to_contain_text("At step 2,000")
    app.until("trace('loss', 'twin_val_loss')?.x.at(-1) === 2000")


def test_the_twin_is_the_run_without_the_change_and_ten_seeds_agree(app):
    rescued(app)
    untouched = OVERFITTED | {"training": {"steps": 2000}}
    made = app.page.request.post(app.url + "api/runs", data=untouched).json()
    plain = app.page.request.get(f"{app.url}api/runs/{made['id']}?wait=60").json()["frame"]
    app.page.request.delete(f"{app.url}api/runs/{made['id']}")
    assert app.curve("twin_val_loss")[2000] == plain["val_loss"]
    own = app.curve("val_loss")[2000]
    expect(app.notice("outcome.better")).to_contain_text(
        f"loss {own:#.3g} (without the change {plain['val_loss']:#.3g}), gap "
    )
    app.until("trace('gradients', 'twin').x.length > 0")

    with_dropout = app.read(BACKDROP)
    app.button("Without").click()
    app.until(f"{BACKDROP} !== '{with_dropout}'")

    app.button("Check on 10 seeds").click()
    expect(app.notice("seeds.better")).to_contain_text("seeds of 10")
    app.until("chart('loss').data.filter((each) => each.fill === 'toself').length === 6")


def test_neither_luck_nor_a_trivial_change_is_said_to_help(app):
    app.open({"model": {"hidden": [8]}, "training": {"steps": 400}}).finish(400)
    app.button("New weights").click()
    expect(app.notice("outcome.luck")).to_contain_text("At step 400")
    app.unfold("remedies")
    app.type_in("Clip gradients at, exact value", 1000)
    app.finish(1500)
    expect(app.notice("outcome.level")).to_contain_text("At step 1,500")
    app.button("Check on 10 seeds").click()
    expect(app.notice("seeds.unclear")).to_be_visible()


def test_unlike_losses_get_no_verdict(app):
    app.open({"training": {"steps": 100}}).finish(100)
    app.button("circles").click()
    expect(app.notice("outcome.other_data")).to_be_visible()
    app.choose("Data", "sine")
    expect(app.notice("outcome.other_data")).to_contain_text("→ sine")
    app.until("!trace('loss', 'twin_val_loss')")


def test_a_drag_is_one_change(app):
    app.open()
    slider = app.page.get_by_role("slider", name="Probability p").bounding_box()
    y = slider["y"] + slider["height"] / 2
    app.page.mouse.move(slider["x"] + 10, y)
    app.page.mouse.down()
    app.until("trace('loss', 'twin_val_loss')")
    app.page.mouse.move(slider["x"] + slider["width"] - 1, y, steps=30)
    app.page.mouse.up()

    expect(app.page.locator(".notices")).to_contain_text("Dropout 0 → 0.95")
    expect(app.page.locator(".marks button")).to_have_count(1)
    run, twin = sorted(app.runs(), key=lambda each: each["follows"] is not None)
    assert len(run["edits"]) > 1
    assert not any("model" in edit["changes"] for edit in twin["edits"])


def test_a_change_before_a_links_own_is_the_one_that_is_named(app):
    dropout = {"step": 2900, "changes": {"model": {"dropout": 0.5}}}
    app.go(app.url + link_to({"model": {"hidden": [4]}}, edits=[dropout]))
    expect(app.notice("outcome.ahead")).to_contain_text("Dropout 0 → 0.5 at step 2,900")
    app.button("Pause").click()
    app.switch("Weight decay").click()
    expect(app.notice("outcome.paused")).to_contain_text("Weight decay 0 → 0.005")
    expect(app.notice("outcome.paused")).not_to_contain_text("Dropout")
    app.until("chart('loss').layout.shapes.at(-1).label.text === 'Weight decay 0 → 0.005'")


def test_scrubbing_shows_an_earlier_step_and_training_goes_on_from_it(app):
    app.open(OVERFITTED).finish(1000)
    before, last_picture = app.curve("val_loss"), app.read(BACKDROP)
    last_histograms = app.read("trace('gradients', 'run').y.join()")

    app.page.get_by_role("slider", name="Timeline").fill("200")
    expect(app.readout("step")).to_have_text("step 200")
    expect(app.readout("val_loss")).to_have_text(f"{before[200]:#.3g}")
    assert app.read(BACKDROP) != last_picture
    app.until(f"trace('gradients', 'run').y.join() !== '{last_histograms}'")

    app.switch("Weight decay").click()
    app.finish(1500)
    after = app.curve("val_loss")
    assert all(after[step] == loss for step, loss in before.items() if step <= 200)
    assert after[1000] < before[1000]
    app.until("trace('loss', 'twin_val_loss')?.x.at(-1) === 1500")
    assert app.curve("twin_val_loss")[1000] == before[1000]
    assert len(app.runs()) == 2


def test_a_pin_outlasts_restarts_and_a_reload_and_lists_what_differs(app):
    app.open({"training": {"steps": 100}}).finish(100)
    pinned = list(app.curve("val_loss").values())
    app.button("Pin").click()
    app.button("sigmoid").click()
    app.choose("Init", "he_normal")
    pins = app.page.locator(".pins")
    expect(pins).to_contain_text("Activation tanh → sigmoid, Init Xavier normal → He normal")
    app.page.reload()
    expect(pins).to_contain_text("Init Xavier normal → He normal")
    app.until("chart('loss').data?.[0].name === 'A, validation'")
    assert app.read("chart('loss').data[0].y") == pinned
    app.button("Remove pin A").click()
    expect(pins).to_be_empty()
