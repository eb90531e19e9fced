"""Holds a run to so many steps a second."""

import time

from gradarium.spec.run import FRAMES_PER_SECOND

_MOST_SECONDS_OWED = 1.0  # A run that fell behind does not race to make up more than this.


class Pacer:
    def __init__(self, pace: float, step: int) -> None:
        self.pace = pace
        self._allowed, self._counted_at = float(step), time.monotonic()

    def due(self, step: int) -> float:
        if step < int(self._allowed):
            return self._counted_at
        return self._counted_at + max(1 / FRAMES_PER_SECOND, (step + 1 - self._allowed) / self.pace)

    def is_behind(self, step: int) -> bool:
        return self._allowed - step > max(2, 0.5 * _MOST_SECONDS_OWED * self.pace)

    def allowed_step(self, step: int) -> int:
        now = time.monotonic()
        earned = self._allowed + (now - self._counted_at) * self.pace
        self._allowed = min(earned, step + max(1.5, _MOST_SECONDS_OWED * self.pace))
        self._counted_at = now
        return int(self._allowed)
