"""Limits how often each visitor may ask: a bucket of requests that refills at a steady rate."""

import asyncio
import time

from gradarium.server.refusals import RefusedError
from gradarium.spec.limits import LIMITS

_LONGEST_DELAY = 0.05
_MOST_REMEMBERED = 10_000


class RateLimit:
    def __init__(self) -> None:
        self._full_at: dict[str, float] = {}  # When each visitor's bucket will be full again.

    async def count(self, visitor: str) -> None:
        if delay := self.delay_for(visitor):
            await asyncio.sleep(delay)

    def delay_for(self, visitor: str) -> float:
        """A script that asks one thing after another is only slowed. A flood is refused."""
        now, rate = time.monotonic(), LIMITS.requests_per_second
        full_at = max(now, self._full_at.get(visitor, now)) + 1 / rate
        delay = max(0.0, full_at - now - LIMITS.request_burst / rate)
        if delay > _LONGEST_DELAY:
            raise RefusedError(429, "requests", "too_many_requests", limit=rate)
        if len(self._full_at) > _MOST_REMEMBERED:
            self._full_at = {each: at for each, at in self._full_at.items() if at > now + 1}
        self._full_at[visitor] = full_at
        return delay
