"""A recipe keeps the numbers that it had when it was released."""

import json

import pytest

from tests.golden.cases import FROZEN, RECIPES, numbers_of

# Other processors add in another order. Without vector instructions, these numbers move by under a
# tenth of this; a learning rate that is 1% higher moves every network's by more.
TOLERANCE = {"rel": 1e-4, "abs": 1e-6}


@pytest.mark.parametrize("name", RECIPES)
def test_a_released_recipe_keeps_its_numbers(api, name):
    numbers = numbers_of(api, RECIPES[name])
    for measure, frozen in json.loads(FROZEN.read_bytes())[name].items():
        assert numbers[measure] == pytest.approx(frozen, **TOLERANCE), measure
