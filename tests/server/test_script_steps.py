"""The step at which a downloaded script ends."""

import re

from tests.server.calls import ENDLESS, ended, ok, refused, start


def steps_of(api, run, **query):
    script = api.get(f"{run}/script.py", params=query).raise_for_status().text
    return int(re.findall(r"^STEPS = (\d+)", script, re.MULTILINE)[0])


def test_a_paused_runs_script_ends_where_it_stands_or_at_the_step_asked_for(api):
    run = start(api, {"training": {"steps": 300}}, paused=True)
    ok(api.post(f"{run}/advance", params={"steps": 17}))
    assert steps_of(api, run) == 17
    assert [steps_of(api, run, step=step) for step in (0, 300)] == [0, 300]
    refused(api.get(f"{run}/script.py", params={"step": 301}), 422, "step")


def test_a_running_runs_script_ends_at_its_last_step(api):
    assert steps_of(api, start(api, ENDLESS, pace=1)) == ENDLESS["training"]["steps"]


def test_a_diverged_runs_script_ends_at_its_last_finite_step(api):
    training = {"optimizer": "sgd", "learning_rate": 10}
    run = start(api, {"data": {"source": "linear"}, "model": {"hidden": []}, "training": training})
    stands = ended(api, run)
    assert stands["state"] == "diverged"
    assert steps_of(api, run) == stands["frame"]["step"] < stands["divergence"]["step"]
    refused(api.get(f"{run}/script.py", params={"step": stands["frame"]["step"] + 1}), 422, "step")
