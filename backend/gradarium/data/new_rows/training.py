"""What is remembered of the training table, so that new rows can be read in the same way."""

from dataclasses import astuple, dataclass, field, replace

import numpy as np

from gradarium.data.outliers import usual_span
from gradarium.data.prepare import Cells
from gradarium.spec.table import ReadOptions


@dataclass(frozen=True)
class Reading:
    options: ReadOptions = field(default_factory=ReadOptions)
    identifiers: list[str] = field(default_factory=list)
    percentages: list[str] = field(default_factory=list)  # Columns written with a percent sign.
    dotted_dates: bool = False  # Whether dates were written as 31.01.2024.
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict)  # Of the usual values.
    gap_shares: dict[str, float] = field(default_factory=dict)  # Of the columns that had gaps.

    def fitted(self, train: Cells) -> "Reading":
        """With the ranges and the gaps of the training rows."""
        gap_shares = np.isnan(train.values).mean(axis=0)
        ranges = {
            name: astuple(usual_span(train.values[:, place]))
            for place, name in enumerate(train.kinds)
            if place not in train.labels and gap_shares[place] < 1
        }
        shares = zip(train.kinds, gap_shares.tolist(), strict=True)
        return replace(self, ranges=ranges, gap_shares={n: share for n, share in shares if share})
