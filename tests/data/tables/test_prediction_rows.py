"""New rows, from a file or from JSON, read with the kinds of the table that was trained on."""

import pytest

from gradarium.data.tables import TableError, read_records

KINDS = {"size": "number", "zone": "category", "day": "date", "ok": "category"}


def test_json_rows_read_like_a_file(read):
    records = [
        {"size": 1.234, "zone": 7, "day": "2024-01-31", "ok": True},
        {"size": " 2.5 ", "zone": 8.0, "day": None, "ok": "FALSE"},
        {"size": float("nan"), "zone": "007", "ok": "?"},
    ]
    text = "size,zone,day,ok\n1.234,7,2024-01-31,True\n2.5,8,,False\n,007,,\n"
    assert read_records(records, KINDS, decimal=",").frame.equals(read(text, kinds=KINDS).frame)


def test_every_record_is_kept_and_absent_columns_are_reported(notes):
    table = read_records([{}, {"size": None, "id": 110101199003071234}], KINDS)
    assert table.frame["size"].dtype == "float64"
    assert table.written("id") == [None, "110101199003071234"]
    assert notes(table)["columns_absent"] == {"columns": ["zone", "day", "ok"]}


def test_a_file_finds_its_header_by_the_known_names(read):
    table = read("New rows,March\nzone,ok\nzone,ok too\n", kinds=KINDS)
    assert table.frame.to_dict("list") == {"zone": ["zone"], "ok": ["ok too"]}


@pytest.mark.parametrize(
    ("column", "good", "bad", "code"),
    [("size", "1", "big", "not_a_number"), ("day", "2024-01-31", "2024-02-30", "not_a_date")],
)
def test_a_cell_that_does_not_fit_is_named(refused, column, good, bad, code):
    error = refused(f"{column},zone\n{good},a\n\n{bad},b\n", kinds=KINDS)
    assert (error.code, error.facts) == (code, {"row": 4, "column": column, "value": bad})
    with pytest.raises(TableError, match=f"Row 2 of “{column}” holds “{bad}”") as caught:
        read_records([{column: good}, {column: bad}], KINDS)
    assert caught.value.field == "rows"


def test_a_bad_first_row_is_an_error_and_not_skipped_as_units(refused):
    assert refused("size\nbig\n1\n2\n", kinds={"size": "number"}).facts["row"] == 2
