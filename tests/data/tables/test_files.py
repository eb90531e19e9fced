"""Encodings, workbooks, limits, and files that are no table."""

import io
import pickle
import zipfile
from datetime import date

import pytest

from gradarium.spec.table import TABLE_LIMITS

CHINESE = "姓名,年龄\n张三,20\n李四,31\n"
FRENCH = "ville;âge\nOrléans;3\nNîmes;4\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CHINESE, "gbk"),
        (CHINESE, "utf-16"),
        (CHINESE, "utf-16-le"),
        (CHINESE, "utf-8-sig"),
        (FRENCH, "cp1252"),
        pytest.param("a,b\n" + "x,1\n" * 60_000 + "José,2\n", "utf-8", id="late-accent"),
    ],
)
def test_encodings(read, notes, text, encoding):
    table = read(text.encode(encoding))
    assert table.frame.equals(read(text, encoding="utf-8").frame)
    assert ("encoding_guessed" in notes(table)) == (not encoding.startswith("utf"))


def test_a_chosen_encoding_is_used_or_refused(read, refused):
    assert list(read("年齡\n1\n".encode("big5"), encoding="big5hkscs").frame) == ["年齡"]
    error = refused(CHINESE.encode("gbk"), encoding="utf-8")
    assert (error.code, error.field) == ("wrong_encoding", "encoding")


def test_a_workbook_reads_like_its_csv(read, workbook):
    rows = [
        ["Report"],
        [],
        ["code", "day", "size", "ok"],
        ["007", date(2024, 1, 31), 1.234, True],
        ["008", date(2024, 2, 1), 2, False],
        ["009", None, None, True],
    ]
    table = read(workbook(corner=(2, 1), Data=rows), decimal=",")
    text = "code,day,size,ok\n007,2024-01-31,1.234,TRUE\n008,2024-02-01,2,FALSE\n009,,,TRUE\n"
    assert table.frame.equals(read(text).frame)
    assert table.description.options.header == 5
    assert table.row_numbers.tolist() == [6, 7, 8]


def test_sheets(read, refused, notes, workbook):
    rows = [["x", "y"], [1, 2]]
    content = workbook(Empty=[], Cover=[["Read me"], ["first"]], 数据=rows, More=[["z"], [3]])
    assert notes(read(content)) == {
        "other_sheets": {"sheet": "数据", "sheets": ["Empty", "Cover", "More"]}
    }
    assert list(read(content, sheet="More").frame) == ["z"]
    assert refused(content, sheet="Empty").code == "empty_table"
    assert refused(content, sheet="Nope").field == "sheet"


def test_one_far_cell_is_refused_before_memory_is_set_aside(refused, workbook):
    rows = [["x"], [1], *[[]] * 100_000, [None] * 16_000 + [1]]
    assert refused(workbook(Data=rows)).code == "too_many_cells"


def test_the_unpacked_size_is_limited(refused, workbook, monkeypatch):
    monkeypatch.setattr(TABLE_LIMITS, "unpacked_bytes", 50_000)
    content = workbook(Data=[["x"], *[[1]] * 2_000])
    assert len(content) < 50_000
    assert refused(content).code == "unpacked_too_large"


def test_the_largest_shapes_are_read_and_one_more_is_refused(read, refused, monkeypatch):
    tall = "x\n" + "1\n" * TABLE_LIMITS.rows
    assert read(tall).description.rows == TABLE_LIMITS.rows
    assert refused(tall + "1\n").code == "too_many_rows"
    wide = [",".join(f"c{n}" for n in range(2_000)), ",".join(["1.5"] * 2_000)]
    assert len(read("\n".join(wide)).description.columns) == TABLE_LIMITS.columns
    assert refused("\n".join(line + ",x" for line in wide)).code == "too_many_columns"
    monkeypatch.setattr(TABLE_LIMITS, "cells", 1_000)
    assert refused(tall).code == "too_many_cells"
    monkeypatch.setattr(TABLE_LIMITS, "file_bytes", 1_000)
    assert refused(tall).code == "file_too_large"


def zipped_csv():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo("data.csv"), "x\n1\n")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty_table"),
        (b" \n,,\n", "empty_table"),
        (b"a,b\n", "empty_table"),
        (b'[{"a": 1}]', "not_a_table"),
        (b"<!DOCTYPE html><p>Not found</p>", "not_a_table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not_a_table"),
        (b"PK\x03\x04 cut short", "damaged_workbook"),
        pytest.param(zipped_csv(), "damaged_workbook", id="zip"),
        pytest.param(b"x" * 1_000_001, "line_too_long", id="long"),
    ],
)
def test_what_is_no_table_is_refused(refused, content, code):
    assert refused(content).code == code


def test_tables_and_errors_cross_a_process_boundary(read, refused):
    table = read("a,b\n007,2.50\n008,3\n")
    copy = pickle.loads(pickle.dumps(table))
    assert copy.frame.equals(table.frame)
    assert copy.written("b") == ["2.50", "3"]
    error = pickle.loads(pickle.dumps(refused("a\n1\n", header=9)))
    assert (error.code, error.field, error.facts) == ("no_such_header", "header", {"row": 9})
    assert "Row 9" in str(error)


def test_a_workbooks_number_has_one_spelling_whatever_stands_near_it(read, workbook):
    doses = ["control"] * 30 + [1e-3, 1e-5, 1e-6, 2.0, 1e16] * 60 + [0.5, 2.0, 1e16] * 60
    table = read(workbook(Data=[["dose", "y"], *([dose, 1] for dose in doses)]))
    assert table.written("dose") == [str(dose).removesuffix(".0") for dose in doses]
