"""A recipe keeps the numbers that it had when it was released."""

import json

import pytest

from tests.golden.cases import FROZEN, RECIPES, numbers_of


def about(values):
    """Other processors add in another order. With older vector instructions the numbers move by
    under 1% of this tolerance; a learning rate 1% higher moves each network's by 25 times it."""
    return [
        pytest.approx(value, rel=1e-4, abs=1e-6) if isinstance(value, float) else value
        for value in values
    ]


@pytest.mark.parametrize("name", RECIPES)
def test_a_released_recipe_keeps_its_numbers(api, name):
    numbers = numbers_of(api, RECIPES[name])
    for measure, frozen in json.loads(FROZEN.read_bytes())[name].items():
        assert numbers[measure] == about(frozen), measure
