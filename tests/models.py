"""Exported models, trained in this process."""

import csv
import io

from gradarium.data.tables import read_table
from gradarium.export.portable import PortableModel, predictions_csv
from gradarium.export.weights import card_json, weights_file
from gradarium.spec.table import ReadOptions
from tests.building import experiment, trainer

LINEAR = {"model__hidden": [], "training__learning_rate": 0.05, "training__batch_size": 200}


def exported(learner) -> PortableModel:
    return PortableModel.load(card_json(learner), weights_file(learner))


def linear_model(content: str | bytes, target: str, options=None, **data) -> PortableModel:
    """It fits a linear target almost exactly, so the right answers can be worked out by hand."""
    content = content.encode() if isinstance(content, str) else content
    table = read_table(content, ReadOptions(**(options or {})))
    data = {"table": "any", "target": target, "task": "regression", **data}
    return exported(trainer(experiment(data=data, **LINEAR), steps=300, table=table))


def predicted_lines(model: PortableModel, content: str | bytes, **options) -> list[dict[str, str]]:
    content = content.encode() if isinstance(content, str) else content
    rows = model.read(model.open_file(content, ReadOptions(**options)))
    return csv_lines(predictions_csv(model.predict(rows), rows.row_numbers))


def csv_lines(content: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def answers_in(lines: list[dict[str, str]]) -> list[float | None]:
    return [float(line["prediction"]) if line["prediction"] else None for line in lines]
