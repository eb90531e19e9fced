"""Resampling for unequal classes. Each remedy says which rows to keep, copy or invent."""

import warnings
from dataclasses import dataclass, field

import numpy as np
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler
from numpy.random import Generator
from sklearn.neural_network import MLPClassifier

from gradarium.data.arrays import Floats, Integers
from gradarium.data.messages import data_error, data_note
from gradarium.data.prepare import Scale
from gradarium.spec.data import OVERSAMPLING, Data
from gradarium.spec.limits import LIMITS
from gradarium.spec.preparing import DataNote

_SMOTE_NEIGHBOURS = 5
_MOST_ROWS_TO_JUDGE_BY = 10_000


@dataclass
class Resampling:
    members: list[Integers]
    """For each model of the ensemble, the rows that it learns from. A copied row is repeated."""
    new_x: Floats | None = None
    new_y: Integers | None = None
    notes: list[DataNote] = field(default_factory=list)


def resample(data: Data, x: Floats, y: Integers, labels: list[str], rng: Generator) -> Resampling:
    classes, counts = np.unique(y, return_counts=True)
    seed = int(rng.integers(2**31))
    if len(classes) == 1:
        return Resampling([np.arange(len(y))])
    evened_rows = len(classes) * int(counts.max())
    if data.balance in OVERSAMPLING and evened_rows * x.shape[1] > 2 * LIMITS.data_values:
        raise data_error("too_many_copies", "data.balance", count=evened_rows)

    match data.balance:
        case "undersample":
            return Resampling([_chosen(RandomUnderSampler(random_state=seed), x, y)])
        case "core":
            return Resampling([_core_rows(x, y, seed)])
        case "easy_ensemble":
            return Resampling(_disjoint_parts(y, rng))
        case "smote":
            return _smote(x, y, labels, seed)
    with_copies = _chosen(RandomOverSampler(random_state=seed), x, y)
    if data.balance == "duplicate":
        return Resampling([with_copies])
    copies = with_copies[len(y) :]
    noise = rng.normal(0, data.balance_jitter or 0, x[copies].shape)
    return Resampling([np.arange(len(y))], x[copies] + noise, y[copies])


def _chosen(sampler: RandomUnderSampler, x: Floats, y: Integers) -> Integers:
    sampler.fit_resample(x, y)
    return np.asarray(sampler.sample_indices_)


def _core_rows(x: Floats, y: Integers, seed: int) -> Integers:
    """Of each larger class, the rows that a small network finds likeliest to be of the smallest.
    (imbalanced-learn's InstanceHardnessThreshold keeps the opposite rows.)"""
    classes, counts = np.unique(y, return_counts=True)
    judge = MLPClassifier([32], solver="lbfgs", alpha=0.1, random_state=seed)
    x = Scale.standardizing(x).apply(x)
    # Rows are in random order, so the first of each class are a fair sample of it.
    by_class = [
        np.flatnonzero(y == each)[: _MOST_ROWS_TO_JUDGE_BY // len(classes)] for each in classes
    ]
    sample = np.sort(np.concatenate(by_class))
    with warnings.catch_warnings(action="ignore"):  # A ranking needs no full convergence.
        mistaken = judge.fit(x[sample], y[sample]).predict_proba(x)[:, counts.argmin()]
    likeliest_first = np.argsort(-mistaken, kind="stable")
    return np.concatenate(
        [likeliest_first[y[likeliest_first] == each][: counts.min()] for each in classes]
    )


def _disjoint_parts(y: Integers, rng: Generator) -> list[Integers]:
    """Each model gets all of the smallest class and as many of each other class. No two share a
    row of the largest. (imbalanced-learn's EasyEnsemble draws its parts independently.)"""
    by_class = [rng.permutation(np.flatnonzero(y == label)) for label in np.unique(y)]
    size = min(map(len, by_class))
    parts = min(LIMITS.ensemble, max(map(len, by_class)) // size)
    return [
        np.concatenate([rows.take(range(start, start + size), mode="wrap") for rows in by_class])
        for start in range(0, parts * size, size)
    ]


def _smote(x: Floats, y: Integers, labels: list[str], seed: int) -> Resampling:
    """Class by class, so that a tiny class does not cost the others their neighbours."""
    counts = np.bincount(y)
    rows, new_x, new_y, notes = [np.arange(len(y))], [x[:0]], [y[:0]], []
    for label in np.flatnonzero((counts > 0) & (counts < counts.max())).tolist():
        count, name = int(counts[label]), labels[label]
        if count == 1:
            rows.append(np.flatnonzero(y == label).repeat(counts.max() - 1))
            notes.append(data_note("copied_instead", label=name))
            continue
        neighbours = min(_SMOTE_NEIGHBOURS, count - 1)
        if neighbours < _SMOTE_NEIGHBOURS:
            notes.append(
                data_note("fewer_neighbours", label=name, count=count, neighbours=neighbours)
            )
        wanted = {label: int(counts.max())}
        smote = SMOTE(sampling_strategy=wanted, k_neighbors=neighbours, random_state=seed)
        all_x, all_y = smote.fit_resample(x, y)
        new_x.append(all_x[len(y) :])
        new_y.append(all_y[len(y) :])
    return Resampling([np.concatenate(rows)], np.concatenate(new_x), np.concatenate(new_y), notes)
