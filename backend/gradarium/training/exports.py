"""A run's weights and rows, in forms that other programs read."""

import numpy as np
from pydantic_core import to_json
from safetensors.numpy import save

from gradarium.data.dataset import Dataset, Rows
from gradarium.engine.parameters import Parameters
from gradarium.measure.scores import to_numpy


def weights_file(parameters: Parameters) -> bytes:
    """Named and shaped as `nn.Linear` has them: a weight is [out, in]."""
    arrays = {}
    for layer, (weight, bias) in enumerate(zip(parameters.weights, parameters.biases, strict=True)):
        arrays[f"layers.{layer}.weight"] = np.ascontiguousarray(to_numpy(weight[0]).T)
        arrays[f"layers.{layer}.bias"] = to_numpy(bias[0, 0])
    return save(arrays)


def rows_json(dataset: Dataset) -> bytes:
    def listed(rows: Rows) -> dict[str, object]:
        y = rows.y.astype(int) if dataset.class_names else rows.y
        return {"x": rows.x.tolist(), "y": y.tolist()}

    return to_json({"train": listed(dataset.train), "validation": listed(dataset.validation)})
