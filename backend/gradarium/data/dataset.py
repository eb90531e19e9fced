"""A data set: the three splits of an experiment, ready for the network."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from gradarium.data.arrays import Flags, Floats
from gradarium.data.generators import generate
from gradarium.data.prepare import Preparation, Scale, expand
from gradarium.data.real import load_real
from gradarium.data.split import cut, stratified_order
from gradarium.data.streams import Purpose, stream
from gradarium.spec.data import Data
from gradarium.spec.sources import SOURCES


@dataclass(frozen=True)
class Rows:
    """One split, in random order: its first rows are a fair sample of it."""

    x: Floats  # [rows, inputs], as the network sees them
    y: Floats  # [rows]: class indices, or targets as the network sees them
    points: Floats  # [rows, 1 or 2] in the data's own units; no columns if it cannot be drawn
    wrong: Flags  # [rows]: given a wrong label on purpose

    def __len__(self) -> int:
        return len(self.y)

    def first(self, count: int) -> "Rows":
        return Rows(self.x[:count], self.y[:count], self.points[:count], self.wrong[:count])


@dataclass(frozen=True)
class Dataset:
    train: Rows
    validation: Rows
    test: Rows
    preparation: Preparation
    input_names: list[str]
    class_names: list[str]  # Empty for a regression.
    image_side: int | None  # Where the inputs are the pixels of a square image.


def make_dataset(data: Data, seed: int) -> Dataset:
    if SOURCES[data.source].rows is None:
        splits = [
            generate(data, rows, stream(seed, Purpose.ROWS, part))
            for part, rows in enumerate(data.split_sizes)
        ]
        column_names = [f"x{column + 1}" for column in range(splits[0][0].shape[1])]
        class_names = [str(label) for label in range(data.class_count)]
    else:
        real, rng = load_real(data.source), stream(seed, Purpose.SPLIT)
        order = stratified_order(real.y, rng) if data.class_count else rng.permutation(len(real.y))
        splits = [(real.x[rows], real.y[rows]) for rows in cut(order, data.split_sizes)]
        column_names, class_names = real.column_names, real.class_names

    preparation = _fit_preparation(data, *splits[0])
    train, validation, test = (
        _prepare(x, y, data, preparation, stream(seed, Purpose.WRONG_LABELS, part))
        for part, (x, y) in enumerate(splits)
    )
    return Dataset(
        train,
        validation,
        test,
        preparation,
        input_names=list(data.inputs or column_names),
        class_names=class_names,
        image_side=8 if data.source == "digits" else None,
    )


def _fit_preparation(data: Data, x: Floats, y: Floats) -> Preparation:
    if not data.standardize:
        return Preparation(data.inputs, Scale(), Scale())
    target_scale = Scale() if data.class_count else Scale.standardizing(y)
    return Preparation(data.inputs, Scale.standardizing(expand(x, data.inputs)), target_scale)


def _prepare(x: Floats, y: Floats, data: Data, preparation: Preparation, rng: Generator) -> Rows:
    # The same shuffle at every share, so that raising it only adds wrong labels.
    wrong = rng.permutation(len(y)) < round((data.label_noise or 0) * len(y))
    if wrong.any():
        y = np.where(wrong, (y + rng.integers(1, data.class_count, len(y))) % data.class_count, y)
    return Rows(
        x=preparation.network_inputs(x),
        y=preparation.target_scale.apply(y).astype(np.float32),
        points=x if x.shape[1] <= 2 else np.empty((len(x), 0)),
        wrong=wrong,
    )
