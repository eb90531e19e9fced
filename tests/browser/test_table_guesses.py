"""What was guessed about a table is said, and the other choice is one click away."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.own_tables import as_bytes


def test_a_postcode_is_offered_as_a_category_and_scores_stand_beside_a_linear_models(app, server):
    rng = np.random.default_rng(0)
    district, area = rng.integers(12, size=200), rng.integers(50, 200, size=200)
    price = 3e5 * (district * 5 % 12 + area / 50 + rng.normal(size=200))
    houses = pd.DataFrame({"area": area, "zipcode": 98_001 + district, "price": price.round()})
    app.open({"training": {"steps": 0}}).give_table("houses.csv", as_bytes(houses))
    app.train_on("price")
    app.button("Make it a category").click()
    expect(app.page.locator("[data-note=kind_guessed_number]")).to_have_count(0)
    assert app.main_run()["experiment"]["data"]["as_categories"] == ["zipcode"]

    frame = f"{server.url}/api/runs/{app.main_run()['id']}/frame?parts=evaluation"
    error = app.page.request.get(frame).json()["evaluation"]["scores"]["rmse"]["linear"]
    assert error > 100_000
    shown = app.page.locator("[data-score=rmse] [data-column=linear]")
    expect(shown).to_have_text(f"{error:,.0f}")
