"""A lesson's chart at a phone's width."""

DRAW = """async () => {
    const { plot } = await import(pageFile("views/lessons/kit.js"));
    const x = ["logistic, 200 steps", "logistic, L2", "linear SVM", "tree"];
    const series = [{ name: "", x, y: [1, 2, 3, 4], as: "bars" }];
    const described = { x: { title: "" }, y: { title: "" }, series };
    const room = plot(new AbortController().signal, "named", () => described);
    room.style.height = "380px";
    document.querySelector(".lesson-index").prepend(room);
}"""


def test_slanted_names_under_the_bars_are_not_cut(app):
    app.page.set_viewport_size({"width": 390, "height": 844})
    app.page.goto(f"{app.url}#/lessons")
    app.page.locator(".lesson-index").wait_for()
    app.page.evaluate(DRAW)
    names = "[...chart('named').querySelectorAll('.xtick text')]"
    app.until(f"{names}.length === 4")
    lowest = app.read(f"Math.max(...{names}.map((name) => name.getBoundingClientRect().bottom))")
    assert lowest <= app.read("chart('named').getBoundingClientRect().bottom")
