"""How many rows are scored and inspected. Few images are scored in mid-run, and more at the end.

These limits are part of a recipe's meaning: other limits would give other numbers.
"""

from typing import TYPE_CHECKING

from gradarium.spec.cost.scoring import forward_seconds, scored_row_limit

if TYPE_CHECKING:
    from gradarium.spec.experiment import Experiment

# For each split. History scores both every 25 steps. The end is scored only once, but in one turn.
_WORK_IN_MID_RUN = 150_000_000  # Multiply-adds.
_SECONDS_AT_THE_END, _PIXELS_AT_THE_END = 0.5, 16_000_000
_FEWEST_IMAGES = 400
_ROWS_INSPECTED, _IMAGES_INSPECTED = 1000, 64  # A convolution has a value for each pixel.


def rows_scored(experiment: "Experiment", has_ended: bool) -> int:
    """At most so many of a split's first rows."""
    data, usual = experiment.data, scored_row_limit(experiment)
    has_costly_images = experiment.is_network and (data.is_image_set or experiment.model.conv)
    if not has_costly_images or data.task == "regression":
        return usual
    if has_ended:
        seconds = forward_seconds(experiment.layers) * experiment.most_members
        rows = min(int(_SECONDS_AT_THE_END / seconds), _PIXELS_AT_THE_END // data.input_width)
        return max(usual, rows // 100 * 100)
    work = experiment.multiply_adds * experiment.most_members
    return min(usual, max(_FEWEST_IMAGES, _WORK_IN_MID_RUN // work // 100 * 100))


def rows_inspected(experiment: "Experiment") -> int:
    """Dead and saturated units are looked for on at most so many of the first training rows."""
    most = _IMAGES_INSPECTED if experiment.model.conv else _ROWS_INSPECTED
    return min(most, rows_scored(experiment, has_ended=False))
