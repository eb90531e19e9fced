"""Separators, headers, and whatever else surrounds the data."""

import pytest

PLAIN = "city,height,weight\nOslo,170,65.5\nRome,182,80\nOslo,165,55.25\n"
HEADER, DATA = PLAIN.split("\n", 1)
SPACED = 'city  height weight\nOslo  170    65.5\n"Rome"\t182  80.\n Oslo 165    55.25\n'


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (PLAIN.replace(",", ";"), []),
        (PLAIN.replace(",", ";").replace(".", ","), []),
        (PLAIN.replace(",", "\t"), []),
        (PLAIN.replace(",", "，"), []),
        (PLAIN.replace(",", " , "), []),
        (PLAIN.replace(",", " "), []),
        (PLAIN.replace(",", " ").replace(".", ","), []),
        (SPACED, []),
        (PLAIN.replace("\n", "\r"), []),
        (PLAIN.replace("\n", "\r\r\n"), []),
        (PLAIN.replace("\n", ",\n") + ",,,\n \n", []),
        (f"{HEADER},\n{DATA}", []),
        (f"```csv\n{PLAIN}```\n", []),
        (f"{HEADER}\n---,---:,---\n{DATA}".replace(",", " | "), ["subheader_skipped"]),
        (f"Survey\n{PLAIN}", ["title_skipped"]),
        (f"Survey,,\n,,\n{PLAIN}", ["title_skipped"]),
        (f"sep=,\n{PLAIN}", ["title_skipped"]),
        (f"# one, two, three\n{PLAIN}", ["title_skipped"]),
        (f"# Made: by Ann\n# A b c\n{PLAIN}".replace(",", "\t"), ["title_skipped"]),
        (f"Source:,Ann,Lee\n{PLAIN}", ["title_skipped"]),
        (f"Made by,Ann,Lee\nRows,3\n\n{PLAIN}", ["title_skipped"]),
        (f"place,body,body\n{PLAIN}", ["title_skipped"]),
        (f"city,body,\n,height,weight\n{DATA}", ["title_skipped"]),
        (f"{HEADER}\n,cm,kg\n{DATA}", ["subheader_skipped"]),
        (f"{PLAIN}合计,517,200.75\n", ["footer_skipped"]),
        (f"{PLAIN}\nSource: a survey,,\n", ["footer_skipped"]),
        (PLAIN.replace("Rome", f"{HEADER}\nRome"), ["header_repeated"]),
    ],
)
def test_each_way_of_saving_gives_the_same_table(read, notes, text, codes):
    table = read(text)
    assert table.frame.to_dict("list") == {
        "city": ["Oslo", "Rome", "Oslo"],
        "height": [170, 182, 165],
        "weight": [65.5, 80, 55.25],
    }
    assert list(notes(table)) == codes
    assert read(text, **table.description.options.model_dump()).frame.equals(table.frame)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("x\n1\n2\n", ["x"]),
        ("name\nAnn Lee\nBo Chen\n", ["name"]),
        ("sky,play\nsun,no\nrain,no\nsun,yes\n", ["sky", "play"]),
        ("0,1\n0.5,0.1\n0.2,0.3\n", ["0", "1"]),
        ("country,2019,2020\nA,1,2.5\nB,3,4\n", ["country", "2019", "2020"]),
        ("#,kind,power\n1,fire,5\n2,ice,7\n", ["#", "kind", "power"]),
        (",x\n0,5\n1,7\n", ["column_1", "x"]),
        ('"a" "b"\n"r1" 1 2\n"r2" 3 5\n', ["column_1", "a", "b"]),
        ("a,a,,a_2\n1,2,3,4\n5,6,7,9\n", ["a", "a_3", "column_3", "a_2"]),
        ('<a href=x>,=1+1,"two\nlines"\n1,2,3\n3,5,4\n', ["<a href=x>", "=1+1", "two lines"]),
        ("city        n\nNew York    1\nRome       20\n", ["city", "n"]),
    ],
)
def test_column_names(read, text, names):
    assert list(read(text).frame) == names


@pytest.mark.parametrize(
    "text",
    [
        "5.1,3.5,a\n4.9,3.0,b\n",
        "1,2,3\n4,5,6\n",
        "1,2,3\n3,1,2\n2,2,1\n1,3,3\n",
        "1.5,?,a\n2.5,3,b\n3.5,4,a\n",
        "p,x,s\ne,x,s\np,b,y\n",
    ],
)
def test_with_no_header_no_row_is_lost(read, notes, text):
    table = read(text)
    assert table.description.rows == text.count("\n")
    assert list(table.frame) == ["column_1", "column_2", "column_3"]
    assert "no_header" in notes(table)


def test_numbers_taken_as_names_are_reported(read, notes):
    assert notes(read("0,1,2\n0,1,1\n1,0,2\n"))["numbers_as_names"] == {"row": 1}


@pytest.mark.parametrize("row", ["Total,,", "Rome,,", "NA,NA,NA", "Pisa,unknown,unknown"])
def test_odd_rows_of_data_are_kept_at_either_end(read, row):
    data = f"Total,1,2\n{DATA}"
    assert read(f"{HEADER}\n{data}{row}\n").description.rows == 5
    assert read(f"{HEADER}\n{row}\n{data}").description.rows == 5


def test_the_user_overrides_what_was_found(read):
    assert read(PLAIN, header="none").description.rows == 4
    assert list(read(f"\n{PLAIN}", header=3).frame) == ["Oslo", "170", "65.5"]
    assert list(read("x\n1,5\n2,5\n", separator=";").frame["x"]) == [1.5, 2.5]


def test_rows_are_numbered_as_an_editor_shows_them(read):
    table = read('Title\n\na,b\n"two\nlines",1\n\nx,2\n')
    assert table.description.options.header == 3
    assert table.row_numbers.tolist() == [4, 7]


def test_a_short_row_is_padded_and_reported(read, notes):
    table = read("a,b,c\n1,2,3\n1,2\n4,5,6\n")
    assert table.written("c") == ["3", None, "6"]
    assert notes(table) == {"short_rows": {"count": 1, "row": 3}}


def test_quotes_and_backslashes(read):
    assert read('a,b\n"say \\"hi\\", ok",1\n"x",2\n').written("a") == ['say "hi", ok', "x"]
    assert read('a,b\nC:\\x,1\n5" nail,2\n').written("a") == ["C:\\x", '5" nail']


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("a,b\n1,2\n1,2,5\n4,5\n", "ragged_row"),
        ("a b c\n1 2 3\n1   3\n4 5 6\n", "ragged_row"),
        ('a,b\n1,x\n2,"y\n3,z\n', "unclosed_quote"),
        ('a,b\n1,x\n2,"y\n3,"z"\n4,w\n', "unclosed_quote"),
    ],
)
def test_a_row_that_cannot_be_placed_is_named(refused, text, code):
    error = refused(text)
    assert (error.code, error.facts["row"]) == (code, 3)
