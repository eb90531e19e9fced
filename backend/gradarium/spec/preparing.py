"""All that can be said about preparing rows for a model. The names in braces are the facts."""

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
DATA_NOTES: dict[DataNoteCode, str] = {
    "identifiers_left_out": "Left out, because they name rows rather than describe them: "
    "{columns}.",
    "text_left_out": "Left out, because they are free text: {columns}.",
    "constant_left_out": "Left out, because they are empty or the same in every training row: "
    "{columns}.",
    "rows_without_target": "Rows with no “{column}” were left out ({count}).",
    "rows_without_split_value": "Rows with no “{column}” to split by were left out ({count}).",
    "gaps_filled": "Gaps were filled with the training rows' median, and flagged, in: {columns}.",
    "categories_encoded": "Each category became an input of 0 or 1, in: {columns}.",
    "rare_categories": "Only the {limit} commonest categories have an input of their own in: "
    "{columns}.",
    "unseen_categories": "Categories that no training row has count as none of the others, in: "
    "{columns}.",
    "dates_as_numbers": "Dates became a count of days, in: {columns}.",
    "standardized": "Numbers were standardised with the training rows' mean and spread.",
    "class_not_validated": "Class “{label}” has too few rows ({count}) for validation to get one.",
    "class_not_trained": "Class “{label}” has no training row, so it is never predicted.",
    "duplicates_dropped": "Training rows that repeat another were dropped ({count}).",
    "invalid_dropped": "Training rows with a gap or an absurd value were dropped ({count}).",
    "suspects_dropped": "Training rows whose neighbours mostly have another class were not "
    "learned from ({count}).",
    "class_spared": "Every row of class “{label}” looked suspect, so all were kept ({count}).",
    "held_out": "Training rows were held out to decide when to stop ({count}).",
    "rows_dropped": "To even out the classes, rows were not learned from ({count}).",
    "rows_copied": "To even out the classes, rows were copied ({count}).",
    "rows_invented": "To even out the classes, rows were invented ({count}).",
    "fewer_neighbours": "Class “{label}” has only {count} training rows, so SMOTE used "
    "{neighbours} neighbours for it instead of 5.",
    "copied_instead": "Class “{label}” has one training row and so no neighbour: it was copied.",
    "classes_weighted": "Each class counts equally in the loss that is trained on.",
    "ensemble": "{count} models each learn from {rows} rows, and their answers are averaged.",
    "gives_target_away": "“{column}” alone predicts the target almost perfectly. If it would not "
    "be known at the time of a real prediction, leave it out.",
}

DataErrorCode = Literal[
    "no_such_column",
    "target_as_input",
    "no_target_values",
    "one_class",
    "constant_target",
    "too_many_classes",
    "target_not_numeric",
    "no_such_label",
    "no_usable_column",
    "too_many_inputs",
    "not_a_date_column",
    "too_few_groups",
    "too_few_to_fold",
    "fold_too_small",
    "too_few_left",
    "too_many_copies",
    "value_too_large",
    "columns_missing",
    "one_class_in_training",
    "fit_too_slow",
]
DATA_ERRORS: dict[DataErrorCode, str] = {
    "no_such_column": "The table has no column “{column}”. It has: {columns}.",
    "target_as_input": "“{column}” is the target, so it cannot also be an input.",
    "no_target_values": "“{column}” has a value in only {count} rows. At least 4 are needed.",
    "one_class": "Every row has the same “{column}”, “{label}”, so there is nothing to tell "
    "apart. Choose another target.",
    "constant_target": "Every row has the same “{column}”, so there is nothing to predict.",
    "too_many_classes": "“{column}” has {count} different values, and there may be {limit} "
    "classes. Choose another target or, if these are quantities, a regression.",
    "target_not_numeric": "“{column}” does not hold numbers, so it cannot be a regression's "
    "target.",
    "no_such_label": "“{label}” is not one of two labels. The target has: {labels}.",
    "no_usable_column": "No column is left to learn from: each is an identifier, free text, "
    "empty or constant.",
    "too_many_inputs": "Once encoded, the columns make {count} inputs, and with this many rows "
    "there may be {limit}. Leave some out.",
    "not_a_date_column": "“{column}” holds neither dates nor numbers, so rows cannot be put in "
    "order by it.",
    "too_few_groups": "“{column}” has {count} different values, too few to keep whole in "
    "{parts} parts.",
    "too_few_to_fold": "{count} rows are too few for {folds} folds.",
    "fold_too_small": "A fold has only {limit} rows to train on, so it cannot train on {count}.",
    "too_few_left": "Only {count} training rows are left, and at least 2 are needed.",
    "too_many_copies": "Evening out the classes would make {count} rows, which is too many. "
    "Use class_weight, threshold or undersample.",
    "value_too_large": "“{column}” holds a value too large to train on. Correct it, or leave "
    "the column out.",
    "columns_missing": "The model needs these columns, and the rows lack them: {columns}.",
    "one_class_in_training": "The training rows hold only one class, and this model needs two.",
    "fit_too_slow": "On {count} rows this model would take minutes to fit. Use at most {limit} "
    "training rows, or another model.",
}


class DataNote(Output):
    """Something that was left out, changed or noticed while preparing the rows."""

    code: DataNoteCode
    facts: dict[str, Fact]
    message: str
    """The same in English, for scripts."""
