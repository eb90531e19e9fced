"""Chosen panels alone: on a projector, and in a frame on another site."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.driver import link_to
from tests.exercise_links import START
from tests.server.in_process import serving_in_thread

KEY = "open sesame/="
OVERFLOW = "(show) => [show.scrollWidth - show.clientWidth, show.scrollHeight - show.clientHeight]"
# What a script on the notes' own site can get from the server, once its reader has given the key.
BORROW = """async (url) => {
    const call = (options) => fetch(url + "/api/runs", { credentials: "include", ...options })
        .then((answer) => answer.status, () => "blocked");
    const socket = new WebSocket(url.replace("http", "ws") + "/api/runs/any/stream");
    const isOpen = new Promise((tell) => {
        socket.onopen = () => tell(true);
        socket.onerror = () => tell(false);
    });
    const found = [await call(), await call({ mode: "no-cors" }), await isOpen];
    return [...found, document.querySelector("iframe").contentDocument, sessionStorage.length];
}"""


@contextmanager
def notes_site(folder):
    """To a browser, localhost is another site than 127.0.0.1."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever).start()
        try:
            yield f"http://localhost:{site.server_port}/"
        finally:
            site.shutdown()


def test_a_presentation_grows_with_the_screen_and_keeps_the_run(app):
    page = app.open(START).page
    run = app.main_run()["id"]
    # Found and measured in one go, since a redraw may replace the tick at any moment.
    size = "chart('loss')?.querySelector('.xtick text')?.getBoundingClientRect().height"
    usual = app.read(size)
    app.button("Present").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("By layer").check()
    dialog.get_by_label("Dropout").uncheck()
    # A test cannot resize a window that fills the screen.
    page.evaluate("() => { document.documentElement.requestFullscreen = undefined; }")
    dialog.get_by_role("button", name="Present").click()
    expect(page.locator(".panel h2")).to_have_text(["Loss", "By layer"])
    expect(page.get_by_role("switch")).to_have_text(["Weight decay"])
    for width, height, times in ((1920, 1080, 2), (3840, 2160, 4)):
        page.set_viewport_size({"width": width, "height": height})
        app.until(f"Math.abs({size} / {usual} - {times}) < 0.3")
        assert page.locator(".show").evaluate(OVERFLOW) == [0, 0]
    page.keyboard.press("Escape")
    expect(page.get_by_role("navigation")).to_be_visible()
    assert app.main_run()["id"] == run


def test_frames_work_with_a_key_and_give_their_site_nothing(visit, tmp_path):
    with serving_in_thread(tmp_path / "data", key=KEY) as url, notes_site(tmp_path) as notes:
        frames = [
            f'<iframe src="{url}/{link_to(START)}&embed={shown}" width=800 height=600></iframe>'
            for shown in ("picture,loss&controls=model.dropout", "scores")
        ]
        (tmp_path / "index.html").write_text('<link rel="icon" href="data:,">' + "".join(frames))
        reader = visit(url)
        page = reader.page
        page.goto(notes)
        first, second = (page.frame_locator("iframe").nth(n) for n in (0, 1))
        expect(second.get_by_role("link", name="a tab of its own")).to_be_visible()
        first.get_by_label("Key").fill(KEY)
        first.get_by_role("button", name="Enter").click()
        for frame in (first, second):
            expect(frame.locator("[data-readout=step]")).to_have_text("step 150")
            assert frame.locator(".show").evaluate(OVERFLOW) == [0, 0]
        expect(first.locator(".panel h2")).to_have_text(["What it learned", "Loss"])
        first.get_by_role("switch", name="Dropout").click()
        expect(first.get_by_role("button", name="without the change").first).to_be_visible()

        first.locator("body").evaluate("() => { location.hash = '#/playground'; }")
        first.get_by_role("button", name="Export").click()
        with page.expect_download() as download:
            first.get_by_role("link", name="history.csv").click()
        assert download.value.path().read_bytes().startswith(b"step,")

        statuses = []
        page.on("response", lambda r: r.url == f"{url}/api/runs" and statuses.append(r.status))
        assert page.evaluate(BORROW, url) == ["blocked", 0, False, None, 0]
        assert set(statuses) <= {401, 403}
        assert 401 in statuses
        assert page.context.cookies() == []
        page.goto("about:blank")
        reader.faults.clear()
