"""A run may be deleted at any moment while a twin of it is being made."""

import asyncio
from itertools import count

import httpx

from gradarium.store.database import Database
from tests.server.calls import ok, refused
from tests.server.in_process import running_app


async def fork_while_deleting(api, database, moment):
    """A fork lets other requests in whenever it waits for the database. The delete comes in
    during the wait with this number. Also says whether the fork waited that often."""
    run = f"/api/runs/{ok(await api.post('/api/runs?paused=true', json={}))['id']}"
    transact, waits, forking = database.transact, count(), asyncio.current_task()

    async def transact_after_delete(work):
        if asyncio.current_task() is forking and next(waits) == moment:
            assert (await asyncio.create_task(api.delete(run))).status_code == 204
        return await transact(work)

    database.transact = transact_after_delete
    answer = await api.post(f"{run}/fork?follow=true")
    database.transact = transact
    if not (was_interrupted := next(waits) > moment):
        assert (await api.delete(run)).status_code == 204
    return answer, was_interrupted


def test_a_twin_is_either_refused_or_left_free_of_its_deleted_run(tmp_path):
    async def try_every_moment():
        database, statuses = Database(tmp_path), []
        async with (
            running_app(database) as app,
            httpx.AsyncClient(
                transport=httpx.ASGITransport(app), base_url="http://localhost"
            ) as api,
        ):
            for moment in count():
                answer, was_interrupted = await fork_while_deleting(api, database, moment)
                statuses.append(answer.status_code)
                if answer.is_success:
                    path = f"/api/runs/{ok(answer)['id']}"
                    twin = ok(await api.get(path, params={"wait": 20}))
                    assert (twin["state"], twin["follows"]) == ("paused", None)
                    assert ok(await api.post(f"{path}/advance?steps=3"))["step"] == 3
                    await api.delete(path)
                else:
                    refused(answer, 404, "id")
                assert ok(await api.get("/api/runs")) == []
                if not was_interrupted:
                    break
        return statuses

    too_early, *in_between, afterwards = asyncio.run(try_every_moment())
    assert (too_early, afterwards) == (404, 201)
    assert 201 in in_between
