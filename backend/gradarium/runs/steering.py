"""What a run's user has asked of it: to play or to stand still, and at what pace."""

from gradarium.runs.pacer import Pacer


class Steering:
    def __init__(self, pace: float | None, *, is_playing: bool, is_dozing: bool) -> None:
        self.pace, self.is_playing = pace, is_playing
        self.is_dozing = is_dozing
        """Paused only because its audience left."""
        self.stop_at = 0
        """Where `advance` is taking a run that is not playing."""
        self._pacer: Pacer | None = None  # Begun anew each time, so that no steps are owed.

    def play(self) -> None:
        self.is_playing, self.is_dozing, self._pacer = True, False, None

    def pause(self) -> None:
        self.is_playing, self.is_dozing, self.stop_at = False, False, 0

    def doze(self) -> None:
        self.is_playing, self.is_dozing = False, True

    def set_pace(self, pace: float | None) -> None:
        self.pace, self._pacer = pace, None

    def advance(self, step: int, steps: int) -> None:
        self.stop_at, self.is_dozing = max(step, self.stop_at) + steps, False

    def allowed_step(self, step: int, pace: float) -> int:
        self._pacer = self._pacer or Pacer(pace, step)
        return self._pacer.allowed_step(step)

    def due(self, step: int) -> float:
        return self._pacer.due(step) if self._pacer and self.is_playing else 0.0

    def is_behind(self, step: int) -> bool:
        return bool(self._pacer and self._pacer.is_behind(step))
