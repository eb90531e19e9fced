"""Keeps workers evenly loaded, by moving runs from the busiest to the least busy."""

import time
from collections import Counter

from gradarium.scheduling.job import Job
from gradarium.scheduling.lane import Lane

_BUSY = 0.8  # A worker with more time to spare than this leaves is keeping nobody waiting.
_UNEVEN = 1.2
_KEEPING_PACE = 0.25  # The weight of a run that gets all it asks for, against 1 if it does not.
_MOST_MOVES = 20
# Loading a run elsewhere takes time, the more so the larger it is.
_SECONDS_BETWEEN_MOVES, _BYTES_PER_FURTHER_SECOND = 5, 2_000_000


def even_out(lanes: list[Lane], seconds: float) -> None:
    """`lanes` are of one kind. `seconds` have passed since the last call."""
    training = {lane: lane.training_jobs for lane in lanes}
    spread = Counter(each for jobs in training.values() for each in {job.account for job in jobs})
    owned = Counter(job.account for jobs in training.values() for job in jobs)
    busy = [lane for lane in lanes if lane.busy_seconds > _BUSY * seconds]
    for lane in lanes:
        lane.spread, lane.busy_seconds = spread, 0.0

    def weight(job: Job) -> float:
        """However many jobs an account has, together they weigh no more than one."""
        return (1 if job.wants_more else _KEEPING_PACE) / owned[job.account]

    load = {lane: sum(map(weight, jobs)) for lane, jobs in training.items()}
    for _ in range(_MOST_MOVES if busy else 0):
        source, target = max(busy, key=load.__getitem__), min(lanes, key=load.__getitem__)
        gap = load[source] - load[target]
        # A job that weighs the whole gap would only turn the imbalance round.
        helpful = [job for job in training[source] if weight(job) < 0.9 * gap and _may_move(job)]
        if not helpful or load[source] < _UNEVEN * load[target] or target.is_restarting:
            return
        job = max(helpful, key=weight)
        training[source].remove(job)
        load[source], load[target] = load[source] - weight(job), load[target] + weight(job)
        job.moved = time.monotonic()
        source.hand_over(job, target)


def _may_move(job: Job) -> bool:
    """A stack has no checkpoints, so it would have to begin again."""
    rest = _SECONDS_BETWEEN_MOVES + job.bytes / _BYTES_PER_FURTHER_SECOND
    return job.detail == "single" and time.monotonic() - job.moved > rest
