"""A table that has been read, as the one matrix that preparation works on."""

import numpy as np
import pandas as pd

from gradarium.data.arrays import Floats
from gradarium.data.new_rows.dates import DOTTED_DATE, as_days
from gradarium.data.new_rows.numbers import has_percent_sign
from gradarium.data.new_rows.training import Reading
from gradarium.data.prepare import Cells
from gradarium.data.tables import Table
from gradarium.spec.table import WORD_KINDS, Kind


def numbers_of(table: Table, name: str) -> Floats:
    column = table.frame[name]
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes = column.cat.codes.to_numpy()
        return np.where(codes < 0, np.nan, codes)
    if column.dtype.kind == "M":
        return as_days(column.to_numpy())
    return column.to_numpy(dtype=float)


def cells_of(table: Table, kinds: dict[str, Kind]) -> Cells:
    """With a column for each of `kinds`."""
    return Cells(
        values=np.stack([numbers_of(table, name) for name in kinds]).T,
        kinds=kinds,
        labels={
            place: list(table.frame[name].cat.categories)
            for place, (name, kind) in enumerate(kinds.items())
            if kind in WORD_KINDS
        },
    )


def reading_of(table: Table) -> Reading:
    options = table.description.options
    lines_of = {
        kind: {name: table.lines[name] for name in options.kinds if options.kinds[name] == kind}
        for kind in ("number", "date")
    }
    return Reading(
        options=options.model_copy(update={"kinds": {}}),
        identifiers=[column.name for column in table.description.columns if column.identifier],
        percentages=[name for name, lines in lines_of["number"].items() if has_percent_sign(lines)],
        dotted_dates=any(map(DOTTED_DATE.search, lines_of["date"].values())),
    )
