"""Each way in which a new row can differ from the training table, with the right answer."""

from datetime import date, timedelta

import pytest

from gradarium.data.messages import DataError
from gradarium.export.columns import model_columns
from tests.models import answers_in, linear_model, predicted_lines
from tests.workbooks import workbook


def table(header, rows):
    return "\n".join([header, *rows])


def by_label(*labels, encoding="utf-8", options=None, **data):
    """y is 10 × size, and 400 more for each label further down the list."""
    rows = [f"{n % 9 + 1},{labels[n % 31 % len(labels)]}" for n in range(90)]
    rows = [
        f"{row},{10 * (n % 9 + 1) + 400 * (n % 31 % len(labels))}" for n, row in enumerate(rows)
    ]
    return linear_model(table("size,plan,y", rows).encode(encoding), "y", options, **data)


def by_number(values, spell, header="x,y", separator=","):
    """y is 100 × x."""
    rows = [f"{spell(x)}{separator}{100 * x:.0f}" for x in list(values) * 3]
    return linear_model(table(header.replace(",", separator), rows), "y")


def by_day(form):
    """y is the day of 2024, counted from 0."""
    days = [(date(2024, 1, 1) + timedelta(n), n) for n in range(0, 360, 7)]
    return linear_model(table("day,y", [f"{day:{form}},{n}" for day, n in days]), "y")


def answers(model, content, **options):
    return pytest.approx(answers_in(predicted_lines(model, content, **options)), abs=2, rel=0.002)


def refusal(model, content, **options):
    with pytest.raises(DataError) as caught:
        predicted_lines(model, content, **options)
    return caught.value


@pytest.fixture(scope="module")
def plans():
    return by_label("basic", "premium")


def test_a_category_is_known_in_any_case_or_width_and_an_unknown_one_is_marked(plans):
    cells = ["premium", "PREMIUM", "Ｐｒｅｍｉｕｍ", "premium.", "Basic", "zzz"]
    lines = predicted_lines(plans, table("SIZE, Plan", [f"5,{cell}" for cell in cells]))
    assert answers_in(lines[:5]) == pytest.approx([450, 450, 450, 450, 50], abs=2)
    assert [bool(line["note"]) for line in lines] == [False] * 5 + [True]
    assert lines[5]["prediction"]
    assert "“plan” is “zzz”" in lines[5]["note"]
    assert list(lines[0])[-2:] == ["row", "note"]


@pytest.mark.parametrize(
    ("trained", "new"),
    [
        (["False", "True"], ["0", "1"]),
        (["no", "yes"], ["FALSE", "1.0"]),
        (["0", "1"], ["false", "Yes"]),
        (["02134", "07030"], ["2134", "7030.0"]),
        (["Basic", "Average"], ["basic", "AVERAGE"]),  # A last row that looks like a total.
    ],
)
def test_a_category_is_known_as_another_program_writes_it(trained, new):
    assert answers(by_label(*trained), table("plan,size", [f"{c},5" for c in new])) == [50, 450]


def test_letters_that_are_no_yes_or_no_are_not_taken_for_numbers():
    found = by_label("F", "M").predict_rows([{"size": 5, "plan": 0}])
    assert [note.code for note in found.notes[0]] == ["unknown_category"]


def test_where_case_has_a_meaning_another_case_is_another_category():
    model = by_label("Aa", "aa", "Bb", options={"kinds": {"plan": "exact"}})
    found = model.predict_rows([{"size": 5, "plan": cell} for cell in ("Ａａ", "aa.", "AA", "bb")])
    assert found.predictions[:2] == pytest.approx([50, 450], abs=2)
    assert [len(notes) for notes in found.notes] == [0, 0, 1, 1]


def test_a_code_that_could_be_two_categories_is_refused():
    error = refusal(by_label("01", "001", "002"), "size,plan\n5,2\n5,1")
    assert (error.code, error.facts["row"]) == ("category_undecided", 3)
    assert error.facts["values"] == ["001", "01"]


@pytest.mark.parametrize("trained", ["utf-8", "gbk"])
@pytest.mark.parametrize("new", ["utf-8", "gbk", "utf-16"])
def test_a_few_letters_are_read_in_the_encoding_that_spells_the_trained_words(trained, new):
    model = by_label("男", "女", encoding=trained, options={"language": "zh"})
    # In GBK, 女 is also valid UTF-8.
    assert answers(model, "size,plan\n5,女".encode(new)) == [450]
    assert answers(model, "size,plan\n5,男\n5,女".encode(new)) == [50, 450]


def test_a_number_with_two_readings_takes_the_one_that_fits():
    kilograms = by_number([n / 20 for n in range(20, 60)], str)
    assert answers(kilograms, "x;k\n1,250;1\n2,500;2") == [125, 250]
    thousands = by_number(range(1200, 1500, 10), str)
    assert answers(thousands, "x;k\n1,250;1") == answers_in(
        predicted_lines(thousands, "x;k\n1.250;1")
    )
    assert answers(thousands, 'x,k\n"1,250",1') == [125_000]
    # The file's form says 1.25, and the training rows say 1250.
    assert refusal(thousands, "x,k\n1.250,1").code == "decimal_undecided"
    assert thousands.predict_rows([{"x": 1.257}]).notes[0][0].code == "far_out_value"


