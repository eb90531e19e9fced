"""However new rows are spelled, they get the clean rows' answers or a refusal with its cause."""

import re

import pytest

from gradarium.data.messages import DataError
from tests.models import answers_in, linear_model, predicted_lines
from tests.respelling import cases, check_refusal, training_file

CASES = cases(100)


@pytest.fixture(scope="module", params=["plain", "with decimal commas and dotted dates"])
def model(request):
    text = training_file().decode()
    if request.param != "plain":
        text = text.replace(",", ";").replace(".", ",")
        text = re.sub(r"(\d{4})-(\d\d)-(\d\d)", r"\3.\2.\1", text)
    return linear_model(text, "cost")


def test_in_a_file(model):
    refusals = 0
    for case in CASES:
        try:
            lines = predicted_lines(model, case.file)
        except DataError as error:
            check_refusal(error.message, case)
            lines, refusals = predicted_lines(model, case.file, **case.truth), refusals + 1
        clean = model.predict_rows(case.clean)
        assert answers_in(lines) == pytest.approx(clean.predictions, rel=1e-6), case
        assert [line["order_id"] for line in lines] == clean.identifiers["order_id"]
        assert not any(line["note"] for line in lines)
    assert 0 < refusals < len(CASES) / 5


def test_in_a_request(model):
    refusals = 0
    for case in CASES:
        try:
            found = model.predict_rows(case.records)
        except DataError as error:
            check_refusal(error.message, case)
            refusals += 1
            continue
        clean = model.predict_rows(case.clean)
        assert found.predictions == pytest.approx(clean.predictions, rel=1e-6), case
        assert not any(found.notes)
    assert 0 < refusals < len(CASES) / 4
