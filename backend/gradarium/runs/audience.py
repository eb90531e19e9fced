"""Everyone who is watching one run, and so when a frame is worth making, and with what in it."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from gradarium.runs.watcher import Update, Watcher
from gradarium.spec.frame import FramePart

# The costly parts come with only some of a live run's frames.
_SECONDS_BETWEEN: dict[FramePart, float] = {
    "picture": 0.09,
    "network": 0.58,
    "details": 0.24,
    "variance": 0.49,
    "evaluation": 0.34,
    "importance": 2.0,
}
# On a crowded worker they come less often still, so that the curves keep moving.
_SECONDS_BETWEEN_IN_A_CROWD: dict[FramePart, float] = {
    part: 0.15 if part == "picture" else 3 * seconds for part, seconds in _SECONDS_BETWEEN.items()
}
_SECONDS_TRAINING_PER_SECOND_MEASURING = 2
_EARLY = 0.01  # A frame this close to being due is made now rather than a whole turn later.
# How long a paced run goes on alone: after its last socket has closed, and if it never had one.
_SECONDS_TO_RECONNECT = 3
_SECONDS_BETWEEN_REQUESTS = 60


class Audience:
    def __init__(self) -> None:
        self.watchers: list[Watcher] = []
        self.waiting_requests = 0
        self.had_watcher = False
        self._last_seen = time.monotonic()
        self._parts_made: dict[FramePart, float] = {}
        self._quiet_until = 0.0

    def join(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        self.had_watcher = True

    def leave(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        self._last_seen = time.monotonic()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """While a request waits on the run."""
        self.waiting_requests += 1
        try:
            yield
        finally:
            self.waiting_requests -= 1
            self.note_request()

    def note_request(self, *, is_command: bool = False) -> None:
        """Requests stand in for a socket only for a run that a script, not a page, is driving."""
        self.had_watcher = bool(self.watchers) if is_command else self.had_watcher
        if not self.had_watcher:
            self._last_seen = time.monotonic()

    @property
    def has_left(self) -> bool:
        patience = _SECONDS_TO_RECONNECT if self.had_watcher else _SECONDS_BETWEEN_REQUESTS
        is_present = self.watchers or self.waiting_requests
        return not is_present and time.monotonic() - self._last_seen > patience

    def all_parts(self) -> frozenset[FramePart]:
        return frozenset(part for watcher in self.watchers for part in watcher.wishes.parts)

    def live_parts(self, is_crowded: bool) -> frozenset[FramePart] | None:
        """For a frame in mid-training. None if no frame is due."""
        now = time.monotonic()
        if now < self._quiet_until or not any(each.is_keeping_up for each in self._due(now)):
            return None
        between = _SECONDS_BETWEEN_IN_A_CROWD if is_crowded else _SECONDS_BETWEEN
        return frozenset(
            part
            for part in self.all_parts()
            if now - self._parts_made.get(part, -math.inf) > between[part]
        )

    def throttle(self, seconds: float) -> None:
        self._quiet_until = time.monotonic() + seconds

    def show(self, update: Update, parts: frozenset[FramePart], cost: float, to_all: bool) -> None:
        now = time.monotonic()
        self._parts_made |= dict.fromkeys(parts, now)
        self.throttle(cost * _SECONDS_TRAINING_PER_SECOND_MEASURING)
        for watcher in self.watchers if to_all else self._due(now):
            watcher.offer(update)
            if rate := watcher.wishes.rate:
                # Counted from when it was due, so that lateness does not lower the rate.
                since = min(now, max(watcher.next_frame_due, now - 0.5 / rate))
                watcher.next_frame_due = since + 1 / rate

    def _due(self, now: float) -> list[Watcher]:
        wanting = [watcher for watcher in self.watchers if watcher.wishes.rate]
        return [watcher for watcher in wanting if watcher.next_frame_due <= now + _EARLY]
