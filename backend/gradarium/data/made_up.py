"""Pools of generated rows, with the ways in which they can be made harder."""

from itertools import accumulate

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gradarium.data.arrays import Floats
from gradarium.data.generators import generate
from gradarium.data.pool import Pool, numbered
from gradarium.data.streams import Purpose, stream
from gradarium.spec.data import Data

_OUTLIER_PLACE, _OUTLIER_SPREAD, _OUTLIER_RISE = (8.0, 2.0), 0.2, 10.0
_CORRELATION, _WINDOW, _HORIZON = 0.9, 50, 30


def generated_pool(data: Data, seed: int) -> Pool:
    """Training rows, then validation rows, then test rows. Each split has its own streams, so
    that the size of one leaves the others as they were."""
    splits = [_split(data, seed, part, rows) for part, rows in enumerate(data.split_sizes)]
    pool = numbered(data, *map(np.concatenate, zip(*splits, strict=True)))
    pool.wrong[: data.outliers or 0] = True
    return pool


def _split(data: Data, seed: int, part: int, rows: int) -> tuple[Floats, Floats]:
    x, y = generate(data, rows, stream(seed, Purpose.ROWS, part))
    is_training = part == 0
    if not is_training:
        x += data.shift or 0
    elif count := data.outliers:
        if data.class_count:
            x[:count] = stream(seed, Purpose.OUTLIERS).normal(
                _OUTLIER_PLACE, _OUTLIER_SPREAD, (count, 2)
            )
        y[:count] = 0 if data.class_count else y[:count] + _OUTLIER_RISE
    x[:, min(1, x.shape[1] - 1)] *= data.rescale or 1
    useless = stream(seed, Purpose.EXTRA_COLUMNS, part).normal(size=(data.extra_columns or 0, rows))
    return np.hstack([x, useless.T]), y


def time_series_pool(data: Data, seed: int) -> Pool:
    """Windows of a series with xₜ = 0.9 xₜ₋₁ + noise, in order. The target is the mean of the
    next 30 values. Neighbouring windows overlap, so a random split leaks. Test windows are the
    real future: they overlap no other."""
    train, validation, test = data.split_sizes
    past, span = train + validation, _WINDOW + _HORIZON
    noise = stream(seed, Purpose.ROWS).standard_normal(span + past + span + test + span)
    series = np.array(list(accumulate(noise, lambda last, new: _CORRELATION * last + new)))
    series = series[span:]  # The start has yet to spread out.
    starts = np.concatenate([np.arange(past), past + span + np.arange(test)])
    windows = sliding_window_view(series, span)[starts]
    return numbered(data, windows[:, :_WINDOW], windows[:, _WINDOW:].mean(axis=1))
