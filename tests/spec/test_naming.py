"""The name of a run or a study."""

import pytest
from pydantic import ValidationError

from gradarium.spec.run import Naming


@pytest.mark.parametrize("name", ["   ", "\t\n", "\u3000", "\u200b "])
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(ValidationError, match="more than spaces"):
        Naming(name=name)


def test_any_other_name_is_kept_as_written():
    assert Naming(name=" 周二 ").name == " 周二 "
