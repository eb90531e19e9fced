"""A link keeps the defaults of the version that made it."""

import base64
import json
import zlib

import pytest

DIGITS = {"data": {"source": "digits", "standardize": True}, "training": {"steps": 0}}


@pytest.mark.parametrize(("version", "is_old"), [({}, True), ({"version": 2}, False)])
def test_a_link_keeps_its_versions_behaviour(app, version, is_old):
    packed = zlib.compress(json.dumps({"recipe": version | {"experiment": DIGITS}}).encode())
    app.go(f"{app.url}#/playground?recipe={base64.urlsafe_b64encode(packed).decode().rstrip('=')}")
    assert app.main_run()["experiment"]["data"]["shift_z_scores"] == is_old
