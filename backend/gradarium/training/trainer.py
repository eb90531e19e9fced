"""Trains networks by their recipes, as one stack."""

import math
import time
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch

from gradarium.data.arrays import Floats
from gradarium.engine.augment import pixel_scale
from gradarium.engine.batches import TrainingRows
from gradarium.engine.losses import as_targets
from gradarium.engine.stack import Stack
from gradarium.measure.layers import layer_summaries
from gradarium.measure.predictors import NetworkPredictor
from gradarium.measure.scores import to_numpy
from gradarium.spec.experiment import Experiment
from gradarium.spec.recipe import Changes, Recipe
from gradarium.training.checkpoints import Checkpoint
from gradarium.training.divergence import is_finite, overflow_in_scoring, retrace
from gradarium.training.first_member import layer_tensors, next_update_ratios
from gradarium.training.history import Detail, History, next_recorded_step
from gradarium.training.learner import Learner, gives_probabilities
from gradarium.training.preparing import Prepared
from gradarium.training.stopping import CHECK_INTERVAL, EarlyStopper

_LEEWAY_SHARE, _MOST_LEEWAY_SECONDS = 0.4, 0.006


def member_of(experiment: Experiment, number: int) -> Experiment:
    """An ensemble's members have seeds far from any that a study counts up to."""
    return experiment.reseeded(number << 56) if number else experiment


