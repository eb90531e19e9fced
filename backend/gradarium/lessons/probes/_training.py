"""For probes: an experiment trained as the playground would train it."""

import torch

from gradarium.spec.experiment import Experiment
from gradarium.spec.recipe import Recipe
from gradarium.training.preparing import prepare
from gradarium.training.trainer import Trainer


def trained(*experiments: Experiment) -> Trainer:
    """Networks of one shape, as one stack, at their last step. With 0 steps, at their first."""
    recipes = [Recipe(experiment=experiment) for experiment in experiments]
    trainer = Trainer(recipes, list(map(prepare, experiments)), torch.device("cpu"), "scores")
    trainer.advance(experiments[0].training.steps)
    return trainer
