"""The arrays that an exported script carries inside it."""

import io
from base64 import b64encode
from typing import Any

import numpy as np

from gradarium.data.rows import Dataset

_LINE = 4000


def arrays_text(dataset: Dataset, more: dict[str, Any], with_members: bool) -> str:
    """`with_members` adds what each member learns from, where that is not the training rows."""
    arrays = {"train_x": dataset.train.x, "train_y": dataset.train.y, **more}
    arrays |= {"val_x": dataset.validation.x, "val_y": dataset.validation.y}
    for number, rows in enumerate(dataset.members if with_members else []):
        arrays |= {f"x_{number}": rows.x, f"y_{number}": rows.y}
        arrays[f"row_weights_{number}"] = dataset.weights_of(rows).astype(np.float32)
    file = io.BytesIO()
    np.savez(file, **arrays)
    text = b64encode(file.getvalue()).decode()
    return "\n".join(text[start : start + _LINE] for start in range(0, len(text), _LINE))
