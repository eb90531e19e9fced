"""Share links and exports."""

import json
import shlex
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import Playground

SHORT = {"seed": 5, "training": {"steps": 200}}


def edited(app: Playground) -> None:
    app.open(SHORT).finish(200)
    app.switch("Dropout").click()
    app.finish(1500)


def test_a_link_gives_another_visitor_the_same_curve_while_others_train(app, visit):
    edited(app)
    curve = app.curve("val_loss")
    app.button("Share").click()
    box = app.page.get_by_role("textbox", name="Link")
    expect(box).not_to_have_value("")
    link = box.input_value()
    run_id = app.main_run()["id"]
    assert run_id not in link
    app.page.keyboard.press("Escape")
    app.choose("Pace", "200 steps/s")
    app.button("Train more").click()

    reader = visit().go(link)
    reader.finish(1500)
    assert reader.curve("val_loss") == curve
    assert reader.main_run()["id"] != run_id
    expect(reader.switch("Dropout")).to_be_checked()
    reader.until("trace('loss', 'twin_val_loss')?.x.at(-1) === 1500")


def test_a_teacher_locks_and_hides_controls(app, visit):
    app.open()
    app.button("Share").click()
    dialog = app.page.get_by_role("dialog")
    box = dialog.get_by_role("textbox", name="Link")
    dialog.get_by_text("For teachers").click()
    for name, how in (("Dropout", "locked"), ("Activation", "hidden")):
        expect(box).not_to_have_value("")
        before = box.input_value()
        dialog.get_by_role("combobox", name=name, exact=True).select_option(how)
        expect(box).not_to_have_value(before)
    link = box.input_value()
    app.page.goto("about:blank")

    student = visit().go(link)
    expect(student.switch("Dropout")).to_be_disabled()
    expect(student.button("ReLU")).to_have_count(0)
    expect(student.switch("Weight decay")).to_be_enabled()
    student.choose("Pace", "Flat out")
    student.notice("diagnosis.overfitting").get_by_role("button").click()
    expect(student.switch("Weight decay")).to_be_checked()
    expect(student.switch("Dropout")).not_to_be_checked()


def test_every_export_holds_what_it_says(app):
    edited(app)
    app.button("Export").click()

    def downloaded(role: str, name: str) -> bytes:
        with app.page.expect_download() as download:
            app.page.get_by_role(role, name=name).click()
        return Path(download.value.path()).read_bytes()

    assert downloaded("link", "history.csv").splitlines()[-1].startswith(b"1500,")
    assert b"layers.0.weight" in downloaded("link", "weights.safetensors")
    expect(app.page.get_by_role("dialog")).to_contain_text("trains it to step 1,500")
    assert b"STEPS = 1500" in downloaded("link", "script.py")
    assert downloaded("button", "Gradients in each layer, PNG").startswith(b"\x89PNG")
    curves = downloaded("button", "Training curves, SVG").decode()
    assert "without the change" in curves
    viewer = app.page.context.new_page()
    viewer.set_content(curves)
    legend, label = (
        viewer.locator(part).bounding_box() for part in (".legend", ".shape-label-text")
    )
    viewer.close()
    assert 0 <= legend["y"] < legend["y"] + legend["height"] <= label["y"]
    assert b"<image" in downloaded("button", "What the network learned, SVG")

    command = app.page.get_by_role("textbox", name="From the command line").input_value()
    _, url, _, _, _, body = shlex.split(command.replace("\\\n", ""))
    app.page.get_by_text("On Windows").click()
    assert downloaded("link", "run.json").decode() == body
    assert app.page.get_by_role("textbox", name="On Windows").input_value() == (
        f'curl.exe "{url}" -H "Content-Type: application/json" -d "@run.json"'
    )
    made = app.page.request.post(url, data=json.loads(body)).json()
    repeated = app.page.request.get(f"{app.url}api/runs/{made['id']}?wait=60").json()
    assert repeated["frame"]["val_loss"] == app.curve("val_loss")[1500]
