"""Drives the playground as a user would, and reads back what is on screen."""

import base64
import json
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import (
    Browser,
    BrowserContext,
    ConsoleMessage,
    FilePayload,
    Locator,
    expect,
    sync_playwright,
)

PATIENCE_MS = 90_000  # Only a hang takes so long, even on a busy machine.
_NO_ICON = '<link rel="icon" href="data:,">'
LAPTOP = {"width": 1366, "height": 768}
VISITOR: dict[str, Any] = {"viewport": LAPTOP, "locale": "en-GB"}
_FULL_BROWSERS = ("chromium", "chromium-browser")
_HEADLESS_SHELL = "chromium-headless-shell"  # The same engine, with no windows to keep up.
# While a debugger listens, V8 otherwise parses Plotly again to learn its line numbers.
# That takes tenths of a second on each load, which no visitor's browser spends.
_AS_IF_UNWATCHED = "--js-flags=--no-enable-lazy-source-positions"
# At its own rate the page spends a whole core on redrawing while a test waits for a run. A frame
# that tells of a command, or of a run's end, comes at once whatever the rate.
FEWER_FRAMES = """
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        const message = JSON.parse(text);
        if (message.rate) message.rate = Math.min(message.rate, 2);
        send.call(this, JSON.stringify(message));
    };
"""
# The address from which the page has a module, so that a test imports that very one.
_PAGE_FILE = """
    window.pageFile = (path) => {
        const main = document.querySelector("script[type=module]");
        return new URL(path, main?.src ?? new URL("static/", location)).href;
    };
"""


def _launch_options(*programs: str) -> dict[str, Any]:
    """For the first of these that the system has, and otherwise for Playwright's own."""
    found = next(filter(None, map(shutil.which, programs)), None)
    return {"executable_path": found, "args": ["--disable-background-networking", _AS_IF_UNWATCHED]}


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**_launch_options(*_FULL_BROWSERS, _HEADLESS_SHELL))
        yield browser
        browser.close()


@contextmanager
def profile_in(folder: Path) -> Iterator[BrowserContext]:
    """Only a profile on disk keeps compiled scripts, which halves the cost of opening the page.
    Tabs on one site share a process, which keeps yet more for as long as one of them is open."""
    with sync_playwright() as playwright:
        options = _launch_options(_HEADLESS_SHELL, *_FULL_BROWSERS) | VISITOR
        options["args"].append("--process-per-site")
        profile = playwright.chromium.launch_persistent_context(folder, **options)
        yield profile
        profile.close()


def link_to(experiment: dict[str, Any], **more: Any) -> str:
    """The end of a share link for an experiment."""
    recipe = {"version": 2, "experiment": experiment, **more}
    packed = zlib.compress(json.dumps({"recipe": recipe}).encode())
    return "#/playground?recipe=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