class Trainer(Learner):
    """A recipe is one member of the stack, or several if it is an ensemble. How `advance` is
    called changes no number. A `single` run ends if it diverges; otherwise a diverged recipe just
    scores NaN while the rest go on."""

    def __init__(
        self,
        recipes: Sequence[Recipe],
        prepared: Sequence[Prepared],
        device: torch.device,
        detail: Detail,
        history: History | None = None,
        checkpoint: Checkpoint | None = None,
    ) -> None:
        datasets, shared = [each.dataset for each in prepared], recipes[0].experiment
        self._ensembles = [len(dataset.members) for dataset in datasets]
        self.settings = [recipe.experiment for recipe in recipes]
        outputs = shared.data.output_width
        rows = [
            TrainingRows(
                member.inputs,
                as_targets(member.y, outputs),
                dataset.weights_of(member),
                pixel_scale(dataset),
            )
            for dataset in datasets
            for member in dataset.members
        ]
        stack = self.stack = Stack(self._members(), rows, device)
        self.networks = NetworkPredictor(
            stack.parameters, self._ensembles, gives_probabilities(shared)
        )
        super().__init__(recipes, prepared, self.networks, detail, history)

        self.stopper: EarlyStopper | None = None
        if shared.training.patience:
            by_member = [dataset for dataset in datasets for _ in dataset.members]
            patience = [member.training.patience for member in self._members()]
            self.stopper = EarlyStopper(stack, by_member, patience)
        self._stopped = [False] * len(rows)
        self._checked: tuple[int, bool] | None = None
        self._step_seconds = math.inf
        if checkpoint is not None:
            self._restore(checkpoint)
        self.arrive()

    @property
    def step(self) -> int:
        return self.stack.step

    @property
    def epoch(self) -> float:
        """The first member's passes over its rows so far."""
        return self.step * self.stack.batch_rows[0] / len(self.datasets[0].members[0])

    @property
    def is_over(self) -> bool:
        """A stack of several recipes goes on recording, so that its curves reach the end."""
        return self._detail != "curves" and all(self._stopped)

    @property
    def has_initial_weights(self) -> bool:
        by_hand = any(edit.changes.weights for edit in self.recipes[0].before(1).edits)
        return self.step == 0 and not by_hand

    @property
    def has_best_weights(self) -> bool:
        return self._stopped[0] or self._is_last_step

    def advance(self, until: int, seconds: float = math.inf) -> None:
        """It may end a little early or late, so as to end on a recorded step. A frame of that
        step needs no scoring of its own."""
        deadline = time.perf_counter() + seconds
        leeway = min(_LEEWAY_SHARE * seconds, _MOST_LEEWAY_SECONDS)
        while self.step < until and not (self.divergence or self.is_over):
            started = time.perf_counter()
            steps = min(until, self._next_event()) - self.step
            left = min(deadline - started, 1.0)
            if steps * self._step_seconds > left + leeway:
                steps = max(1, int(left / self._step_seconds))
            self._train(steps)
            self._step_seconds = (time.perf_counter() - started) / steps
            if not self.divergence:
                self.arrive()
            spare = leeway if self.history.last_step == self.step else 0.0
            if time.perf_counter() + max(spare, self._step_seconds) > deadline:
                break

    def checkpoint(self) -> Checkpoint | None:
        """None just after an edit, because a checkpoint comes before its step's edits."""
        if self._edited_at == self.step or self.divergence:
            return None
        stopping = [tensor.clone() for tensor in self.stopper.state] if self.stopper else []
        return Checkpoint(self.step, [to_numpy(each) for each in stopping + self.stack.state()])

    def jump_to(self, checkpoint: Checkpoint) -> None:
        """One of the same recipes, at a later step."""
        self._restore(checkpoint)
        self.arrive()

    def current_row(self) -> Floats:
        row = super().current_row()
        if self._detail != "single":
            return row
        summaries = layer_summaries(layer_tensors(self.stack))
        parts = [summaries.ravel(), next_update_ratios(self.stack), [self.epoch]]
        return np.concatenate([row[:, 0], *parts])[:, None]

    def rates(self) -> Floats:
        factor = self.stack.update_rule.rate_factor(self.step)
        return np.array([factor * settings.training.learning_rate for settings in self.settings])

    def _members(self) -> list[Experiment]:
        ensembles = zip(self.settings, self._ensembles, strict=True)
        return [member_of(each, number) for each, size in ensembles for number in range(size)]

    def _train(self, steps: int) -> None:
        if all(self._stopped):
            self.stack.step += steps
        elif self._detail != "single":
            self.stack.train(steps)
        else:
            # Checking every step would be slow. Weights that are not finite stay so, and it is
            # enough to check afterwards and retrace.
            before, step_before = self.stack.state(), self.step
            self.stack.train(steps)
            if not is_finite(self.stack.parameters.values):
                self.divergence = retrace(self.stack, before, step_before)

    def _next_event(self) -> int:
        """The next step at which something is recorded, checked or edited."""
        steps = [next_recorded_step(self.step), self.settings[0].training.steps]
        if self.stopper:
            steps.append((self.step // CHECK_INTERVAL + 1) * CHECK_INTERVAL)
        for recipe, applied in zip(self.recipes, self._edits_applied, strict=True):
            steps += [edit.step for edit in recipe.edits[applied : applied + 1]]
        return min(step for step in steps if step > self.step)

    def _record_if_due(self) -> None:
        is_last = self._is_last_step
        # Once a step, or it would undo a weight set by hand; again only if this became the last.
        was_checked = self._checked == (self.step, is_last)
        is_due = (is_last or self.step % CHECK_INTERVAL == 0) and not was_checked
        if self.stopper and is_due and self.stopper.check(is_last):
            self._configure([])
        self._checked = self.step, self._is_last_step
        super()._record_if_due()

    def _record(self, row: Floats) -> None:
        if self._detail == "single" and not np.isfinite(row[self.history.names.index("gap"), 0]):
            self.divergence = overflow_in_scoring(
                self.stack, [self.train.inputs(), self.validation.inputs()]
            )
        if not self.divergence or self.step == 0:
            super()._record(row)

    def _configure(self, edits: list[tuple[int, Changes]]) -> None:
        super()._configure(edits)
        parameters, first_members = self.stack.parameters, [0, *accumulate(self._ensembles)]
        for index, changes in edits:
            for edit in changes.weights or []:
                matrices = parameters.biases if edit.source is None else parameters.weights
                matrices[edit.layer][first_members[index], edit.source or 0, edit.unit] = edit.value
        if self.stopper:
            self._stopped = self.stopper.stopped.tolist()
        self.stack.configure(self._members(), self._stopped)

    def _restore(self, checkpoint: Checkpoint) -> None:
        while self._take_edits(checkpoint.step - 1):
            pass
        saved = [torch.from_numpy(array) for array in checkpoint.arrays]
        if self.stopper:
            for tensor in self.stopper.state:
                tensor.copy_(saved.pop(0))
        self._configure([])
        self.stack.restore(saved, checkpoint.step)
