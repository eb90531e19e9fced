"""The small real data sets that ship with scikit-learn."""

from functools import cache
from typing import Any

import numpy as np

from gradarium.data.arrays import Floats
from gradarium.data.images.pool import pixel_names, shuffled_pixels
from gradarium.data.pool import Pool
from gradarium.data.prepare import Cells
from gradarium.data.streams import Purpose, stream
from gradarium.spec.data import Data

BRIGHTEST_PIXEL, DIGIT_SIDE = 16, 8


@cache
def _load(source: str) -> Any:
    from sklearn import datasets  # Slow to import, and only side jobs need it.

    if source == "diabetes":  # Its default form is scaled on all rows, validation ones included.
        return datasets.load_diabetes(scaled=False)
    return getattr(datasets, f"load_{source.removeprefix('placed_')}")()


def real_pool(data: Data, seed: int) -> Pool:
    bunch = _load(data.source)
    x, names = bunch.data, [str(name) for name in bunch.feature_names]
    if shape := data.input_image_shape:
        x = _placed(bunch.images / BRIGHTEST_PIXEL, shape.width, seed)
        names = pixel_names(shape)
        if (order := shuffled_pixels(data, seed)) is not None:
            x = x[:, order]
    class_names = [str(name) for name in bunch.get("target_names", [])]
    return Pool(data, Cells.of_numbers(x, names), bunch.target.astype(float), class_names)


def _placed(digits: Floats, side: int, seed: int) -> Floats:
    """Each digit at a random place on a blank square."""
    corners = stream(seed, Purpose.ROWS, 0).integers(side - DIGIT_SIDE + 1, size=(len(digits), 2))
    images = np.zeros((len(digits), side, side))
    for image, digit, (top, left) in zip(images, digits, corners, strict=True):
        image[top : top + DIGIT_SIDE, left : left + DIGIT_SIDE] = digit
    return images.reshape(len(digits), -1)
