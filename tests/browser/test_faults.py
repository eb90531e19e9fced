"""What goes wrong in use, and what similar products got wrong."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import link_to
from tests.server.in_process import serving_in_thread


def test_a_diverged_run_keeps_its_picture_and_survives_a_reload(app):
    training = {"optimizer": "sgd", "learning_rate": 10}
    app.open({"data": {"source": "sine"}, "training": training})
    for _ in ("first", "reloaded"):
        step = expect_divergence(app)
        app.until("chart('picture').data?.at(-1).y.every(Number.isFinite)")
        assert app.number("step") <= step
        app.page.reload()

    expect_divergence(app)
    app.button("Export").click()
    with app.page.expect_download() as download:
        app.page.get_by_role("link", name="history.csv").click()
    assert download.value.failure() is None
    app.page.keyboard.press("Escape")

    app.type_in("Learning rate, exact value", 0.01)
    expect(app.notice("outcome.twin_diverged")).to_be_visible()


def expect_divergence(app) -> int:
    expect(app.notice("notice.diverged")).to_be_visible()
    expect(app.notice("diagnosis.exploding")).to_be_visible()
    step = app.main_run()["divergence"]["step"]
    expect(app.notice("notice.diverged")).to_contain_text(f"at step {step}.")
    return step


def test_decay_that_overshoots_shows_its_factor(app):
    app.open({"training": {"optimizer": "sgd", "learning_rate": 0.3, "weight_decay": 10}})
    remark = app.page.locator("[data-control='training.weight_decay'] .warning")
    expect(remark).to_contain_text("1 − rate × λ = −2: each step flips the weights")


def test_a_refused_value_is_explained_and_put_back(app):
    app.expect_error("status of 422")
    app.open({"model": {"dropout": 0.2}})
    app.type_in("Probability p, exact value", 1)
    expect(app.notice("notice.refused")).to_contain_text("it must be below 1")
    expect(app.page.get_by_role("spinbutton", name="Probability p")).to_have_value("0.2")


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (link_to({"model": {"hidden": [1_000_000]}}), "layer 1: it may be at most 1,024"),
        (link_to({"<img src=x>": 1}), "<img src=x>”. The link may come from a newer version"),
        (link_to({})[:-5], "This link is damaged"),
        (link_to({"seed": "0" * 2_000_000}), "This link is damaged"),
    ],
    ids=["too wide", "markup", "cut short", "unpacks too large"],
)
def test_a_bad_link_is_refused_and_the_opening_screen_trains(app, link, said):
    app.expect_error("status of 422")
    app.go(app.url + link)
    expect(app.notice("notice.refused")).to_contain_text(said)


@pytest.mark.parametrize(
    "histogram",
    [
        {"edges": [1e-12, 1.78e-12], "counts": [0], "zeros": 1000, "non_finite": 0, "rms": 0},
        {"edges": [1e-12, 1.78e-12], "counts": [0], "zeros": 0, "non_finite": 1000, "rms": None},
        {"edges": [1e-8, 1e-7, 1e3], "counts": [999, 1], "zeros": 0, "non_finite": 0, "rms": 31},
    ],
    ids=["all zero", "all NaN", "one outlier"],
)
def test_a_strange_histogram_has_a_visible_bar_for_every_value(app, histogram):
    app.open_blank()
    figure = app.page.evaluate(
        """async (magnitude) => {
            const { histogramsFigure } = await import(pageFile("figures/histograms.js"));
            await (await import(pageFile("i18n/index.js"))).loadWords("en");
            const drawing = { quantity: "gradients", layers: [{ magnitude }], twinLayers: [] };
            return histogramsFigure({ palette: { ink: "#000000" }, pixels: 200, ...drawing });
        }""",
        histogram,
    )
    _, bars, summaries, _ = figure["data"]
    low, high = figure["layout"]["xaxis"]["range"]
    assert all(low <= x <= high for x in bars["x"] if x is not None)
    tops = {y for y in bars["y"] if y}
    assert len(tops) == max(1, sum(map(bool, histogram["counts"])))
    assert min(tops) > 0.05
    assert "1,000 values" in summaries["hovertext"][0]


COLOUR_AT = """([canvas, across, up]) => {
    const [x, y] = [across * (canvas.width - 1), (1 - up) * (canvas.height - 1)];
    const [red, , blue, opacity] = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
    return opacity > 200 ? Number(red > blue) : null;
}"""


def test_a_class_is_in_the_same_place_in_thumbnail_boundary_and_tiles(app):
    app.open({"data": {"source": "xor", "noise": 0.0}, "training": {"steps": 200}}).finish(200)
    scene = app.page.request.get(f"{app.url}api/runs/{app.main_run()['id']}/scene").json()
    train = scene["train"]
    top_right = max(zip(*train["x"], train["y"], strict=True), key=lambda row: row[0] + row[1])[2]

    def classes_in(selector: str, up: float) -> set[int]:
        canvas = app.page.locator(selector).element_handle()
        spots = [(0.68 + i / 25, up + j / 25) for i in range(5) for j in range(5)]
        return {app.page.evaluate(COLOUR_AT, [canvas, *spot]) for spot in spots} - {None}

    for canvas in ("[data-thumbnail=xor]", "[data-backdrop]", "[data-neuron='3.0'] canvas"):
        assert classes_in(canvas, up=0.68) == {top_right}
        assert classes_in(canvas, up=0.16) == {1 - top_right}
    assert classes_in("[data-neuron='0.1'] canvas", up=0.68) == {1}


@pytest.mark.every_frame
def test_zoom_and_a_hidden_curve_outlast_the_stream(app):
    app.open({"training": {"steps": 100_000}})
    app.page.get_by_role("button", name="training").first.click()
    box = app.page.locator("[data-chart=loss]").bounding_box()
    app.page.mouse.move(box["x"] + 100, box["y"] + 40)
    app.page.mouse.down()
    app.page.mouse.move(box["x"] + 300, box["y"] + 100, steps=5)
    app.page.mouse.up()
    app.until("chart('loss').layout.xaxis.range[0] > 0")
    zoomed = app.read("chart('loss').layout.xaxis.range")

    # Far enough for the axis to have grown by itself, had the user not zoomed.
    app.choose("Pace", "Flat out")
    app.until("trace('loss', 'val_loss').x.at(-1) > 5000")
    assert app.read("chart('loss').layout.xaxis.range") == zoomed
    assert app.read("trace('loss', 'train_loss')") is None
    app.page.mouse.dblclick(box["x"] + 200, box["y"] + 60)
    app.until("chart('loss').layout.xaxis.range[0] === 0")


@pytest.mark.every_frame
def test_a_hidden_tab_gets_no_backlog_and_loses_no_history(app):
    frames = []
    app.page.on("websocket", lambda socket: socket.on("framereceived", lambda _: frames.append(1)))
    app.open({"training": {"steps": 600}})
    set_hidden = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    app.page.evaluate(set_hidden, True)
    run_url = f"{app.url}api/runs/{app.main_run()['id']}"
    seen = len(frames)
    app.page.request.get(run_url + "?wait=60")
    app.page.evaluate(set_hidden, False)
    app.finish(600)
    assert len(frames) - seen <= 8
    assert list(app.curve("gap")) == app.page.request.get(run_url + "/history").json()["step"]


def test_a_broken_connection_is_reported_and_resumes(app):
    app.page.add_init_script("""
        window.sockets = [];
        window.WebSocket = class extends WebSocket {
            constructor(url) { super(url); sockets.push(this); }
        };
        window.kinds = new Set();
        new MutationObserver((all) => all.forEach(({ target }) => kinds.add(target.dataset.kind)))
            .observe(document, { subtree: true, attributeFilter: ["data-kind"] });
    """)
    app.open({"training": {"steps": 1000}})
    run_id = app.main_run()["id"]
    app.read("sockets[0].close()")
    app.until("kinds.has('notice.disconnected')")
    app.finish(1000)
    expect(app.notice("notice.task")).to_be_visible()
    history = app.page.request.get(f"{app.url}api/runs/{run_id}/history").json()
    assert list(app.curve("val_loss").values()) == history["val_loss"]


def test_a_deleted_run_is_said_to_be_and_is_trained_again_only_on_request(app):
    app.open({"model": {"hidden": [3]}, "training": {"steps": 100}}).finish(100)
    curve = app.curve("val_loss")
    app.page.request.delete(f"{app.url}api/runs/{app.main_run()['id']}")
    expect(app.notice("notice.deleted")).to_be_visible()
    assert app.main_run()["experiment"]["model"]["hidden"] != [3]
    app.button("Train it again").click()
    app.until("trace('loss', 'val_loss').x.at(-1) === 100")
    assert app.curve("val_loss") == curve


def test_a_dialog_that_cannot_be_fetched_says_so_and_back_closes_one(app):
    app.expect_error("ERR_FAILED")
    app.open({"training": {"steps": 0}})
    app.page.route("**/dialogs/keep.js", lambda route: route.abort())
    app.button("Keep").click()
    expect(app.notice("notice.refused")).to_contain_text("reload the page")

    for name in ("My runs", "Playground"):
        app.page.get_by_role("link", name=name, exact=True).click()
    app.button("Export").click()
    expect(app.page.locator("dialog")).to_be_visible()
    app.page.go_back()
    expect(app.page.locator("dialog")).to_have_count(0)


def test_a_dialog_opened_during_a_restart_is_about_the_new_run(app):
    app.open({"training": {"steps": 0}})
    old = app.main_run()["id"]
    app.page.evaluate("""() => {
        const buttons = [...document.querySelectorAll("button")];
        for (const name of ["New weights", "Export"]) {
            buttons.find((each) => each.textContent === name).click();
        }
    }""")
    assert old not in app.page.get_by_role("link", name="history.csv").get_attribute("href")


def test_the_key_is_asked_for_and_taken_out_of_the_address(visit, tmp_path):
    with serving_in_thread(tmp_path, key="open-sesame") as url:
        stranger = visit(url)
        stranger.expect_error("status of 401")
        stranger.page.goto(stranger.url)
        key = stranger.page.get_by_label("Key")
        key.fill("wrong")
        key.press("Enter")
        expect(stranger.page.get_by_role("alert")).to_contain_text("not accepted")
        key.fill(stranger.url + "?key=open-sesame")
        key.press("Enter")
        expect(stranger.notice("notice.task")).to_be_visible()
        stranger.page.goto("about:blank")

        invited = visit(url)
        invited.go(invited.url + "?key=open-sesame")
        assert invited.page.url == invited.url
        invited.page.goto("about:blank")