def test_a_number_that_fits_both_ways_is_refused_until_the_mark_is_chosen():
    model = by_number(range(0, 2000, 50), str)
    error = refusal(model, "x;k\n7;1\n1,250;1")
    assert (error.code, error.field) == ("decimal_undecided", "decimal")
    assert error.facts == {
        "row": 3,
        "column": "x",
        "value": "1,250",
        "first": "1250",
        "second": "1.25",
    }
    assert answers(model, "x;k\n1,250;1", decimal=".") == [125_000]


def test_a_real_number_in_a_request_has_a_point_whatever_the_training_table_had():
    model = by_number(range(0, 2000, 50), "{},0".format, separator=";")
    assert model.predict_rows([{"x": 1.234}]).predictions == pytest.approx([123], abs=20)


def test_dates_follow_their_dots_and_then_the_training_table():
    american = by_day("%m/%d/%Y")
    assert answers(american, "day;x\n11.02.2024;1,5\n02.11.2024;2,5") == [41, 306]
    assert answers(american, "day\n11/02/2024\n11.02.2024\n01/25/2024") == [306, 41, 24]
    assert answers(american, "day\n11/02/2024") == [306]
    assert refusal(by_day("%d.%m.%Y"), "day\n11/02/2024").code == "day_order_undecided"


def test_a_date_that_nothing_decides_is_refused_with_the_cell_and_the_option():
    model, two_ways = by_day("%Y-%m-%d"), "day\n03/03/2024\n11/02/2024\n02/11/2024"
    error = refusal(model, two_ways)
    assert (error.field, error.facts["row"], error.facts["value"]) == ("day_first", 3, "11/02/2024")
    assert "day_first" in error.message
    assert answers(model, two_ways, day_first=False) == [62, 306, 41]
    assert answers(model, f"{two_ways}\n25/11/2024") == [62, 41, 306, 329]
    assert answers(model, "day\n03/03/2024") == [62]


def test_a_percent_sign_may_be_dropped_or_added():
    rates = by_number(range(5, 25), "{}%".format)
    assert answers(rates, "x\n12\n12%\n0.12\n0.25") == [1200, 1200, 1200, 2500]
    assert answers(by_number(range(25, 90), str), "x\n60%\n60") == [6000, 6000]


def test_where_both_readings_of_a_percentage_fit_other_cells_decide_and_then_the_rule():
    rates = by_number([n / 2 for n in range(50)], "{}%".format)
    assert answers(rates, "x\n0.5\n12") == [50, 1200]
    small = [n / 5 for n in range(-1, 50)]
    (line,) = predicted_lines(by_number(small, str), "x\n5%")
    assert float(line["prediction"]) == pytest.approx(5, abs=2)
    assert "“5%”, which was read as 0.05" in line["note"]
    assert answers(by_number(small, str, "x (%),y"), "x (%)\n5%") == [500]


def test_an_empty_column_is_refused_unless_gaps_were_common_in_it(plans):
    error = refusal(plans, "size,plan\n,premium\n,basic")
    assert (error.code, error.facts) == ("column_empty", {"columns": ["size"]})
    rows = [f"{n if n % 3 else ''},{n % 7},{n}" for n in range(60)]
    gappy = linear_model(table("age,k,y", rows), "y")
    assert predicted_lines(gappy, "age,k\n,1")[0]["note"] == ""
    assert refusal(gappy, "age,k" + "\n,1" * 20).code == "column_empty"


def test_each_row_has_a_numbered_line_and_an_empty_one_has_no_answer(plans):
    lines = predicted_lines(plans, "size,plan\n1,basic\n,\n  \n9,premium\n,basic\n,\n")
    assert [line["row"] for line in lines] == ["2", "3", "5", "6"]
    assert answers_in(lines)[:3] == pytest.approx([10, None, 490], abs=2)
    assert "no values" in lines[1]["note"]
    assert "“size” is empty" in lines[3]["note"]


def test_a_far_out_value_is_answered_and_marked_in_its_own_row(plans):
    found = plans.predict_rows([{"size": size, "plan": "basic"} for size in (9, 2e6)])
    assert None not in found.predictions
    assert [[(n.code, n.facts) for n in row] for row in found.notes] == [
        [],
        [("far_out_value", {"column": "size", "value": "2000000"})],
    ]


def test_the_sheet_with_the_columns_is_read_and_several_are_a_choice(plans):
    cover, new = [["Item", "Value"], ["Author", "Sales"]], [["size", "plan"], [5, "premium"]]
    assert answers(plans, workbook(About=cover, New=new)) == [450]
    both = workbook(About=cover, Old=[["size", "plan"], [1, "basic"]], New=new)
    error = refusal(plans, both)
    assert (error.field, error.facts) == ("sheet", {"sheets": ["Old", "New"]})
    assert answers(plans, both, sheet="New") == [450]


def test_the_examples_for_a_typed_row_read_back_with_no_note():
    long = "a category whose name goes on " * 5
    rows = [
        f"{1 + n / 997:.3f},{n % 20}%,2024-02-{n % 28 + 1:02},{long}{n % 2},{n}" for n in range(61)
    ]
    model = linear_model(table("kg,rate,day,kind,y", rows), "y")
    columns = model_columns(model.card)
    assert columns[3].categories == [f"{long}0", f"{long}1"]
    assert model.predict_rows([{each.name: each.example for each in columns}]).notes == [[]]
