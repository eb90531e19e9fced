"""Numbers, dates, missing values, and the kind of each column."""

import pandas as pd
import pytest


@pytest.fixture
def column(read):
    """A table whose column `x` holds the given cells."""

    def column(*cells, name="x", **options):
        rows = "".join(f"{cell}\tk\n" for cell in cells)
        return read(f"{name}\tother\n{rows}", separator="\t", header=1, **options)

    return column


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("3504.", 3504),
        ("-.5", -0.5),
        ("1.5E-3", 0.0015),
        ("1,5e3", 1500),
        ("0,125", 0.125),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("1.234.567", 1234567),
        ("12,34,567", 1234567),
        ("(12.5)", -12.5),
        ("12.5-", -12.5),
        ("−12.5", -12.5),
        ("１２．５", 12.5),
        ("12.5%", 0.125),
        ("-$1,200.50", -1200.5),
        ("12,5 €", 12.5),
        ("30元", 30),
    ],
)
def test_numbers(column, notes, cell, value):
    table = column(cell, "7")
    assert table.frame["x"].tolist() == [value, 7]
    assert table.frame["x"].dtype == "float64"
    assert not notes(table)


@pytest.mark.parametrize("cell", ["1_000", "1-2", "1 2", "1.2.3", "1,23,4", "0x1F", "5 kg", "<5"])
def test_a_stray_cell_is_never_turned_into_a_number(column, notes, cell):
    table = column("1", "2", cell, "4")
    assert table.frame["x"].tolist() == ["1", "2", cell, "4"]
    assert notes(table)["stray_cell"] == {"column": "x", "row": 4, "value": cell, "count": 1}
    assert column("1", "2", cell, "4", missing=[cell]).frame["x"].sum() == 7


@pytest.mark.parametrize("cells", [("$5", "€5"), ("1.5", "2,5"), ("13/01/2024", "01/13/2024")])
def test_a_column_that_mixes_conventions_is_reported(column, notes, cells):
    assert notes(column(*cells))["stray_cell"]["row"] == 3


def test_a_two_way_number_follows_the_option_or_the_other_columns_or_is_reported(read, notes):
    text = "a\tb\n1,234\t5\n2,345\t6\n"
    assert read(text).frame["a"][0] == 1234
    assert notes(read(text))["decimal_assumed"] == {"column": "a", "value": "1,234", "decimal": "."}
    assert read(text, decimal=",").frame["a"][0] == 1.234
    assert read(text.replace("\t", ";")).frame["a"][0] == 1.234
    shown = read(text.replace("6", "6,5"))
    assert (shown.frame["a"][0], notes(shown)) == (1.234, {})
    plain = read("a,b\n1.234,5\n2.345,6\n")
    assert (plain.frame["a"][0], notes(plain)) == (1.234, {})


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2024-01-31", "2024-01-31"),
        ("2024/1/31 9:05", "2024-01-31 09:05"),
        ("2024年1月31日", "2024-01-31"),
        ("2024-02", "2024-02-01"),
        ("31.01.2024", "2024-01-31"),
        ("1/31/2024 12:30 AM", "2024-01-31 00:30"),
        ("31-Jan-24", "2024-01-31"),
        ("January 31, 2024", "2024-01-31"),
        ("2024-01-31T10:00:00.5+02:00", "2024-01-31 08:00:00.5"),
    ],
)
def test_dates(column, cell, moment):
    values = column(cell, "NA").frame["x"]
    assert values.dtype == "datetime64[us]"
    assert values.tolist() == [pd.Timestamp(moment), pd.NaT]


def test_a_two_way_date_follows_the_option_or_its_column_or_is_reported(column, notes):
    assumed = notes(column("01/01/2024", "01/02/2024"))["day_order_assumed"]
    assert assumed == {"column": "x", "value": "01/02/2024", "date": "2024-01-02"}
    for table in (column("01/02/2024", day_first=True), column("01/02/2024", "13/02/2024")):
        assert (table.frame["x"][0], notes(table)) == (pd.Timestamp("2024-02-01"), {})


def test_an_impossible_date_is_reported(column, notes):
    assert notes(column("2023-02-28", "2023-02-29"))["stray_cell"]["value"] == "2023-02-29"


def test_a_spreadsheet_day_count_is_a_date_only_on_request(column, notes):
    assert "serial_dates" in notes(column("45306", name="date"))
    assert column("45306", kinds={"x": "date"}).frame["x"][0] == pd.Timestamp("2024-01-15")


def test_missing_values(column, notes):
    numbers = column("1", " ", "?", "NA", "#DIV/0!", "-", "inf", "None")
    assert numbers.written("x") == ["1", *[None] * 7]
    assert notes(numbers)["read_as_missing"]["values"] == ["-", "inf", "None"]
    assert column("1", "1e999").frame["x"].isna().tolist() == [False, True]
    words = column("None", "unknown", "-", "NA", "?")
    assert words.written("x") == ["None", "unknown", "-", None, None]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["-1", "1"], "number"),
        (["2.50", "3.00"], "number"),
        (["007", "7"], "category"),
        (["110101199003071234", "110101199003071235"], "category"),
        (["TRUE", "False"], "category"),
    ],
)
def test_cells_come_back_as_written(column, cells, kind):
    table = column(*cells)
    assert table.written("x") == [row[0] for row in table.description.preview] == cells
    assert (table.description.columns[0].kind, table.description.columns[0].distinct) == (kind, 2)


def test_categories_that_only_look_different(column):
    assert column("TRUE", "true", "é", "e\u0301").frame["x"].tolist() == ["true", "true", "é", "é"]


@pytest.mark.parametrize(
    ("name", "cells", "kind", "identifier"),
    [
        ("user_id", range(500, 800, 10), "number", True),
        ("price", range(500, 800, 10), "number", False),
        ("shop_id", [1, 2, 3] * 10, "number", False),
        ("code", [f"k{n}" for n in range(30)], "text", True),
        ("width", ["?!", "a", "b", "c", *[f"{n}.5" for n in range(30)]], "text", False),
        ("review", [f"{n} stars, {'very ' * 10}good" for n in range(30)], "text", False),
        ("town", [f"t{n % 25}" for n in range(60)], "category", False),
        ("nothing", ["", ""], "text", False),
    ],
)
def test_kinds_and_identifiers(column, name, cells, kind, identifier):
    found = column(*cells, name=name).description.columns[0]
    assert (found.kind, found.identifier) == (kind, identifier)