class Playground:
    """One visitor. `faults` collects console errors and requests to other origins."""

    def __init__(self, browser: Browser | BrowserContext, url: str, **context_options: Any) -> None:
        """In a browser, they get a context of their own. In a context, they get a tab."""
        self.url = url.rstrip("/") + "/"
        self._has_own_context = isinstance(browser, Browser)
        if isinstance(browser, Browser):
            browser = browser.new_context(**VISITOR | context_options)
        self.page = browser.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.add_init_script(_PAGE_FILE)
        self.faults: list[str] = []
        self._expected_errors: list[str] = []
        self.page.on("console", self._on_console)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self._on_request(request.url))
        self.page.on("websocket", lambda socket: self._on_request("http" + socket.url[2:]))

    def _on_console(self, message: ConsoleMessage) -> None:
        expected = any(text in message.text for text in self._expected_errors)
        if message.type == "error" and not expected:
            self.faults.append(f"{message.text} ({message.location['url']})")

    def _on_request(self, url: str) -> None:
        if not url.startswith((self.url, "data:", "blob:")):
            self.faults.append(f"Request to {url}")

    def expect_error(self, text: str) -> None:
        """The browser itself logs each refused request, even one that the page deals with."""
        self._expected_errors.append(text)

    def open(self, experiment: dict[str, Any] | None = None) -> "Playground":
        return self.go(self.url + (link_to(experiment) if experiment else ""))

    def go(self, url: str) -> "Playground":
        self.page.goto(url)
        return self.until_shown()

    def until_shown(self) -> "Playground":
        self.until(
            "document.querySelector('.panels[aria-busy=false]') && "
            "[...document.querySelectorAll('[data-chart]')].every((each) => each.data)"
        )
        return self

    def open_blank(self) -> None:
        """An empty page on the server's origin, to import the page's modules into."""
        blank = self.url + "blank"
        self.page.route(blank, lambda route: route.fulfill(content_type="text/html", body=_NO_ICON))
        self.page.goto(blank)

    def leave(self) -> None:
        """Navigating away lets the page tidy up, as closing a tab does."""
        self.page.goto("about:blank")
        context = self.page.context
        if self._has_own_context:
            context.close()
            return
        # The next visitor to this context is a stranger, and finds only its caches.
        storage = {"origin": self.url.rstrip("/"), "storageTypes": "local_storage"}
        context.new_cdp_session(self.page).send("Storage.clearDataForOrigin", storage)
        self.page.close()
        context.clear_cookies()

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def switch(self, name: str) -> Locator:
        return self.page.get_by_role("switch", name=name, exact=True)

    def choose(self, menu: str, option: str) -> None:
        self.page.get_by_role("combobox", name=menu, exact=True).select_option(option)

    def type_in(self, name: str, value: float) -> None:
        box = self.page.get_by_role("spinbutton", name=name)
        box.fill(str(value))
        box.press("Enter")

    def unfold(self, name: str) -> None:
        self.page.locator(f"[data-fold={name}] > summary").click()

    def give_table(self, name: str, content: bytes) -> None:
        self.button("Your table").click()
        file: FilePayload = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.page.locator("dialog input[type=file]").set_input_files(file)

    def train_on(self, target: str) -> None:
        """From a table's preview."""
        self.choose("Column to predict", target)
        self.button("Train").click()
        expect(self.notice("notice.task")).to_contain_text(f"“{target}”")

    def score(self, name: str, within: str = ".panel") -> Locator:
        """The cells of one row of a score table: the score, its interval, and guessing."""
        return self.page.locator(f"{within} [data-score={name}] td")

    def notice(self, kind: str) -> Locator:
        return self.page.locator(f"[data-kind='{kind}']")

    def readout(self, name: str) -> Locator:
        return self.page.locator(f"[data-readout={name}]")

    def number(self, readout: str) -> float:
        return float(
            self.readout(readout).inner_text().split()[-1].replace("−", "-").replace(",", "")
        )

    def finish(self, step: int) -> None:
        """Train flat out, and wait until the chart has reached that step."""
        self.choose("Pace", "Flat out")
        expect(self.readout("step")).to_have_text(f"step {step:,}")
        self.until(f"trace('loss', 'val_loss').x.at(-1) === {step}")

    def read(self, expression: str) -> Any:
        """Evaluate JavaScript in which `chart(name)` and `trace(name, uid)` are defined."""
        return self.page.evaluate(_with_helpers(expression))

    def until(self, expression: str) -> None:
        # The page's security policy forbids the `eval` that `wait_for_function` needs.
        self.page.evaluate(f"""async () => {{
            const deadline = performance.now() + {PATIENCE_MS};
            while (!({_with_helpers(expression)})()) {{
                if (performance.now() > deadline) throw new Error({json.dumps(expression)});
                await new Promise((wake) => setTimeout(wake, 20));
            }}
        }}""")

    def curve(self, uid: str) -> dict[int, float]:
        """A curve of the loss chart, by step."""
        steps, values = self.read(f"[trace('loss', '{uid}').x, trace('loss', '{uid}').y]")
        return dict(zip(steps, values, strict=True))

    def runs(self) -> list[Any]:
        """What the server holds for this visitor."""
        runs: list[Any] = self.page.request.get(self.url + "api/runs").json()
        return runs

    def main_run(self) -> Any:
        (run,) = [run for run in self.runs() if run["follows"] is None]
        return run


def _with_helpers(expression: str) -> str:
    return f"""() => {{
        const chart = (name) => document.querySelector(`[data-chart=${{name}}]`);
        const trace = (name, uid) => chart(name)?.data?.find((each) => each.uid === uid);
        return {expression};
    }}"""
