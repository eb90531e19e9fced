"""A run's status as JSON. It goes out with every frame, and is made again only when it changes."""

from bisect import bisect_right
from typing import Any

from gradarium.runs.edits import changes_in, restarted
from gradarium.spec.recipe import Recipe
from gradarium.spec.run import RunStatus


class StatusCache:
    def __init__(self) -> None:
        self._recipe: Recipe | None = None
        self._facts: object = None
        self._json = b""

    def json(self, recipe: Recipe, step: int, **facts: Any) -> bytes:
        edits_made = bisect_right(recipe.edits, step, key=lambda edit: edit.step)
        if recipe is not self._recipe or (edits_made, facts) != self._facts:
            # Not validated: a stored run may be beyond a limit that was tightened since.
            status = RunStatus.model_construct(
                edits=recipe.edits,
                changes=changes_in(recipe),
                restart=restarted(recipe, step).experiment,
                **facts,
            )
            self._recipe, self._facts = recipe, (edits_made, facts)
            self._json = status.model_dump_json().encode()
        return self._json
