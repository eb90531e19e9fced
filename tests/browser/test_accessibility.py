"""axe finds nothing serious on any page, in either theme."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_tables import patients

# Each address, and what is on screen once its page is complete.
PAGES = {
    "studies": ".welcome",
    "studies?tab=shattering": "text=14 of",
    "studies?tab=landscapes": ".studies .main-svg",
    "lessons": ".lesson-cards",
    "lessons?id=dropout": ".lesson .main-svg",
    "kept": "text=patients.csv",
}
EVERY_RULE = {"resultTypes": ["violations"]}
# A theme changes only the colours.
COLOURS = EVERY_RULE | {"runOnly": ["color-contrast", "link-in-text-block"]}


def test_axe_finds_nothing_serious(app):
    page = app.open({"training": {"steps": 20}}).page
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(Axe().axe_script)
    found = []

    def inspect(place: str) -> None:
        for theme, options in (("light", EVERY_RULE), ("dark", COLOURS)):
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            results = page.evaluate("(options) => axe.run(options)", options)
            assert "color-contrast" in {rule["id"] for rule in results["passes"]}
            found.extend(
                (place, theme, rule["id"], node["html"])
                for rule in results["violations"]
                if rule["impact"] in ("serious", "critical")
                for node in rule["nodes"]
            )

    inspect("playground")
    app.give_table("patients.csv", patients())
    app.choose("Column to predict", "outcome")
    expect(app.button("Train")).to_be_enabled()
    inspect("table")
    for address, complete in PAGES.items():
        page.goto(f"{app.url}#/{address}")
        expect(page.locator(complete).first).to_be_visible()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        inspect(address)
    assert found == []
