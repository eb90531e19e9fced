"""For probes: an experiment trained as the playground would train it."""

from typing import Any

import torch

from gradarium.data.rows import Dataset, Rows
from gradarium.measure.metrics import metrics_of
from gradarium.spec.experiment import Experiment
from gradarium.spec.recipe import Recipe
from gradarium.training.preparing import Prepared, prepare
from gradarium.training.trainer import Trainer


def trained(*experiments: Experiment) -> Trainer:
    """Networks of one shape, as one stack, at their last step. With 0 steps, at their first."""
    recipes = [Recipe(experiment=experiment) for experiment in experiments]
    trainer = Trainer(recipes, list(map(prepare, experiments)), torch.device("cpu"), "scores")
    trainer.advance(experiments[0].training.steps)
    return trainer


def scores_by_split(experiments: list[Experiment], datasets: list[Dataset]) -> dict[str, Any]:
    """Trains a network on each data set. For each split: each network's metrics."""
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
