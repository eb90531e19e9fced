"""How many of the rare rows that it trained on a network finds. A study scores only new rows."""

from typing import Any

from gradarium.data.dataset import make_dataset
from gradarium.lessons.probes._training import scores_by_split
from gradarium.spec.experiment import Experiment


def measure(experiment: Experiment, seeds: int) -> dict[str, Any]:
    """A recall for each seed. They are the seeds, and so the networks, that a study would use."""
    experiments = [experiment.reseeded(seed) for seed in range(seeds)]
    scores = scores_by_split(experiments, [make_dataset(each) for each in experiments])
    return {"recall": [each["recall"] for each in scores["train"]]}
