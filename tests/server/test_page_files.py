"""The page is small on the wire, sent once, never stale, and of the right types."""

import asyncio
import gzip
import mimetypes
import os
import re

import httpx
import pytest
from fastapi import FastAPI

from gradarium.server import page
from gradarium.server.page import PAGE


@pytest.fixture
def get(tmp_path, monkeypatch):
    """Fetches from a server that has `tmp_path` as its page."""
    monkeypatch.setattr(page, "PAGE", tmp_path)
    app = FastAPI()
    page.serve_page(app)
    monkeypatch.setattr(page, "greet", lambda response, request: None)
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")
    return lambda path, **options: asyncio.run(client.get(path, **options))


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/static/main.js", "/static/messages/zh.json", "/vendor/plotly.min.js"),
        *("/api/catalog", "/api/thumbnails"),
    ],
)
def test_a_browser_gets_it_compressed_and_only_once(api, path):
    plain = api.get(path, headers={"Accept-Encoding": "identity"})
    first = api.get(path, headers={"Accept-Encoding": "gzip"})
    assert first.content == plain.content
    assert first.num_bytes_downloaded < 0.6 * plain.num_bytes_downloaded
    assert first.headers["Cache-Control"] == "no-cache"
    second = api.get(path, headers={"If-None-Match": first.headers["ETag"]})
    assert (second.status_code, second.content) == (304, b"")


def test_a_file_is_compressed_once_and_again_when_it_is_replaced(get, tmp_path, monkeypatch):
    compressed, compress = [], gzip.compress
    monkeypatch.setattr(gzip, "compress", lambda text: compressed.append(text) or compress(text))
    script = tmp_path / "main.js"
    script.write_text("one")
    tag = [get("/static/main.js") for _ in range(3)][-1].headers["ETag"]
    script.write_text("two")
    os.utime(script, (0, 0))  # An archive's files may be dated before the ones that they replace.
    assert get("/static/main.js", headers={"If-None-Match": tag}).text == "two"
    assert compressed == [b"one", b"two"]


def test_a_browser_keeps_the_pages_files_until_any_of_them_changes(get, tmp_path):
    def address():
        return "/" + re.search(r'src="(.*?)"', get("/").text)[1]

    (tmp_path / "index.html").write_text('<script src="static/main.js"></script>')
    (tmp_path / "main.js").write_text("main")
    (tmp_path / "views").mkdir()
    (view := tmp_path / "views" / "view.js").write_text("one")
    first = address()
    assert address() == first
    assert get(first).text == "main"
    assert "immutable" in get(first).headers["Cache-Control"]

    view.write_text("two")
    os.utime(view, (0, 0))
    assert address() != first
    # A page that is still open gets today's file, and must not keep it under the old name.
    late = get(first.replace("main.js", "views/view.js"))
    assert (late.text, late.headers["Cache-Control"]) == ("two", "no-cache")


def test_every_kind_of_file_keeps_its_type_whatever_the_system_says(get, tmp_path, monkeypatch):
    mimetypes.init()
    right = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}
    right[".svg"] = "image/svg+xml"
    assert {path.suffix for path in PAGE.rglob("*.*")} == set(right)
    for suffix, media_type in right.items():
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
        (tmp_path / f"file{suffix}").touch()
        assert get(f"/static/file{suffix}").headers["Content-Type"].startswith(media_type)


def test_plotly_is_sent_whole_but_for_its_wrapper(get):
    original, sent = page._PLOTLY.read_text("utf-8"), get("/vendor/plotly.min.js").text
    assert "factory()" in original
    assert "factory()" not in sent
    assert sent.startswith(original[: original.index("*/")])  # Its licence.
    assert len(original) - len(sent) < 300


def test_no_rule_restyles_the_whole_page_at_each_redraw():
    """After `:has(…)`, a part that fits any element makes Chromium restyle everything inside
    anything that another `:has` watches, whenever a chart changes. That was a fifth of a redraw."""
    sheets = "\n".join(path.read_text("utf-8") for path in PAGE.rglob("*.css"))
    selectors = re.findall(r"^\s*([^\n]*:has\([^\n]*?)(?:,| \{)$", sheets, re.MULTILINE)
    assert selectors
    for selector in selectors:
        bare, replaced = selector, 1
        while replaced:  # Empties the parentheses, from the inside out.
            bare, replaced = re.subn(r"\([^()]*\)", "", bare)
        assert not re.search(r":has\S* (.* )?(\*|:not)$", bare), selector
