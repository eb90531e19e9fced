"""A learning curve trains on the rows that it names, with folds too."""

import pytest

from gradarium.data.dataset import make_dataset
from gradarium.data.messages import DataError
from gradarium.spec.experiment import Experiment


def test_a_fold_refuses_to_train_on_more_rows_than_it_has():
    data = {"train_rows": 48, "validation_rows": 12, "folds": 5}
    assert len(make_dataset(Experiment(data=data | {"fold_train_rows": 48})).train) == 48
    with pytest.raises(DataError) as refusal:
        make_dataset(Experiment(data=data | {"fold_train_rows": 49}))
    assert (refusal.value.code, refusal.value.facts["limit"]) == ("fold_too_small", 48)
