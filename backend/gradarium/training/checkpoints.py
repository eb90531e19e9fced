"""Saved states of a run, from which any later step can be replayed."""

from dataclasses import dataclass

from gradarium.data.arrays import Floats

BYTES_PER_RUN = 4_000_000
_FEWEST = 2


@dataclass(frozen=True)
class Checkpoint:
    """The weights and the optimiser's memory at `step`, before the edits made at that step."""

    step: int
    arrays: list[Floats]

    @property
    def size(self) -> int:
        return sum(array.nbytes for array in self.arrays)


def thinned(checkpoints: list[Checkpoint]) -> list[Checkpoint]:
    """Within the byte budget. The one to go is always that which leaves the smallest hole,
    and never the latest."""
    kept = list(checkpoints)
    while len(kept) > max(_FEWEST, BYTES_PER_RUN // kept[0].size):
        steps = [0, *(checkpoint.step for checkpoint in kept)]
        holes = [after - before for before, after in zip(steps, steps[2:], strict=False)]
        del kept[holes.index(min(holes))]
    return kept


def nearest(checkpoints: list[Checkpoint], step: int) -> Checkpoint | None:
    """The latest at or before `step`. With none, a replay starts from the first weights."""
    return next((each for each in reversed(checkpoints) if each.step <= step), None)
