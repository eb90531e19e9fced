"""A run that people start, watch and steer."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from weakref import WeakSet

from gradarium.runs.audience import Audience
from gradarium.runs.encoded import frame_json
from gradarium.runs.steering import Steering
from gradarium.runs.watcher import Update, Watcher
from gradarium.scheduling.job import Job
from gradarium.spec.frame import RunState
from gradarium.spec.limits import LIMITS
from gradarium.spec.recipe import Changes, Edit, Recipe
from gradarium.spec.run import Divergence, RunStatus, Watch
from gradarium.spec.stored import RunRecord
from gradarium.store.runs import StoredRun
from gradarium.training.checkpoints import thinned
from gradarium.training.history import is_recorded
from gradarium.worker.orders import FrameQuestion, Order, Report, WorkerError

_QUICK_TURNS = 3  # A command goes ahead of others, but not the long replay that it may start.


class LiveRun(Job):
    """A command changes what is wanted, then waits for the run to settle: for a full frame of
    the step at which it stands. `state` changes along with that frame, so the two always agree.
    """

    def __init__(
        self,
        visitor: str,
        record: RunRecord,
        *,
        playing: bool,
        leader: "LiveRun | None" = None,
        id: str | None = None,
    ) -> None:
        recipe = record.recipe
        super().__init__(visitor, [recipe], id=id)
        self.about = record
        """Its name and origin. `record` adds where it stands now."""
        self.state: RunState = "queued"
        self.steering = Steering(record.pace, is_playing=playing, is_dozing=record.dozing)
        self.leader, self.device = leader, record.device
        self.divergence: Divergence | None = None
        self.scene: bytes | None = None
        self.measurements: bytes | None = None
        self.audience = Audience()
        self.touched = time.monotonic()
        self._last_step = recipe.last_step
        self._unsettled = True
        self._turns_unsettled = 0
        self._settling: Order | None = None  # The order that asks for the full frame.
        self._settled_step = -1
        self._times_settled = 0
        self._status: bytes | None = None
        self._followers: WeakSet[LiveRun] = WeakSet()
        if leader:
            leader._followers.add(self)

    @staticmethod
    def revived(stored: StoredRun, leader: "LiveRun | None") -> "LiveRun":
        """One that was training when it was saved comes back paused, and has to settle."""
        record = stored.record
        run = LiveRun(stored.visitor, record, playing=False, leader=leader, id=stored.id)
        run.step, run.history, run.scene = record.step, stored.history, stored.scene
        run.checkpoints = [stored.checkpoint] if stored.checkpoint else []
        run.divergence, run._last_step = record.divergence, record.last_step
        run.measurements = stored.measurements
        if record.state != "running":
            run.state, run._unsettled, run._settled_step = record.state, False, record.step
            run.error = WorkerError(record.error) if record.error else None
        return run

    def record(self) -> RunRecord:
        now = {
            "recipe": self.recipe,
            "state": "running" if self._unsettled and not self.error else self.state,
            "step": self.step,
            "last_step": self._last_step,
            "pace": self.steering.pace,
            "follows": self.leader and self.leader.id,
            "dozing": self.steering.is_dozing,
            "divergence": self.divergence,
            "error": self.error and str(self.error),
            "history_names": self.history.names,
        }
        return self.about.model_copy(update=now)

    @property
    def version(self) -> object:
        """Changes whenever `record` does."""
        return self.step, self.state, self.about.name, self._times_settled, len(self.recipe.edits)

    def inherit(self, parent: "LiveRun", step: int) -> None:
        """Begin where the parent stood at `step`."""
        self.step, self.scene = step, parent.scene
        # A row that is there only because the parent ended at this step may be an edit's doing.
        self.history = parent.history.up_to(step if is_recorded(step) else step - 1)
        if start := parent.checkpoint_for(step):
            earlier = [each for each in parent.checkpoints if each.step < start.step]
            self.checkpoints = thinned([*earlier, start])

    @property
    def recipe(self) -> Recipe:
        return self.recipes[0]

    @property
    def has_ended(self) -> bool:
        return self.state in ("finished", "diverged", "failed")

    @property
    def is_idle(self) -> bool:
        """Whether it can leave memory."""
        is_wanted = self.audience.watchers or self.audience.waiting_requests or self._followers
        return not (is_wanted or self.is_training or self.turn.locked())

    @property
    def status(self) -> bytes:
        self._status = self._status or (
            RunStatus(
                edits=self.recipe.edits,
                last_step=self._last_step,
                pace=self.steering.pace,
                divergence=self.divergence,
                error=self.error and str(self.error),
            )
            .model_dump_json()
            .encode()
        )
        return self._status

    # Commands

    async def settled(self) -> None:
        before = self._times_settled
        await self.wait_until(lambda: self._times_settled > before)

    @asynccontextmanager
    async def _command(self) -> AsyncIterator[None]:
        async with self.turn:
            self.audience.note_request(is_command=True)
            yield
            self._unsettle()
        await self.settled()

    async def pause(self) -> None:
        async with self._command():
            self.steering.pause()

    async def resume(self) -> None:
        async with self._command():
            self.steering.play()

    async def set_pace(self, pace: float | None) -> None:
        async with self._command():
            self.steering.set_pace(pace)

    async def advance(self, steps: int) -> None:
        async with self.turn:
            self.steering.advance(self.step, steps)
            self.wake()
        await self.wait_until(lambda: self.steering.is_playing or self.due() is None)

    async def edit(self, changes: Changes, continues: bool) -> None:
        async with self._command():
            if self.divergence or len(self.recipe.edits) >= LIMITS.edits:
                return
            had_finished = self.step >= self._last_step
            edit = Edit(step=self.step, changes=changes, continues=continues)
            self.recipes = [self.recipe.with_edit(edit)]
            self._last_step = self.recipe.last_step
            if had_finished:
                self.steering.play()

    def watch(self, watcher: Watcher) -> None:
        self.audience.join(watcher)
        if self.steering.is_dozing:
            self.steering.play()
        if self.steering.is_playing and not self.has_ended:
            self._unsettle()

    def tell_wishes(self, watcher: Watcher, wishes: Watch) -> None:
        watcher.wishes = wishes
        self._unsettle()

    def close(self) -> None:
        self.fail(WorkerError("The run was deleted"))
        for watcher in self.audience.watchers:
            watcher.close()
        for follower in list(self._followers):
            follower.leader, follower.steering.is_playing = None, False
            follower._unsettle()

    def stop_following(self) -> None:
        if self.leader:
            self.leader._followers.discard(self)

    def stall(self) -> None:
        if self.measurements and self.state == "running":
            update = replace(self._update(self.measurements), slowed=True)
            self.audience.show(update, frozenset(), 0, to_all=True)

    def fail(self, error: Exception) -> None:
        self.state, self._status = "failed", None
        super().fail(error)
        if self.measurements:
            self.audience.show(self._update(self.measurements), frozenset(), 0, to_all=True)

    def _unsettle(self) -> None:
        self._unsettled, self._turns_unsettled, self._status = True, 0, None
        self.wake()

    # Turns on a worker

    @property
    def _goal(self) -> int:
        if self.divergence:
            return self.step
        if not self.steering.is_playing:
            return min(self.steering.stop_at, self._last_step)
        return min(self.leader.step, self._last_step) if self.leader else self._last_step

    @property
    def _is_led_on(self) -> bool:
        return bool(self.leader and self.leader.state == "running" and self.steering.is_playing)

    @property
    def is_awaited(self) -> bool:
        return self._unsettled and self._turns_unsettled < _QUICK_TURNS

    @property
    def can_take_long_turns(self) -> bool:
        return not self.audience.watchers

    @property
    def is_training(self) -> bool:
        return not self.error and (self._unsettled or self.step < self._goal or self._is_led_on)

    def due(self) -> float | None:
        if self._unsettled:
            return 0.0
        if self.step >= self._goal:
            return None
        return self.steering.due(self.step)

    def plan(self) -> Order:
        steering = self.steering
        pace = steering.pace if steering.is_playing and not self.leader else None
        if pace and self.audience.has_left:
            steering.doze()
            self._unsettled = True
        if self._unsettled:
            self._turns_unsettled += 1
            frame = FrameQuestion(self.audience.all_parts() | {"picture"}, self.divergence)
            order = self._settling = Order(self.step, [frame], answer_from=self.step)
            if self.scene is None:
                order.questions.append("scene")
            return order
        order = Order(self._goal, answer_from=self.step)
        if pace:
            order.until = min(order.until, steering.allowed_step(self.step, pace))
        # One step of a paused run needs no frame on the way: a full one follows at once.
        is_one_step = not steering.is_playing and order.until == self.step + 1
        if not is_one_step and (parts := self.audience.live_parts(self.is_crowded)) is not None:
            order.questions.append(FrameQuestion(parts))
        return order

    def accept(self, order: Order, report: Report) -> None:
        if report.divergence and not self.divergence:
            # Go back to the last step that was recorded, and settle there.
            self.divergence, self.step, self.held = report.divergence, self.history.last_step, None
            self.checkpoints = [each for each in self.checkpoints if each.step <= self.step]
            self._unsettle()
            return
        if report.is_over and self._last_step > self.step:
            self._last_step, self._status = self.step, None
        question = order.questions[0] if report.answers else None
        is_settling = order is self._settling
        if isinstance(question, FrameQuestion):
            self.scene = self.scene or report.answers[1]
            self.measurements = report.answers[0]
            self.state = self._state_at_rest() if is_settling else "running"
            if is_settling:
                # A socket may have asked for other parts while this frame was being made.
                self._unsettled = self._turns_unsettled == 0
                self._settled_step, self._times_settled = self.step, self._times_settled + 1
            update = self._update(self.measurements)
            self.audience.show(update, question.parts, report.answering_seconds, is_settling)
        elif not self._unsettled:
            self.state = "running"
        for run in (self, *self._followers):
            run._settle_if_stopped()

    def _settle_if_stopped(self) -> None:
        will_go_on = self._is_led_on and self.step < self._last_step
        has_stopped = self.step >= self._goal and not will_go_on
        if has_stopped and not self._unsettled and self._settled_step != self.step:
            self._unsettle()
        self.wake()

    def _state_at_rest(self) -> RunState:
        if self.divergence:
            return "diverged"
        if self.step >= self._last_step:
            return "finished"
        is_on_its_way = self.steering.is_playing or self.step < self.steering.stop_at
        return "running" if is_on_its_way else "paused"

    def _update(self, measurements: bytes) -> Update:
        slowed = self.state == "running" and self.steering.is_behind(self.step)
        return Update(frame_json(measurements, self.state), self.history, self.status, slowed)
