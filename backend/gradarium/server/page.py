"""The page and the API docs. Every file comes from this server, so both work offline."""

import mimetypes
from importlib.resources import files
from pathlib import Path
from typing import Literal

from fastapi import FastAPI, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from gradarium.server.access import greet

# A wheel carries the page inside the package. In a checkout it lies beside the backend.
_PACKAGE = Path(__file__).parents[1]
PAGE = _PACKAGE / "page" if (_PACKAGE / "page").is_dir() else _PACKAGE.parents[1] / "frontend/src"
_PLOTLY = str(files("plotly") / "package_data/plotly.min.js")
# Swagger UI starts itself with an inline script.
_DOCS_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:"
)


def serve_page(app: FastAPI) -> None:
    mimetypes.add_type("text/javascript", ".js")  # Windows may otherwise call it plain text.

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page(request: Request) -> Response:
        response = FileResponse(PAGE / "index.html")
        greet(response, request)
        return response

    @app.get("/vendor/plotly.min.js", include_in_schema=False)
    async def plotly() -> Response:
        return FileResponse(_PLOTLY, headers={"Cache-Control": "max-age=86400"})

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

    @app.get("/static/messages/{language}.json", include_in_schema=False)
    async def messages(language: Literal["en", "zh"]) -> Response:
        return FileResponse(_PACKAGE / "spec" / "messages" / f"{language}.json")

    app.mount("/static", StaticFiles(directory=PAGE))
    app.mount("/vendor/docs", StaticFiles(packages=[("fastapi_offline", "static")]))
