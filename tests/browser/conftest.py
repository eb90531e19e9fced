"""A real browser on the real server. Any console error or outside request fails the test."""

from collections.abc import Callable, Iterator

import pytest
from playwright.sync_api import Browser, expect

from tests.browser.driver import PATIENCE_MS, Playground, chromium

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running in this thread, so it must end before other tests begin.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, server) -> Iterator[Callable[..., Playground]]:
    """Each call is another visitor, in a browser profile of their own."""
    visitors: list[Playground] = []

    def new_visitor(url: str | None = None, **context_options) -> Playground:
        visitors.append(Playground(browser, url or server.url, **context_options))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.leave()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def app(visit) -> Playground:
    return visit()
