"""The tests share a browser profile, and nothing in it but caches."""

from tests.browser.driver import Playground


def test_a_visitor_finds_nothing_of_the_one_before(profile, server):
    def visit():
        visitor = Playground(profile, server.url)
        visitor.page.goto(f"{visitor.url}api/health")
        found = profile.cookies(), visitor.read("localStorage.length + sessionStorage.length")
        visitor.read("document.cookie = localStorage.seen = sessionStorage.seen = 'seen=1'")
        assert profile.cookies()
        visitor.leave()
        return found

    assert visit() == visit() == ([], 0)
