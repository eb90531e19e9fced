"""Oversampling after the split, and before it. The second is a MISTAKE: copies of one row land on
both sides. That is why no setting offers it, and why it is made here, to be shown as one."""

from dataclasses import replace
from typing import Any

import numpy as np

from gradarium.data.dataset import make_dataset
from gradarium.data.rows import Dataset
from gradarium.lessons.probes._training import scores_by_split
from gradarium.spec.experiment import Experiment

_VALIDATION_SHARE = 0.25


def measure(experiment: Experiment, seeds: int) -> dict[str, Any]:
    """For each order, the metrics of each seed on each split. Test rows are new in both."""
    experiments = [experiment.reseeded(seed) for seed in range(seeds)]
    proper = [make_dataset(each) for each in experiments]
    mistaken = [split_too_late(each, experiment.seed) for each in proper]
    return {
        "proper": scores_by_split(experiments, proper),
        "mistaken": scores_by_split(experiments, mistaken),
    }


def split_too_late(dataset: Dataset, seed: int) -> Dataset:
    """Takes its validation rows from among those that were already resampled."""
    resampled = dataset.members[0]
    shuffled = resampled[np.random.default_rng(seed).permutation(len(resampled))]
    count = max(1, round(_VALIDATION_SHARE * len(shuffled)))
    validation, train = shuffled[:count], shuffled[count:]
    return replace(dataset, train=train, validation=validation, members=[train])
