"""What holds for any table, and for any input at all."""

import csv
import io
from contextlib import suppress
from datetime import date

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from gradarium.data.tables import TableError, read_records

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

WORDS = ["red", "New York", "a, b", "x; y", 'say "hi"', "青绿", "Zürich", "None of them"]
NUMBERS = st.integers(-(10**9), 10**9).map(lambda cents: cents / 100)
CELLS = [NUMBERS, st.sampled_from(WORDS), st.dates(date(1900, 3, 1), date(2100, 1, 1))]
KINDS = st.sampled_from(["number", "category", "date", "text"])
FRAGMENTS = [*",,;\t|\n\n\n\r\" '-.0123%$()e#\0\\é中", "NA", "Total", "1/2/2024", "1,234", "  "]
NOISE = st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join)


@st.composite
def tables(draw):
    """A header and rows. The first column is full, so that no row is wholly empty."""
    others = draw(st.lists(st.sampled_from(CELLS), min_size=1, max_size=4))
    row = st.tuples(NUMBERS, *(cells | st.none() for cells in others))
    rows = draw(st.lists(row, min_size=1, max_size=8))
    return [f"name {letter}" for letter in "abcde"[: len(others) + 1]], rows


def rows_of(table):
    def plain(value):
        return None if pd.isna(value) else value.date() if hasattr(value, "date") else value

    return [tuple(map(plain, row)) for row in table.frame.itertuples(index=False)]


@seeded
@given(
    table=tables(),
    separator=st.sampled_from(",;\t|"),
    mark=st.sampled_from(".,"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from(["", "Report\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_table_survives_any_way_of_saving(
    read, table, separator, mark, quoting, title, encoding
):
    names, rows = table
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerow(names)
    for row in rows:
        writer.writerow(str(v).replace(".", mark) if isinstance(v, float) else v for v in row)
    found = read((title + text.getvalue()).encode(encoding))
    assert (list(found.frame), rows_of(found)) == (names, rows)


@settings(seeded, max_examples=30)
@given(table=tables())
def test_any_table_survives_a_workbook(read, workbook, table):
    names, rows = table
    found = read(workbook(Data=[names, *rows]))
    assert (list(found.frame), rows_of(found)) == (names, rows)


@seeded
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=20))
def test_numbers_are_read_to_the_last_bit(values):
    table = read_records([{"x": value} for value in values], {"x": "number"}, decimal=",")
    assert table.frame["x"].tolist() == values


@settings(seeded, max_examples=300)
@given(NOISE | st.binary(max_size=60))
def test_any_file_gives_a_sound_table_or_a_refusal(read, content):
    with suppress(TableError):
        table = read(content)
        names = [column.name for column in table.description.columns]
        assert all(names)
        assert table.frame.shape == (table.description.rows, len(set(names)))
        assert read(content, **table.description.options.model_dump()).frame.equals(table.frame)


@seeded
@given(st.lists(NOISE | st.none() | st.floats() | st.lists(st.integers()), max_size=5), KINDS)
def test_any_records_give_a_row_each_or_a_refusal(values, kind):
    with suppress(TableError):
        table = read_records([{"x": value} for value in values], {"x": kind})
        assert table.description.columns[0].kind == kind
        assert len(table.frame) == len(table.written("x")) == len(values)
