"""Cookies go only to the server that set them, and an id opens nothing but its own thing."""

import asyncio
import hashlib

import httpx

from gradarium.store.database import Database
from tests.own_tables import as_bytes, customers
from tests.server.calls import ok, receive, refused, start, watching
from tests.server.in_process import running_app

PUBLIC = "https://example.edu/gradarium/"


def browser(app, url, cookies):
    """Behind a proxy that takes the sub-path off, and says nothing of TLS."""

    async def proxy(scope, receive, send):
        await app(
            scope | {"path": scope["path"].removeprefix("/gradarium"), "scheme": "http"},
            receive,
            send,
        )

    return httpx.AsyncClient(
        transport=httpx.ASGITransport(proxy), base_url=url, cookies=cookies.jar
    )


def test_two_servers_on_one_host_keep_their_own_keys(tmp_path):
    async def work():
        jar, apis = httpx.Cookies(), []
        async with (
            running_app(Database(tmp_path / "a"), key="a") as first,
            running_app(Database(tmp_path / "b"), key="b") as second,
        ):
            for app, port, key in ((first, 1, "a"), (second, 2, "b")):
                apis.append(api := browser(app, f"http://127.0.0.1:{port}", jar))
                await api.get("/")
                await api.post("/api/session", headers={"Authorization": f"Bearer {key}"})
            return [ok(await api.get("/api/runs")) for api in apis]

    assert asyncio.run(work()) == [[], []]


def test_released_cookies_keep_their_lists_and_move_to_the_servers_own_path(tmp_path):
    async def work():
        jar = httpx.Cookies()
        jar.set("gradarium_visitor", "student", "example.edu")
        jar.set("gradarium_key", hashlib.sha256(b"k").hexdigest(), "example.edu")
        settings = {"key": "k", "public_url": PUBLIC, "allowed_hosts": {"example.edu"}}
        async with running_app(Database(tmp_path), **settings) as app:
            api = browser(app, PUBLIC, jar)
            run = ok(await api.post("api/runs?paused=true", json={}))
            await api.get("")
            keys = [each for each in jar.jar if each.name.startswith("gradarium_key")]
            assert [(each.path, each.secure) for each in keys] == [("/gradarium/", True)]
            jar.set("gradarium_visitor", "set-by-a-server-at-the-root", "example.edu")
            assert ok(await api.get("api/runs")) == [run]

            teacher = browser(app, "http://127.0.0.1:8000", httpx.Cookies())
            await teacher.get("/")
            assert [(each.path, each.secure) for each in teacher.cookies.jar] == [("/", False)]

    asyncio.run(work())


def test_only_its_owner_is_told_which_run_a_twin_follows(api, server):
    run = start(api, paused=True)
    twin = f"/api/runs/{ok(api.post(f'{run}/fork?follow=true'))['id']}"
    assert run.endswith(ok(api.get(twin))["follows"])
    with httpx.Client(base_url=server.url) as other, watching(other, twin) as socket:
        assert ok(other.get(twin))["follows"] is None
        assert receive(socket)["run"]["follows"] is None


def test_only_its_owner_may_copy_a_table_by_reading_it_again(api, server):
    table = ok(api.post("/api/tables", files={"file": as_bytes(customers())}))["id"]
    answer = httpx.post(f"{server.url}/api/tables/{table}/reread", json={})
    assert refused(answer, 403, "id")["code"] == "not_yours"
