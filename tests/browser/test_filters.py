"""The filters panel: an image picked or drawn, a kernel set by hand, and an earlier step."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.test_images import CARDS, PIXELS

RUN = {
    "data": {"source": "placed_digits", "train_rows": 60, "validation_rows": 30},
    "model": {"conv": [{"channels": 2}, {"channels": 3}], "hidden": [], "norm": "batch"},
    "training": {"steps": 10},
}


def test_a_drawn_bar_lights_up_the_edges_of_a_kernel_set_by_hand(app):
    page = app.open(RUN).page
    panel = page.locator("[data-panel=filters]")
    app.finish(10)
    expect(app.readout("maps")).to_have_text("at step 10")

    app.button("Pick…").click()
    truth = page.locator(CARDS).nth(4).locator("b").inner_text()
    page.locator(CARDS).nth(4).click()
    with page.expect_response("**/feature-maps*") as answer:
        app.button("Show its feature maps").click()
    assert answer.value.json()["row"] == 4
    expect(panel).to_contain_text(f"true: {truth}")

    page.locator(".timeline input").fill("4")
    expect(app.readout("maps")).to_have_text("at step 4")
    app.button("Filter 2").click()
    app.button("Vertical edges").click()
    expect(page.get_by_role("spinbutton", name="row 3, column 1")).to_have_value("-1")
    expect(app.readout("maps")).to_have_text("at step 4")

    app.button("Drawing").click()
    for _ in range(3):
        page.locator(".pad").press("Shift+ArrowUp")  # Column 6, from row 6 to row 3.
    drawn = np.reshape(page.locator(".pad canvas").evaluate(PIXELS), (12, 12, 4))[..., 0]
    assert np.argwhere(drawn == 255).tolist() == [[3, 6], [4, 6], [5, 6], [6, 6]]
    expect(panel).not_to_contain_text("true:")
    # The colours of a positive and of a negative value: more red than blue, and the reverse.
    app.until("""(() => {
        const map = document.querySelector('.kernel-editor [aria-label=convolution]');
        const warmth = (column) => {
            const [red, , blue] = map.getContext('2d').getImageData(column, 4, 1, 1).data;
            return red - blue;
        };
        return warmth(5) > 100 && warmth(7) < -100;
    })()""")

    app.button("Shapes").click()
    expect(panel.get_by_role("row", name="conv 2")).to_contain_text("3×6×6(2×3×3 + 1) × 3 = 57")


def test_the_maps_fade_out_at_the_edge_while_more_lie_beyond_it(app):
    app.open(RUN | {"model": {"conv": [{"channels": 16}, {"channels": 2}], "hidden": []}})
    maps = app.page.locator(".feature-maps")
    expect(maps.locator("[data-filter]")).to_have_count(16)
    expect(maps).not_to_have_css("mask-image", "none")
    maps.evaluate("(maps) => maps.scrollTo(maps.scrollWidth, 0)")
    expect(maps).to_have_css("mask-image", "none")
    app.button("conv 2").click()
    expect(maps.locator("[data-filter]")).to_have_count(2)
    expect(maps).to_have_css("mask-image", "none")
