"""The page loads lightly, and one that cannot start says why, in both languages."""

import re

import pytest
from playwright.sync_api import expect

from tests.server.in_process import serving_in_thread

FIRST_VISIT_BYTES, SECOND_VISIT_BYTES = 1_800_000, 100_000
# The browser's own count of what came over the wire, with 300 bytes for each answer's headers.
BYTES_RECEIVED = """performance.getEntries()
    .reduce((sum, { transferSize = 0 }) => sum + transferSize, 0)"""
FILES_ASKED_FOR = """performance.getEntriesByType("resource")
    .filter(({ name, transferSize }) => name.includes("/static/") && transferSize > 0).length"""


def test_the_opening_screen_is_light_and_a_second_visit_is_next_to_free(visit):
    app = visit(locale="zh-CN")  # With a cache of its own, and the larger files of words.
    assert FIRST_VISIT_BYTES / 2 < app.open().read(BYTES_RECEIVED) < FIRST_VISIT_BYTES
    app.page.goto("about:blank")
    assert app.open().read(BYTES_RECEIVED) < SECOND_VISIT_BYTES
    assert app.read(FILES_ASKED_FOR) < 10


def test_the_run_starts_before_the_views_and_trains_while_plotly_loads(app):
    held = {}
    for file in ("plotly.min.js", "shell.js"):
        app.page.route(f"**/{file}", lambda route, _, file=file: held.update({file: route}))
    with app.page.expect_response("**/api/runs/*/pause"):  # It waits until a view shows it.
        app.page.goto(app.url, wait_until="commit")
    held["shell.js"].continue_()
    expect(app.readout("step")).to_have_text(re.compile(r"\d{3}"))
    held["plotly.min.js"].continue_()
    app.until_shown()


def without_plotly(page):
    """These tests draw nothing, and reading Plotly is most of what opening the page costs."""
    page.route("**/plotly.min.js", lambda route: route.fulfill(content_type="text/javascript"))


@pytest.mark.parametrize(
    "file", ["state/store.js", "views/sidebar.js", "i18n/en/page.js", "styles/layout.css"]
)
def test_a_file_that_does_not_arrive_is_put_in_words(app, file):
    without_plotly(app.page)
    app.page.route(f"**/static/*/{file}", lambda route: route.abort())
    app.page.goto(app.url + "#/kept")
    expect(app.page.get_by_role("alert")).to_contain_text("did not load")
    expect(app.page.get_by_role("alert")).to_contain_text("未能加载")
    app.page.goto("about:blank")
    app.faults.clear()


def test_an_old_browser_is_told_which_ones_will_do(app):
    without_plotly(app.page)
    # As in Safari 16.3, where a look-behind is also a syntax error.
    app.page.add_init_script("delete window.CompressionStream")
    app.page.route(
        "**/main.js", lambda route: route.fulfill(content_type="text/javascript", body="(")
    )
    app.page.goto(app.url)
    expect(app.page.get_by_role("alert")).to_contain_text("Safari or iOS 16.4, or newer")
    expect(app.page.get_by_role("alert")).to_contain_text("版本太旧")
    app.faults.clear()


def test_a_chat_app_keeps_the_key(visit, tmp_path):
    with serving_in_thread(tmp_path, key="open-sesame") as url:
        link = f"{url}/?key=open-sesame#/kept"
        visitor = visit(url, user_agent="Mozilla/5.0 (iPhone) MicroMessenger/8.0")
        page = visitor.page
        without_plotly(page)
        page.goto(link)
        expect(page.get_by_role("navigation")).to_be_visible()
        assert page.url == link
        page.goto("about:blank")
        visitor.faults.clear()
