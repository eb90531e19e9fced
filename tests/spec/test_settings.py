"""What the fields declare is true, and stands nowhere else."""

import re
from pathlib import Path

import numpy as np
import pytest
from pydantic import ValidationError

from gradarium.spec.applicability import applies
from gradarium.spec.catalog import build_catalog
from gradarium.spec.recipe import Changes
from tests.building import experiment, frame, trainer

ROOT = Path(__file__).parents[2]
SETTINGS = build_catalog().settings
SMALL = {"data__train_rows": 30, "data__validation_rows": 30, "model__hidden": [3]}


def test_exactly_the_live_settings_can_be_edited():
    def is_editable(field):
        section, _, name = field.partition(".")
        try:
            Changes.model_validate({section: {name: None}})
        except ValidationError:
            return False
        return True

    live = [field for field, setting in SETTINGS.items() if setting.live]
    assert "training.learning_rate" in live
    assert list(filter(is_editable, SETTINGS)) == live


def test_an_edit_has_its_settings_range():
    with pytest.raises(ValidationError, match="less than or equal to 4"):
        Changes.model_validate({"training": {"image_shift": 5}})


def test_stops_lessons_and_choices_exist():
    lessons = {path.name for path in (ROOT / "backend/gradarium/lessons/builtin").iterdir()}
    for field, setting in SETTINGS.items():
        assert setting.lesson in {None, *lessons}, field
        assert setting.offered_if.keys() <= set(setting.choices or ()), field
        assert setting.stops == sorted(setting.stops), field
        for stop in setting.stops:
            assert setting.minimum is None or stop >= setting.minimum, field
            assert setting.maximum is None or stop <= setting.maximum, field
            assert setting.above is None or stop > setting.above, field
            assert setting.below is None or stop < setting.below, field


def numbers_of(start):
    shown = frame(trainer(start, steps=3 if start.is_network else 0))
    return np.array([shown.train_loss, shown.val_loss], dtype=float)


@pytest.mark.parametrize(
    ("field", "value", "idle_beside", "read_beside"),
    [
        ("data.clean_validation", True, {}, {"data.label_noise": 0.4}),
        ("data.clusters", 3, {}, {"data.source": "blobs"}),
        ("data.balance_jitter", 2.0, {}, {"data.balance": "jitter", "data.minority": 0.2}),
        ("model.activation", "relu", {"model.hidden": []}, {}),
        ("model.dropout", 0.5, {"model.hidden": []}, {}),
        ("model.init_scale", 3.0, {"model.init": "zeros"}, {"model.init": "constant"}),
        ("model.seed", 5, {"model.init": "constant"}, {}),
        ("model.ensemble_rows", 0.9, {}, {"model.ensemble": 2}),
        (
            "model.c",
            0.01,
            {"model.kind": "logistic", "model.penalty": "none"},
            {"model.kind": "svm", "model.penalty": "none"},
        ),
        ("model.gamma", 9.0, {"model.kind": "svm"}, {"model.kind": "svm", "model.kernel": "rbf"}),
        ("training.learning_rate", 0.1, {"model.kind": "tree"}, {}),
        ("training.decoupled_decay", True, {}, {"training.weight_decay": 1.0}),
        ("training.schedule_steps", 2, {}, {"training.schedule": "linear"}),
        ("training.holdout", 0.5, {}, {"training.patience": 100}),
    ],
)
def test_a_setting_applies_just_where_it_changes_the_numbers(
    field, value, idle_beside, read_beside
):
    for beside, is_read in ((idle_beside, False), (read_beside, True)):
        before = experiment(**SMALL).with_settings(beside)
        after = before.with_settings({field: value})
        assert applies(before, field) == is_read
        assert np.array_equal(numbers_of(before), numbers_of(after)) != is_read


@pytest.mark.parametrize("name", ["holdout", "ensemble_rows", "balance_jitter"])
def test_only_its_field_and_its_labels_name_a_plain_setting(name):
    """The engine or the data use it. Every other layer has it from the field."""

    def naming_it(*folders):
        paths = (path for folder in folders for path in (ROOT / folder).rglob("*.*"))
        sources = (path for path in paths if path.suffix in (".py", ".js"))
        return [path for path in sources if re.search(rf"\b{name}\b", path.read_text("utf-8"))]

    assert sorted(path.parent.name for path in naming_it("frontend/src")) == ["en", "zh"]
    assert naming_it("backend/gradarium/server", "backend/gradarium/runs") == []
    in_spec = {path.name for path in naming_it("backend/gradarium/spec")}
    assert len(in_spec - {"sources.py", "presets.py"}) == 1
