"""Is the difference between two recipes more than luck? Repeat both over the same seeds."""

import math
import warnings
from collections.abc import Sequence

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.spec.comparison import Band, Side, Verdict
from gradarium.spec.recipe import Changes, Edit, LiveTraining, Recipe
from gradarium.training.history import History

SIGNIFICANCE = 0.05


def repeated(recipe: Recipe, seeds: int, last_step: int) -> dict[int, Recipe]:
    """The recipe, ending at `last_step`, for seeds that count up from its own."""

    def ending_there(edit: Edit) -> Edit:
        training = (edit.changes.training or LiveTraining()).model_copy(update={"steps": last_step})
        return Edit(step=edit.step, changes=edit.changes.model_copy(update={"training": training}))

    start = Edit(step=0, changes=Changes())
    edits = [ending_there(edit) for edit in [start, *recipe.edits] if edit.step <= last_step]
    reseeded = recipe.experiment.reseeded
    return {
        offset: recipe.model_copy(update={"experiment": reseeded(offset), "edits": edits})
        for offset in range(seeds)
    }


def side_of(stacks: Sequence[History], final_val_loss: list[float | None]) -> Side:
    """From the histories of the stacks that hold one recipe's seeds, as far as all have got."""
    stacks = [stack for stack in stacks if len(stack)]
    if not stacks:
        empty = Band(low=[], median=[], high=[])
        return Side(step=[], train_loss=empty, val_loss=empty, gap=empty, final_val_loss=[])
    rows = min(map(len, stacks))

    def over_seeds(name: str) -> Floats:
        values = np.concatenate([stack.column(name)[:rows] for stack in stacks], axis=1)
        return np.where(np.isfinite(values), values, np.nan)

    def band(name: str) -> Band:
        values = over_seeds(name)
        with warnings.catch_warnings(action="ignore"):  # Every seed may have diverged.
            low, median, high = (f(values, axis=1) for f in (np.nanmin, np.nanmedian, np.nanmax))
        return Band(low=low.tolist(), median=median.tolist(), high=high.tolist())

    return Side(
        step=stacks[0].column("step")[:rows, 0].astype(int).tolist(),
        train_loss=band("train_loss"),
        val_loss=band("val_loss"),
        gap=band("gap"),
        final_val_loss=final_val_loss,
    )


def verdict_of(run: Side, against: Side) -> Verdict:
    ours, theirs = (
        np.nan_to_num(np.array(side.final_val_loss, dtype=float), nan=np.inf)
        for side in (run, against)
    )
    tied = np.isclose(ours, theirs, rtol=1e-5, atol=0)  # Closer than this is rounding.
    wins, losses = int(((ours < theirs) & ~tied).sum()), int(((ours > theirs) & ~tied).sum())
    # The sign test: how often would fair coins split at least this unevenly?
    one_tail = sum(math.comb(wins + losses, heads) for heads in range(min(wins, losses) + 1))
    p_value = min(1.0, 2 * one_tail / 2 ** (wins + losses))
    return Verdict(
        wins=wins,
        losses=losses,
        ties=int(tied.sum()),
        p_value=p_value,
        outcome="unclear" if p_value >= SIGNIFICANCE else "better" if wins > losses else "worse",
    )
