"""Oversampling after the split, and before it. The second is a MISTAKE: copies of one row land on
both sides. That is why no setting offers it, and why it is made here, to be shown as one."""

from dataclasses import replace
from typing import Any

import numpy as np
import torch

from gradarium.data.dataset import make_dataset
from gradarium.data.rows import Dataset, Rows
from gradarium.measure.metrics import metrics_of
from gradarium.spec.experiment import Experiment
from gradarium.spec.recipe import Recipe
from gradarium.training.preparing import Prepared
from gradarium.training.trainer import Trainer

_VALIDATION_SHARE = 0.25


def measure(experiment: Experiment, seeds: int) -> dict[str, Any]:
    """For each order, the metrics of each seed on each split. Test rows are new in both."""
    experiments = [experiment.reseeded(seed) for seed in range(seeds)]
    proper = [make_dataset(each) for each in experiments]
    mistaken = [split_too_late(each, experiment.seed) for each in proper]
    return {"proper": _scores(experiments, proper), "mistaken": _scores(experiments, mistaken)}


def split_too_late(dataset: Dataset, seed: int) -> Dataset:
    """Takes its validation rows from among those that were already resampled."""
    resampled = dataset.members[0]
    shuffled = resampled[np.random.default_rng(seed).permutation(len(resampled))]
    count = max(1, round(_VALIDATION_SHARE * len(shuffled)))
    validation, train = shuffled[:count], shuffled[count:]
    return replace(dataset, train=train, validation=validation, members=[train])


def _scores(experiments: list[Experiment], datasets: list[Dataset]) -> dict[str, Any]:
    recipes = [Recipe(experiment=each) for each in experiments]
    trainer = Trainer(recipes, list(map(Prepared, datasets)), torch.device("cpu"), "scores")
    trainer.advance(experiments[0].training.steps)

    def scored(index: int, rows: Rows) -> dict[str, float]:
        outputs = trainer.networks.only(index).outputs(torch.tensor(rows.x)[None])[0]
        return metrics_of(outputs, trainer.logit_offsets[index, 0], rows.y, datasets[index])

    return {
        split: [scored(index, getattr(each, split)) for index, each in enumerate(datasets)]
        for split in ("train", "validation", "test")
    }
