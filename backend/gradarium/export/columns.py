"""The columns that a model needs, for a person who types a row."""

import numpy as np

from gradarium.data.date_parts import as_written
from gradarium.export.card import Card
from gradarium.spec.own_data import ModelColumn
from gradarium.spec.table import Kind


def model_columns(card: Card) -> list[ModelColumn]:
    encoding = card.preparation.encoding
    names = list(encoding.kinds)
    medians = {
        names[place]: fill for place, fill in zip(encoding.numeric, encoding.fills, strict=True)
    }
    categories = {
        names[place]: [label for label in kept if label is not None]
        for place, kept in encoding.categories.items()
    }
    return [
        ModelColumn(
            name=name,
            kind=kind,
            categories=categories.get(name, []),
            example=categories[name][0]
            if name in categories
            else _written(medians[name], kind, name in card.reading.percentages),
        )
        for name, kind in encoding.needed().items()
    ]


def _written(value: float, kind: Kind, is_percentage: bool) -> str:
    if moment := as_written(value // 1 if kind == "date" else value, kind):
        return moment
    number = np.format_float_positional(
        100 * value if is_percentage else value, precision=6, fractional=False, trim="-"
    )
    # 1.234 could be taken for thousands, and 1.2340 cannot.
    number += "0" if len(number.partition(".")[2]) == 3 else ""
    return number + ("%" if is_percentage else "")
