"""A trained model on its own: from a card and a weights file, it predicts raw rows.
The server's predictions and a downloaded bundle's both come from here."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from pydantic import TypeAdapter
from safetensors.numpy import load

from gradarium.classical.models import ClassicalModel, KernelModel, LinearModel, TreeModel
from gradarium.data.arrays import Floats
from gradarium.data.spreadsheet import as_csv
from gradarium.data.table_cells import cells_of
from gradarium.data.tables import Table, read_records, read_table
from gradarium.engine.activations import ACTIVATIONS
from gradarium.engine.losses import predicted_classes, probabilities
from gradarium.engine.parameters import Matrices
from gradarium.export.card import Card
from gradarium.measure.predictors import ClassicalPredictor, NetworkPredictor, Predictor
from gradarium.spec.own_data import Predictions
from gradarium.spec.table import Kind, ReadOptions

_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class PortableModel:
    card: Card
    predictor: Predictor

    @staticmethod
    def load(card_json: bytes, weights: bytes) -> "PortableModel":
        card = TypeAdapter(Card).validate_json(card_json)
        by_member = defaultdict[int, dict[str, Floats]](dict)
        for name, array in load(weights).items():
            parts = name.split(".", 2)
            member, own_name = (int(parts[1]), parts[2]) if parts[0] == "members" else (0, name)
            by_member[member][own_name] = array
        return PortableModel(card, _predictor(card, [by_member[n] for n in sorted(by_member)]))

    def predict_file(self, content: bytes) -> Predictions:
        """CSV or xlsx, with the columns that the model was trained on."""
        reading = self.card.reading
        options = ReadOptions(
            kinds=self._kinds(), day_first=reading.day_first, missing=reading.missing
        )
        table = read_table(content, options)
        # 1,234 can be read two ways. Where this file does not settle it, the training file does.
        if reading.decimal and any(
            note.code == "decimal_assumed" for note in table.description.notes
        ):
            table = read_table(content, options.model_copy(update={"decimal": reading.decimal}))
        return self._predict(table)

    def predict_rows(self, rows: Sequence[Mapping[str, object]]) -> Predictions:
        reading = self.card.reading
        table = read_records(
            rows,
            self._kinds(),
            decimal=reading.decimal,
            day_first=reading.day_first,
            missing=reading.missing,
        )
        return self._predict(table)

    def _kinds(self) -> dict[str, Kind]:
        identifiers: dict[str, Kind] = dict.fromkeys(self.card.reading.identifiers, "text")
        return identifiers | self.card.preparation.encoding.needed()

    @np.errstate(all="ignore")
    def _predict(self, table: Table) -> Predictions:
        preparation, labels = self.card.preparation, self.card.class_names
        encoding = preparation.encoding
        x = preparation.inputs_for(cells_of(table, encoding.kinds, encoding.needed()))
        batches = torch.split(torch.from_numpy(x)[None], _ROWS_AT_ONCE, dim=1)
        outputs = torch.cat([self.predictor.outputs(batch)[0] for batch in batches])
        present = [name for name in self.card.reading.identifiers if name in table.frame]
        identifiers = {name: table.written(name) for name in present}
        if not labels:
            values = preparation.target_scale.undo(outputs[:, 0].numpy()).tolist()
            return Predictions(predictions=values, probabilities=None, identifiers=identifiers)
        classes = predicted_classes(outputs + torch.tensor(self.card.logit_offsets)).tolist()
        chances = probabilities(outputs)
        chances = torch.cat([1 - chances, chances], dim=1) if len(labels) == 2 else chances
        return Predictions(
            predictions=[labels[int(each)] if np.isfinite(each) else None for each in classes],
            probabilities=[dict(zip(labels, row, strict=True)) for row in chances.tolist()],
            identifiers=identifiers,
        )


def _predictor(card: Card, members: list[dict[str, Floats]]) -> Predictor:
    if card.activation is None:
        return ClassicalPredictor([list(map(_classical, members))], card.averages_probabilities)

    def stacked(name: str) -> torch.Tensor:
        return torch.from_numpy(np.stack([member[name] for member in members]))

    layers = range(len(members[0]) // 2)
    matrices = Matrices(
        weights=[stacked(f"layers.{layer}.weight").mT for layer in layers],
        biases=[stacked(f"layers.{layer}.bias")[:, None] for layer in layers],
    )
    activation = ACTIVATIONS[card.activation]
    return NetworkPredictor(matrices, activation, [len(members)], card.averages_probabilities)


def _classical(arrays: dict[str, np.ndarray]) -> ClassicalModel:
    if "layers.0.weight" in arrays:
        return LinearModel(arrays["layers.0.weight"], arrays["layers.0.bias"])
    return KernelModel(**arrays) if "vectors" in arrays else TreeModel(**arrays)


def predictions_csv(found: Predictions) -> bytes:
    columns: list[tuple[str, Sequence[str | float | None]]] = [
        *found.identifiers.items(),
        ("prediction", found.predictions),
    ]
    for label in found.probabilities[0] if found.probabilities else ():
        columns.append(
            (f"probability of {label}", [row[label] for row in found.probabilities or ()])
        )
    names, values = zip(*columns, strict=True)
    return as_csv([names, *zip(*values, strict=True)])
