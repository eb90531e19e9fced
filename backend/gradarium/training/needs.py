"""What preparing an experiment depends on, and what it costs."""

import json

from gradarium.spec.cost import held_out_limit
from gradarium.spec.data import RESAMPLING
from gradarium.spec.experiment import Experiment
from gradarium.spec.sources import SOURCES

_MOST_QUICK_VALUES = 400_000
_WORKED_OUT = {"table": {"features", "classes"}, "images": {"classes", "image_shape"}}


def preparation_key(experiment: Experiment) -> str:
    """Experiments with the same key can share what was prepared."""
    data, model, training = experiment.data, experiment.model, experiment.training
    if experiment.is_network:
        held_out = training.patience and [training.holdout, held_out_limit(experiment)]
        own: object = [model.ensemble, model.ensemble_rows, held_out]
    else:
        own = model.model_dump(include={"kind", "c", "penalty", "kernel", "gamma", "max_depth"})
    worked_out = _WORKED_OUT.get(data.source)
    return json.dumps([experiment.seed, data.model_dump(exclude=worked_out), own])


def is_quick(experiment: Experiment) -> bool:
    """Whether a worker can prepare it within a turn. Anything else is a side job."""
    data = experiment.data
    return (
        experiment.is_network
        and data.source != "table"
        and SOURCES[data.source].origin != "real"  # It would have to import scikit-learn.
        and not data.is_image_set
        and data.balance not in RESAMPLING
        and not data.clean
        # With so few rows, folds or a hold-out may be refused. A side job can refuse one of many.
        and (sum(data.split_sizes[:2]) > 42 or not data.folds)
        and not data.fold_train_rows
        and (data.split_sizes[0] > 4 or not experiment.training.patience)
        and sum(data.split_sizes) * data.input_width <= _MOST_QUICK_VALUES
    )
