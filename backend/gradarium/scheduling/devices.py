"""Which kind of device a job is likely to be faster on."""

from collections.abc import Sequence

from gradarium.spec.recipe import Recipe

# An estimate that has not been measured on any GPU. A step there is some dozens of kernel
# launches, about half a millisecond however small they are. One core does about this many
# rows × parameters in that time.
GPU_STEP_WORK = 5_000_000


def step_work(recipes: Sequence[Recipe]) -> int:
    """Rows in a batch × parameters, over all the networks that take a step together."""
    networks = (recipe.experiment for recipe in recipes if recipe.experiment.is_network)
    return sum(each.batch_rows * each.parameter_count * each.most_members for each in networks)


def faster_device(recipes: Sequence[Recipe]) -> str:
    return "cuda" if step_work(recipes) >= GPU_STEP_WORK else "cpu"
