"""What a run's user has asked of it: to play or to stand still, and at what pace."""

from typing import Literal

from gradarium.runs.pacer import Pacer

Mode = Literal["playing", "paused", "suspended"]
"""A suspended run stands still only because its audience left, and plays when one is back."""


class Steering:
    def __init__(self, mode: Mode, pace: float | None) -> None:
        self.mode: Mode = mode
        self.pace = pace
        self.stop_at = 0
        """Where `advance` is taking a run that is not playing."""
        self._pacer: Pacer | None = None  # Begun anew each time, so that no steps are owed.

    @property
    def is_playing(self) -> bool:
        return self.mode == "playing"

    def play(self) -> None:
        self.mode = "playing"
        self._pacer = None

    def pause(self) -> None:
        self.mode = "paused"
        self.stop_at = 0

    def suspend(self) -> None:
        self.mode = "suspended"

    def set_pace(self, pace: float | None) -> None:
        self.pace = pace
        self._pacer = None

    def advance(self, step: int, steps: int) -> None:
        self.stop_at = max(step, self.stop_at) + steps
        if self.mode == "suspended":
            self.mode = "paused"

    def allowed_step(self, step: int, pace: float) -> int:
        self._pacer = self._pacer or Pacer(pace, step)
        return self._pacer.allowed_step(step)

    def due(self, step: int) -> float:
        return self._pacer.due(step) if self._pacer and self.is_playing else 0.0

    def is_behind(self, step: int) -> bool:
        return bool(self._pacer and self._pacer.is_behind(step))
