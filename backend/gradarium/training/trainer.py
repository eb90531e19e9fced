"""Follows recipes: trains, applies each edit at its step, and records history."""

import math
import time
from collections.abc import Sequence

import numpy as np
import torch

from gradarium.data.arrays import Floats
from gradarium.data.dataset import Dataset
from gradarium.engine.batches import TrainingRows
from gradarium.engine.losses import as_targets
from gradarium.engine.stack import Stack
from gradarium.measure.layers import layer_summaries
from gradarium.measure.scores import ScoredRows, scored_row_limit, to_numpy
from gradarium.spec.recipe import Changes, Recipe
from gradarium.spec.run import Divergence
from gradarium.training.checkpoints import Checkpoint
from gradarium.training.divergence import is_finite, overflow_in_scoring, retrace
from gradarium.training.history import History, is_recorded, next_recorded_step


class Trainer:
    """One recipe for each member of a stack. How `advance` is called changes no number.

    A run that someone can look into is `single`: its history has columns for each layer, and it
    ends if it diverges. In a wider stack a diverged member just scores NaN while the rest go on.
    """

    def __init__(
        self,
        recipes: Sequence[Recipe],
        datasets: Sequence[Dataset],
        device: torch.device,
        *,
        single: bool,
        history: History | None = None,
        checkpoint: Checkpoint | None = None,
    ) -> None:
        """Steps that `history` already covers are replayed without being recorded again."""
        self.recipes, self.datasets, self._single = list(recipes), datasets, single
        self.settings = [recipe.experiment for recipe in recipes]
        shared = self.settings[0]
        self.history = history or History.empty(shared, len(recipes), with_layers=single)
        self.divergence: Divergence | None = None

        outputs = shared.data.output_width
        rows = [
            TrainingRows(each.train.x, as_targets(each.train.y, outputs), np.ones(len(each.train)))
            for each in datasets
        ]
        self.stack = Stack(self.settings, rows, device)
        limit, is_regression = scored_row_limit(shared), shared.data.task == "regression"
        self.train, self.validation = (
            ScoredRows(self.stack, [rows.first(limit) for rows in splits], is_regression)
            for splits in ([d.train for d in datasets], [d.validation for d in datasets])
        )

        self._edits_applied = [0] * len(recipes)
        self._set_by_hand_at: int | None = None
        self._step_seconds = math.inf
        if checkpoint is not None:
            self._restore(checkpoint)
        self._arrive()

    @property
    def step(self) -> int:
        return self.stack.step

    @property
    def has_first_weights(self) -> bool:
        return self.step == 0 and self._set_by_hand_at is None

    def advance(self, until: int, seconds: float = math.inf) -> None:
        """Train up to step `until`, or for about `seconds`, but by at least one step."""
        deadline = time.perf_counter() + seconds
        while self.step < until and not self.divergence:
            started = time.perf_counter()
            affordable = min(deadline - started, 1.0) / self._step_seconds
            steps = max(1, min(int(affordable), min(until, self._next_event()) - self.step))
            self._train(steps)
            self._step_seconds = (time.perf_counter() - started) / steps
            if not self.divergence:
                self._arrive()
            if time.perf_counter() + self._step_seconds > deadline:
                break

    def revise(self, recipes: Sequence[Recipe]) -> None:
        """Take on recipes that have gained edits, at or after the current step."""
        self.recipes = list(recipes)
        self._apply_edits()

    def checkpoint(self) -> Checkpoint | None:
        """None if weights were just set by hand: a checkpoint comes before its step's edits."""
        if self._set_by_hand_at == self.step or self.divergence:
            return None
        return Checkpoint(self.step, [to_numpy(tensor) for tensor in self.stack.state()])

    @np.errstate(all="ignore")
    def current_row(self) -> Floats:
        """[column, member]: what history would record at this step."""
        train_loss, train_score = self.train.loss_and_score()
        val_loss, val_score = self.validation.loss_and_score()
        scores = torch.stack([train_loss, val_loss, val_loss - train_loss, train_score, val_score])
        parts = [np.full((1, len(self.recipes)), self.step), to_numpy(scores), self.rates()[None]]
        if self._single:
            parts.append(layer_summaries(self.stack).reshape(-1, 1))
        return np.concatenate(parts)

    def rates(self) -> Floats:
        """Each member's learning rate for the next step."""
        factor = self.stack.update_rule.rate_factor(self.step)
        return np.array([factor * settings.training.learning_rate for settings in self.settings])

    def _train(self, steps: int) -> None:
        if not self._single:
            self.stack.train(steps)
            return
        # Checking every step would be slow. Weights that are not finite stay so, and it is enough
        # to check afterwards and retrace.
        before, step_before = self.stack.state(), self.step
        self.stack.train(steps)
        if not is_finite(self.stack.parameters.flat):
            self.divergence = retrace(self.stack, before, step_before)

    def _next_event(self) -> int:
        """The next step at which something is recorded or edited."""
        steps = [next_recorded_step(self.step), self.settings[0].training.steps]
        for recipe, applied in zip(self.recipes, self._edits_applied, strict=True):
            steps += [edit.step for edit in recipe.edits[applied : applied + 1]]
        return min(step for step in steps if step > self.step)

    def _arrive(self) -> None:
        self._record_if_due()
        self._apply_edits()

    def _record_if_due(self) -> None:
        is_last = self.step >= self.settings[0].training.steps
        if self.step <= self.history.last_step or not (is_last or is_recorded(self.step)):
            return
        row = self.current_row()
        if self._single and not np.isfinite(row[self.history.names.index("gap"), 0]):
            self.divergence = overflow_in_scoring(self.stack, [self.train.x, self.validation.x])
        if not self.divergence or self.step == 0:
            self.history = self.history.extended(row[None])

    def _apply_edits(self) -> None:
        # One at a time, so that it makes no difference whether they arrived together.
        while due := self._edits_due(self.step):
            for member, changes in due:
                self._take_settings(member, changes)
                self._set_weights(member, changes)
            self._configure()
            self._record_if_due()

    def _edits_due(self, step: int) -> list[tuple[int, Changes]]:
        """Each member's next edit, if it was made at or before `step`."""
        return [
            (member, edit.changes)
            for member, applied in enumerate(self._edits_applied)
            for edit in self.recipes[member].edits[applied : applied + 1]
            if edit.step <= step
        ]

    def _take_settings(self, member: int, changes: Changes) -> None:
        self.settings[member] = changes.applied_to(self.settings[member])
        self._edits_applied[member] += 1

    def _set_weights(self, member: int, changes: Changes) -> None:
        parameters = self.stack.parameters
        for edit in changes.weights or []:
            matrices = parameters.biases if edit.source is None else parameters.weights
            matrices[edit.layer][member, edit.source or 0, edit.unit] = edit.value
            self._set_by_hand_at = self.step

    def _configure(self) -> None:
        self.stack.configure(self.settings, stopped=[False] * len(self.settings))

    def _restore(self, checkpoint: Checkpoint) -> None:
        while due := self._edits_due(checkpoint.step - 1):
            for member, changes in due:
                self._take_settings(member, changes)
        self._configure()
        self.stack.restore([torch.from_numpy(each) for each in checkpoint.arrays], checkpoint.step)
