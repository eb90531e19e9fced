"""Both languages are complete, and in step with what the server can say."""

import re
from pathlib import Path
from typing import get_args

from playwright.sync_api import expect

from gradarium.spec.catalog import build_catalog
from gradarium.spec.frame import DiagnosisCode
from gradarium.spec.pictures import Alteration
from gradarium.spec.table import Encoding

SOURCE = Path(__file__).parents[2] / "frontend" / "src"


def strings_of(app) -> dict[str, dict[str, str]]:
    app.open_blank()
    load = "(language) => import(pageFile('i18n/index.js')).then((i) => i.loadWords(language))"
    strings = {language: app.page.evaluate(load, language) for language in ("en", "zh")}
    for field, setting in build_catalog().settings.items():
        # A description in plain words is the English help. One with `names` needs another.
        assert strings["en"].get(f"help.{field}") != setting.description, f"{field} stands twice"
        if "`" not in setting.description:
            strings["en"].setdefault(f"help.{field}", setting.description)
    return strings


def test_both_languages_have_the_same_keys_and_blanks(app):
    strings = strings_of(app)
    blanks = {
        language: {key: set(re.findall(r"{(\w+)}", text)) for key, text in texts.items()}
        for language, texts in strings.items()
    }
    assert blanks["zh"] == blanks["en"]
    sentences = [
        key for key, text in strings["en"].items() if re.search(r"[a-z]{3} [a-z]{3}", text)
    ]
    assert [key for key in sentences if strings["zh"][key] == strings["en"][key]] == []


def test_everything_that_the_server_or_the_page_names_has_words(app):
    catalog = build_catalog()
    needed = {f"preset.{name}" for name in catalog.presets}
    needed |= {f"goal.{name}" for name in catalog.sources}
    needed |= {f"diagnosis.{code}.text" for code in get_args(DiagnosisCode)}
    needed |= {f"read.encoding.{name}" for name in get_args(Encoding)}
    needed |= {f"mark.{kind}" for kind in get_args(Alteration)}
    for field, setting in catalog.settings.items():
        needed |= {f"setting.{field}", f"help.{field}"}
        needed |= {f"choice.{field}.{choice}" for choice in setting.choices or []}
    for field in ("model.activation", "model.init"):
        needed |= {f"formula.{field}.{choice}" for choice in catalog.settings[field].choices}
    for script in SOURCE.rglob("*.js"):
        needed |= set(re.findall(r'\bt\("([\w.]+)"', script.read_text("utf-8")))
    assert needed - strings_of(app)["en"].keys() == set()


def test_a_tiny_gradient_keeps_its_whole_exponent_in_chinese(visit):
    deep = {"model": {"hidden": [4] * 20, "activation": "sigmoid"}, "training": {"steps": 0}}
    page = visit(locale="zh-CN").open(deep).page
    chart = page.locator("[data-chart=gradients]")
    label = chart.get_by_text(re.compile(r"e−\d\d$")).first.bounding_box()
    room = chart.bounding_box()
    assert label["x"] + label["width"] <= room["x"] + room["width"]


def test_the_page_follows_the_browser_and_the_switch_keeps_the_run(visit):
    app = visit(locale="zh-CN").open()
    expect(app.page.locator("html")).to_have_attribute("lang", "zh-CN")
    app.switch("丢弃法").click()
    expect(app.page.locator(".notices")).to_contain_text("丢弃法 0 → 0.5")
    expect(app.page.locator("[data-chart=loss] .ytitle")).to_have_text("交叉熵")
    run_id = app.main_run()["id"]

    app.button("English").click()
    expect(app.switch("Dropout")).to_be_checked()
    expect(app.page.locator("[data-chart=loss] .ytitle")).to_have_text("cross-entropy")
    assert app.main_run()["id"] == run_id
    app.page.reload()
    expect(app.page.locator("html")).to_have_attribute("lang", "en")


def test_a_reload_while_the_other_language_is_on_its_way_keeps_the_choice(app):
    page = app.open({"training": {"steps": 0}}).page
    page.route("**/messages/zh.json", lambda route: None, times=1)  # It never arrives.
    with page.expect_request("**/messages/zh.json"):
        page.locator("#language").click()
    app.expect_error("Failed to fetch")
    page.reload()
    app.until_shown()
    assert page.locator("html").get_attribute("lang") == "zh-CN"
