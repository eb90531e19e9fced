"""Spellings of one category."""

import pytest

from gradarium.data.categories import category_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Premium", "PREMIUM"),
        ("Ｐｒｅｍｉｕｍ", "premium."),
        ("New York", " new  york"),
        ("一 等。", "一等"),
        ("Straße", "STRASSE"),
    ],
)
def test_case_width_spacing_and_a_full_stop_make_no_difference(one: str, other: str) -> None:
    assert category_key(one) == category_key(other)


@pytest.mark.parametrize(("one", "other"), [("A+", "A-"), ("1.5", "15"), (".", "..."), ("é", "e")])
def test_other_differences_do(one: str, other: str) -> None:
    assert category_key(one) != category_key(other)
