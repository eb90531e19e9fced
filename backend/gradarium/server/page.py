"""The page and the API docs. Every file comes from this server, so both work offline."""

import asyncio
import hashlib
import os
import re
from concurrent.futures import Future, ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import Literal

from fastapi import FastAPI, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.types import Scope

from gradarium.server.access import greet
from gradarium.server.unchanging import Packed, packed_file, packed_text, stamp_of

# A wheel carries the page inside the package. In a checkout it lies beside the backend.
_PACKAGE = Path(__file__).parents[1]
PAGE = _PACKAGE / "page" if (_PACKAGE / "page").is_dir() else _PACKAGE.parents[1] / "frontend/src"
_PLOTLY = Path(str(files("plotly"))) / "package_data/plotly.min.js"
_UMD_WRAPPER = re.compile(
    rb"\(\s*function\(root, factory\).*?this, \(\) => \{(?P<inside>.*)return Plotly;\s*\}\)\);",
    re.DOTALL,
)
_PACKER = ThreadPoolExecutor(1)
_KEEP_FOR_GOOD = "max-age=31536000, immutable"
# Swagger UI starts itself with an inline script.
_DOCS_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:"
)


class _PackedFiles(StaticFiles):
    edition = ""
    """The one that the page last named. An older page's files may since have been replaced."""

    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        response = packed_file(Path(full_path)).reply(Headers(scope=scope))
        if scope["path_params"].get("edition") == self.edition:
            response.headers["Cache-Control"] = _KEEP_FOR_GOOD
        return response


def _edition_of(folder: Path) -> str:
    """A name that changes whenever any file in the folder does. With it in their addresses, a
    browser can keep the page's 150 files, and need not ask about each at every visit."""
    stamps = sorted((str(path), stamp_of(path)) for path in folder.rglob("*.*"))
    return hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]


def _unwrapped(plotly: bytes) -> bytes:
    """Plotly comes inside one function, for module loaders that we do not use. A browser reads a
    function once to find its end and again to run it, which here is a third of Plotly's time."""
    return _UMD_WRAPPER.sub(rb"\g<inside>", plotly)


def pack_plotly() -> Future[Packed]:
    """It is large, so it is compressed in a thread, best before the first visitor asks for it."""
    return _PACKER.submit(packed_file, _PLOTLY, _unwrapped)


def serve_page(app: FastAPI) -> None:
    page_files = _PackedFiles(directory=PAGE)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page(request: Request) -> Response:
        page_files.edition = await asyncio.to_thread(_edition_of, PAGE)
        html = (PAGE / "index.html").read_text("utf-8")
        html = html.replace('"static/', f'"static/edition-{page_files.edition}/')
        response = packed_text(html.encode(), "text/html").reply(request.headers)
        greet(response, request)
        return response

    @app.get("/vendor/plotly.min.js", include_in_schema=False)
    async def plotly(request: Request) -> Response:
        packed = await asyncio.wrap_future(pack_plotly())
        return packed.reply(request.headers)

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        response = get_swagger_ui_html(
            openapi_url="openapi.json",
            title="Gradarium API",
            swagger_js_url="vendor/docs/swagger-ui-bundle.js",
            swagger_css_url="vendor/docs/swagger-ui.css",
            swagger_favicon_url="vendor/docs/favicon.png",
            swagger_ui_parameters={"validatorUrl": None},
        )
        response.headers["Content-Security-Policy"] = _DOCS_POLICY
        return response

    @app.get("/static/edition-{edition}/messages/{language}.json", include_in_schema=False)
    @app.get("/static/messages/{language}.json", include_in_schema=False)
    async def messages(language: Literal["en", "zh"], request: Request) -> Response:
        path = _PACKAGE / "spec" / "messages" / f"{language}.json"
        return packed_file(path).reply(request.headers)

    app.mount("/static/edition-{edition}", page_files)
    app.mount("/static", page_files)
    app.mount("/vendor/docs", _PackedFiles(packages=[("fastapi_offline", "static")]))
