"""A learning curve trains on the rows that it names, with folds too."""

import numpy as np
import pytest

from gradarium.data.dataset import make_dataset
from gradarium.data.messages import DataError
from gradarium.spec.experiment import Experiment
from gradarium.spec.stored import StudyRecord
from gradarium.spec.study import StudyRequest
from gradarium.store.migrations.to_format_2 import _study as migrate_study
from gradarium.studies.comparability import changes_the_task
from gradarium.studies.grid import cell_models, cell_settings

CURVE = {"data.train_rows": [10, 100, 501]}


def datasets_by_cell(request):
    return [
        [make_dataset(model) for model in cell_models(request, settings)]
        for settings in cell_settings(request)
    ]


@pytest.mark.parametrize("source", ["moons", "digits", "time_series"])
@pytest.mark.parametrize("folds", [2, 5])
def test_each_cell_trains_on_its_count_and_all_are_scored_on_the_same_rows(source, folds):
    request = StudyRequest(experiment={"data": {"source": source}}, vary=CURVE, folds=folds)
    for small, middle, large in zip(*datasets_by_cell(request), strict=True):
        assert [len(each.train) for each in (small, middle, large)] == CURVE["data.train_rows"]
        assert set(small.train.ids) < set(middle.train.ids) < set(large.train.ids)
        assert not set(large.train.ids) & set(large.validation.ids)
        np.testing.assert_array_equal(small.validation.y, large.validation.y)
        if small.class_names:
            assert len(set(small.train.y)) == len(small.class_names)


def test_a_stored_curve_keeps_its_rows_and_names_no_best():
    fold = {"rows": 510, "roles": "tv", "train_rows": 408, "validation_rows": 102, "test_rows": 0}
    outcomes = {"1": {"scores": {}, "error": None, "fold": fold, "detail": None}}
    stored = {"request": {"vary": CURVE, "folds": 5}, "created": 0, "outcomes": outcomes}
    migrate_study(stored)
    record = StudyRecord.model_validate(stored)
    assert record.outcomes[1].train_rows == 408
    assert len(datasets_by_cell(record.request)[0][1].train) == 408
    assert changes_the_task(record.request, []) == ["data.train_rows"]


def test_a_fold_refuses_to_train_on_more_rows_than_it_has():
    data = {"train_rows": 48, "validation_rows": 12, "folds": 5}
    assert len(make_dataset(Experiment(data=data | {"fold_train_rows": 48})).train) == 48
    with pytest.raises(DataError) as refusal:
        make_dataset(Experiment(data=data | {"fold_train_rows": 49}))
    assert (refusal.value.code, refusal.value.facts["limit"]) == ("fold_too_small", 48)
