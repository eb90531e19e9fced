"""What can be said about preparing rows for a model. The texts are in `messages/`."""

from typing import Literal

from gradarium.spec.base import Output
from gradarium.spec.table import Fact

DataNoteCode = Literal[
    "identifiers_left_out",
    "text_left_out",
    "constant_left_out",
    "rows_without_target",
    "rows_without_split_value",
    "gaps_filled",
    "categories_encoded",
    "rare_categories",
    "unseen_categories",
    "dates_as_numbers",
    "times_as_numbers",
    "hours_added",
    "weekdays_added",
    "months_added",
    "inputs_bounded",
    "far_out_input",
    "far_out_target",
    "never_negative",
    "task_guessed_classes",
    "task_guessed_quantity",
    "kind_guessed_number",
    "in_time_order",
    "standardized",
    "class_not_validated",
    "class_not_trained",
    "duplicates_dropped",
    "invalid_dropped",
    "suspects_dropped",
    "class_spared",
    "held_out",
    "rows_dropped",
    "rows_copied",
    "rows_invented",
    "fewer_neighbours",
    "copied_instead",
    "classes_weighted",
    "ensemble",
    "gives_target_away",
]


class DataNote(Output):
    """Something that was left out, changed or noticed while preparing the rows."""

    code: DataNoteCode
    facts: dict[str, Fact]
    message: str
    """The same in English, for scripts."""
