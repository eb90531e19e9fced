"""New rows by REST and in the bundle. tests/data/new_rows has the rules, case by case."""

import io
import json
import re
import subprocess
import sys
import zipfile
from importlib.metadata import distribution

import httpx
import pytest
from packaging.requirements import Requirement

from tests.models import answers_in, csv_lines
from tests.respelling import as_file, cases, check_refusal, training_file
from tests.server.calls import ended, ok, refused, start
from tests.workbooks import workbook

CASES = cases(30)
# Many files in one process, because importing pandas takes longer than predicting.
EACH_FILE = """
import json, runpy, sys
refusals = {}
for name, arguments in json.loads(sys.stdin.read()).items():
    sys.argv = ["predict.py", *arguments]
    try:
        runpy.run_path("predict.py", run_name="__main__")
    except SystemExit as stop:
        refusals[name] = stop.code
print(json.dumps(refusals))
"""


@pytest.fixture(scope="module")
def api(server):
    with httpx.Client(base_url=server.url, timeout=120) as client:
        client.get("/")
        yield client


@pytest.fixture(scope="module")
def run(api):
    table = ok(api.post("/api/tables", files={"file": training_file()}))
    data = {"table": table["id"], "target": "cost"}
    run = start(api, {"data": data, "model": {"activation": "gelu"}, "training": {"steps": 100}})
    ended(api, run)
    return run


@pytest.fixture(scope="module")
def clean_answers(api, run):
    replies = [api.post(f"{run}/predict", json={"rows": case.clean}) for case in CASES]
    return [pytest.approx(ok(reply)["predictions"], rel=1e-5) for reply in replies]


def post_file(api, path, content, **options):
    return api.post(path, files={"file": content}, data={"options": json.dumps(options)})


def test_respelled_rows_get_the_clean_answers_or_a_refusal_with_its_cause(api, run, clean_answers):
    for case, clean in zip(CASES, clean_answers, strict=True):
        reply = post_file(api, f"{run}/predictions.csv", case.file)
        if reply.is_error:
            check_refusal(reply.json()["detail"][0]["message"], case)
            reply = post_file(api, f"{run}/predictions.csv", case.file, **case.truth)
        assert answers_in(csv_lines(reply.content)) == clean

        reply = api.post(f"{run}/predict", json={"rows": case.records})
        if reply.is_error:
            check_refusal(refused(reply, 422, "rows")["message"], case)
        else:
            assert reply.json()["predictions"] == clean


def link_only(requirements, folder):
    """Fills a folder with these installed packages and all that they require, and no others."""
    waiting, seen = list(map(Requirement, requirements)), set()
    while waiting:
        needed = waiting.pop()
        if needed.name in seen or (needed.marker and not needed.marker.evaluate({"extra": ""})):
            continue
        seen.add(needed.name)
        package = distribution(needed.name)
        assert package.version in needed.specifier
        waiting += map(Requirement, package.requires or [])
        for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (folder / name).exists():
                (folder / name).symlink_to(package.locate_file(name))


def test_the_bundle_does_so_too_with_nothing_but_its_requirements(
    api, run, clean_answers, tmp_path
):
    bundle = zipfile.ZipFile(io.BytesIO(api.get(f"{run}/bundle.zip").content))
    bundle.extractall(tmp_path)
    assert not [name for name in bundle.namelist() if re.search("engine|experiment|sources", name)]
    link_only((tmp_path / "requirements.txt").read_text().split(), tmp_path)
    assert not (tmp_path / "torch").exists()
    calls = {}
    for number, case in enumerate(CASES):
        (tmp_path / f"{number}.in").write_bytes(case.file)
        order = "--day-first" if case.truth["day_first"] else "--no-day-first"
        corrections = [order, "--decimal", case.truth["decimal"]]
        calls[f"{number}"] = [f"{number}.in", f"{number}.csv"]
        calls[f"{number} told"] = [f"{number}.in", f"{number}.told.csv", *corrections]
    # With -S and -E, Python sees only its standard library and the working folder.
    command = [sys.executable, "-S", "-E", "-c", EACH_FILE]
    done = subprocess.run(
        command, input=json.dumps(calls).encode(), cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    refusals = json.loads(done.stdout)
    assert 0 < len(refusals) < len(CASES) / 4
    for number, (case, clean) in enumerate(zip(CASES, clean_answers, strict=True)):
        assert answers_in(csv_lines((tmp_path / f"{number}.told.csv").read_bytes())) == clean
        if f"{number}" in refusals:
            check_refusal(refusals[f"{number}"], case)
        else:
            assert answers_in(csv_lines((tmp_path / f"{number}.csv").read_bytes())) == clean


def test_each_row_has_its_notes_in_the_readers_language(api, run):
    rows = [CASES[0].clean[0], CASES[0].clean[0] | {"plan": "=zzz", "income": "2000000"}]
    clean, doubtful = ok(api.post(f"{run}/predict", json={"rows": rows}))["notes"]
    assert clean == []
    assert {note["facts"]["column"]: note["facts"]["value"] for note in doubtful} == {
        "plan": "=zzz",
        "income": "2000000",
    }
    reply = post_file(api, f"{run}/predictions.csv", as_file(rows).encode(), language="zh")
    assert "“=zzz”是模型没有学过的类别" in csv_lines(reply.content)[1]["note"]


def test_a_preview_shows_the_reading_the_doubtful_rows_and_what_would_be_refused(api, run):
    row = CASES[0].clean[0]
    rows = [list(row), *[list(row.values())] * 30, list((row | {"plan": "zzz"}).values())]
    book = workbook(Old=rows[:2], New=[["Orders"], [], *rows])
    path = f"{run}/predictions/preview"
    assert refused(post_file(api, path, book), 422, "sheet")["facts"]["sheets"] == ["Old", "New"]
    preview = ok(post_file(api, path, book, sheet="New"))
    assert (preview["rows"], preview["options"]["header"], preview["problem"]) == (31, 3, None)
    assert (preview["rows_with_notes"], preview["shown"][-1]["row"]) == (1, 34)
    assert [note["code"] for note in preview["notes"]] == ["title_skipped"]
    misread = ok(post_file(api, path, book, sheet="New", header="none"))
    assert misread["problem"]["code"] == "columns_missing"
    assert misread["shown"][0]["cells"] == list(row)


@pytest.mark.parametrize(
    "hint",
    [
        {"headers": {"Accept-Language": "zh-CN,en;q=0.8"}},
        {"data": {"options": '{"language": "zh"}'}},
    ],
)
@pytest.mark.parametrize("words", [("一等", "二等"), ("男", "女")])
def test_a_chinese_readers_few_letters_are_read_as_gbk(api, hint, words):
    rows = [{"age": 20 + n % 50, "kind": words[n % 2]} for n in range(400)]
    table = ok(api.post("/api/tables", files={"file": as_file(rows).encode("gbk")}, **hint))
    assert set(table["columns"][1]["labels"]) == set(words)
