"""Short ways to make experiments and trainers."""

import torch

from gradarium.data.dataset import make_dataset
from gradarium.spec.experiment import Experiment
from gradarium.spec.recipe import Recipe
from gradarium.training.inspector import Inspector
from gradarium.training.trainer import Trainer

CPU = torch.device("cpu")


def experiment(base=None, **settings):
    """`model__dropout=0.5` sets model.dropout."""
    fields = base.model_dump() if base else {}
    for name, value in settings.items():
        *section, field = name.replace(".", "__").split("__")
        (fields.setdefault(section[0], {}) if section else fields)[field] = value
    return Experiment.model_validate(fields)


def recipe(start, *edits):
    return Recipe.model_validate(
        {"experiment": start, "edits": [{"step": at, "changes": what} for at, what in edits]}
    )


def trainer(*members, steps=0, datasets=None, device=CPU, **options):
    recipes = [each if isinstance(each, Recipe) else recipe(each) for each in members]
    datasets = datasets or [make_dataset(r.experiment.data, r.experiment.seed) for r in recipes]
    made = Trainer(recipes, datasets, device, single=len(members) == 1, **options)
    made.advance(steps)
    return made


def frame(of, *parts):
    return Inspector(of).frame(parts)
