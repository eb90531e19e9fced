"""What the page says of a model that is of no use, and of trying to fix it."""

from playwright.sync_api import expect

NOISE = {"label_noise": 0.5, "train_rows": 1000}


def test_early_stopping_hides_no_useless_model_and_vain_fixes_are_owned_up_to(app):
    app.open({"data": NOISE, "model": {"hidden": [4]}, "training": {"steps": 100, "patience": 25}})
    notice = app.notice("diagnosis.not_learning")
    expect(notice).to_contain_text("a plain guess scores")
    run = app.main_run()["id"]

    held = []
    app.page.route("**/fix?*", lambda route: held.append(route), times=1)
    notice.get_by_role("button", name="Try fixes").click()
    app.notice("health.fixing").get_by_role("button", name="Cancel").click()

    notice.get_by_role("button", name="Try fixes").click()
    expect(notice).to_contain_text("fixes tried did clearly better than going on unchanged")
    expect(notice.get_by_role("button")).to_have_count(0)
    assert len(held) == 1
    assert app.main_run()["id"] == run
