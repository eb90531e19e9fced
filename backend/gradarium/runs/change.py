"""The recipes that a change makes: the run's, which has it, and the twin's, which does not."""

import math
from collections.abc import Collection

from pydantic import ValidationError

from gradarium.runs.dependent_settings import following_from, resized_dropout
from gradarium.runs.edits import (
    STEPS,
    THRESHOLD,
    WEIGHTS,
    Settings,
    edit_of,
    flattened,
    nested,
    settings_in,
    with_chosen_limit_at_start,
    without_fields,
)
from gradarium.spec.catalog import build_catalog
from gradarium.spec.experiment import Experiment
from gradarium.spec.recipe import Edit, Recipe
from gradarium.spec.training import MAX_STEPS

STEPS_FOR_EFFECT = 1000
"""A change in mid-run is given at least this many steps to show what it does."""


def is_live(experiment: Experiment, settings: Settings) -> bool:
    """Whether a run can take these as an edit. An edit cannot set anything back to null."""
    catalog = build_catalog().settings

    def is_editable(field: str) -> bool:
        setting = catalog[field]
        return setting.live and experiment.model.kind in setting.kinds

    return all(
        field == WEIGHTS or (value is not None and is_editable(field))
        for field, value in settings.items()
    )


def steps_ahead(step: int) -> int:
    """A round step limit that leaves room to see an effect."""
    multiples_of_500 = math.ceil((step + STEPS_FOR_EFFECT) / 500)
    return min(500 * multiples_of_500, MAX_STEPS)


def edited(
    recipe: Recipe,
    settings: Settings,
    step: int,
    continues: bool = False,
    locked: Collection[str] = (),
) -> Recipe:
    """With live `settings` from `step` on. Raises `ValidationError`."""
    moves_training = bool(settings.keys() - {THRESHOLD, STEPS})
    if (
        moves_training
        and STEPS not in {*settings, *locked}
        and recipe.last_step - step < STEPS_FOR_EFFECT
    ):
        settings = settings | {STEPS: steps_ahead(step)}
    edit = edit_of(step, settings, continues)
    edit.changes.check_against(recipe.experiment)
    if STEPS in settings:
        edits = [_with_limit(e, settings[STEPS]) if e.step > step else e for e in recipe.edits]
        recipe = recipe.model_copy(update={"edits": edits})
    return recipe.with_edit(edit)


def _with_limit(later: Edit, last_step: int) -> Edit:
    """A later edit must not put its own step limit back. It stays in the recipe all the same, so
    that the number of a run's edits tells every state of its recipe apart."""
    settings = settings_in(later)
    if STEPS not in settings:
        return later
    return edit_of(later.step, settings | {STEPS: last_step}, later.continues)


def ending_at(recipe: Recipe, last_step: int, step: int) -> Recipe:
    """For a twin that stands at `step`, so that it ends with its run."""
    if recipe.last_step == last_step or not recipe.experiment.is_network:
        return recipe
    return edited(recipe, {STEPS: last_step}, min(step, recipe.last_step), continues=True)


def changed_recipe(
    recipe: Recipe, settings: Settings, step: int, locked: Collection[str] = ()
) -> Recipe:
    """With `settings` from the very start, as asked for at `step`. The edits stay, so that this
    is the only difference, unless they no longer fit. Raises `ValidationError`."""
    recipe = with_chosen_limit_at_start(recipe)
    before = flattened(recipe.experiment.model_dump())
    asked = {field: value for field, value in settings.items() if field != WEIGHTS}
    following = following_from(before, asked)
    following |= {field: before[field] for field in locked if field in following}
    experiment = Experiment.model_validate(nested(before | following | asked))

    made = [edit for edit in recipe.edits if edit.step <= step]
    edits = without_fields(made, asked) + recipe.edits[len(made) :]
    outdated = {THRESHOLD} & following.keys() - set(locked)
    if STEPS in asked:
        outdated.add(STEPS)
    is_reshaped = _weight_shapes(experiment) != _weight_shapes(recipe.experiment)
    if is_reshaped or experiment.data.is_unread:
        outdated.add(WEIGHTS)
    fitted = [_fitted(edit, experiment) for edit in without_fields(edits, outdated)]
    by_hand = [edit_of(0, {WEIGHTS: settings[WEIGHTS]})] if WEIGHTS in settings else []
    return Recipe(experiment=experiment, edits=by_hand + [edit for edit in fitted if edit])


def _weight_shapes(experiment: Experiment) -> list[tuple[int, ...]]:
    return [layer.weight_shape for layer in experiment.weighted_layers]


def _fitted(edit: Edit, experiment: Experiment) -> Edit | None:
    """Without what the new experiment has no place for, such as shifts with no images."""
    fitting = {}
    for field, value in settings_in(edit).items():
        if field == "model.dropout":
            value = resized_dropout(value, len(experiment.model.hidden))
        try:
            edit_of(edit.step, {field: value}).changes.check_against(experiment)
        except ValidationError:
            continue
        fitting[field] = value
    return edit_of(edit.step, fitting, edit.continues) if fitting else None


def rewound(recipe: Recipe, step: int, last_step: int) -> Recipe:
    """Without the edits after `step`, but still going on to `last_step`."""
    made = [edit for edit in recipe.edits if edit.step <= step]
    return ending_at(recipe.model_copy(update={"edits": made}), last_step, step)
