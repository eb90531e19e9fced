"""Who may use the server, and who they are."""

import hashlib
import ipaddress
import secrets
from typing import Annotated

from fastapi import Depends, Response
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gradarium.server.rate import RateLimit
from gradarium.server.refusals import RefusedError, body_limit, too_large
from gradarium.server.settings import Settings

VISITOR_COOKIE, KEY_COOKIE = "gradarium_visitor", "gradarium_key"
ANONYMOUS = ""
"""All callers without a cookie are this one visitor."""

_COOKIE_SECONDS = 365 * 24 * 3600
_OPEN_PATHS, _OPEN_FOLDERS = ("/", "/api/health"), ("/static/", "/vendor/")
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "base-uri 'none'"
)


def _visitor(connection: HTTPConnection) -> str:
    return connection.cookies.get(VISITOR_COOKIE, ANONYMOUS)[:64]


async def _current_visitor(connection: HTTPConnection) -> str:
    return _visitor(connection)


Visitor = Annotated[str, Depends(_current_visitor)]


def _set_cookie(response: Response, connection: HTTPConnection, name: str, value: str) -> None:
    is_https = connection.url.scheme == "https"
    response.set_cookie(name, value, _COOKIE_SECONDS, httponly=True, secure=is_https)


def greet(response: Response, connection: HTTPConnection) -> None:
    visitor = _visitor(connection) or secrets.token_urlsafe(16)
    _set_cookie(response, connection, VISITOR_COOKIE, visitor)


def _cookie_for(key: str) -> str:
    """Fit for a cookie whatever characters the key has."""
    return hashlib.sha256(key.encode()).hexdigest()


def remember_key(response: Response, connection: HTTPConnection, key: str) -> None:
    _set_cookie(response, connection, KEY_COOKIE, _cookie_for(key))


class Gate:
    """Stands before every request and socket, and adds the safety headers to every answer."""

    def __init__(self, app: ASGIApp, settings: Settings, rate_limit: RateLimit) -> None:
        self._app, self._settings, self._rate_limit = app, settings, rate_limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"
                is_api = scope["path"].startswith("/api/")
                headers.setdefault("Cache-Control", "no-store" if is_api else "no-cache")
                headers.setdefault("Content-Security-Policy", _POLICY)
            await send(message)

        connection, limit = HTTPConnection(scope), body_limit(scope["path"])
        try:
            self._check_host(connection)
            self._check_origin(connection)
            if not (scope["path"] in _OPEN_PATHS or scope["path"].startswith(_OPEN_FOLDERS)):
                self._check_key(connection)
                await self._rate_limit.count(_visitor(connection))
            if int(connection.headers.get("content-length", 0)) > limit:
                raise too_large(limit)
        except RefusedError as refusal:
            return await refusal.response()(scope, receive, send_with_headers)
        return await RequestBodyLimitMiddleware(self._app, limit)(scope, receive, send_with_headers)

    def _check_host(self, connection: HTTPConnection) -> None:
        """A stranger's page could point its own name at this server, and so pass for our page."""
        host = connection.headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if not (name == "localhost" or name in self._settings.allowed_hosts or _is_address(name)):
            raise RefusedError(400, "Host", "unknown_host")

    def _check_origin(self, connection: HTTPConnection) -> None:
        """Browsers let any page open a socket or send a plain POST. They say whose page it is."""
        origin = connection.headers.get("origin")
        if origin and origin.partition("://")[2].lower() != connection.headers["host"].lower():
            raise RefusedError(403, "Origin", "foreign_origin")

    def _check_key(self, connection: HTTPConnection) -> None:
        if (key := self._settings.key) is None:
            return
        scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
        given = connection.cookies.get(KEY_COOKIE, "")
        if scheme.lower() == "bearer":
            given = _cookie_for(bearer)
        if not secrets.compare_digest(given.encode(), _cookie_for(key).encode()):
            raise RefusedError(401, "Authorization", "key_required")


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
