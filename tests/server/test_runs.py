import csv
import io

import pytest
import torch
import torch.nn.functional as F
from safetensors.torch import load

from tests.building import experiment, trainer
from tests.server.calls import ENDLESS, OPENING, ended, history, ok, refused, start

DROPOUT = {"model": {"dropout": 0.5}}


def test_an_empty_experiment_has_its_defaults_filled_in(api):
    run = ok(api.post("/api/runs?paused=true"))
    assert (run["state"], run["step"], run["edits"], run["frame"]["step"]) == ("paused", 0, [], 0)
    assert run["experiment"]["data"]["label_noise"] == 0
    assert run["experiment"]["model"]["hidden"] == [64, 64]
    assert ok(api.post("/api/runs", json=run["experiment"]))["experiment"] == run["experiment"]
    gradients = [layer["gradients"] for layer in run["frame"]["layers"]]
    assert [sum(g["counts"]) + g["zeros"] + g["non_finite"] for g in gradients] == [128, 4096, 64]


@pytest.mark.parametrize("change", [DROPOUT, {"training": {"weight_decay": 0.005}}])
def test_the_opening_screen_overfits_and_either_switch_rescues_it(api, change):
    run = start(api, ok(api.get("/api/catalog"))["presets"]["opening"], paused=True)
    before = ok(api.post(f"{run}/advance?steps=1500"))["frame"]
    assert ok(api.patch(run, json=change))["edits"] == [{"step": 1500, "changes": change}]
    after = ok(api.post(f"{run}/advance?steps=600"))["frame"]
    assert before["gap"] > 1
    assert after["gap"] < 0.3
    assert after["metrics"]["accuracy"] > before["metrics"]["accuracy"]


def test_history_is_the_same_at_any_pace_and_beside_other_runs(api):
    settings = {"model": {"dropout": 0.3}, "training": {"batch_size": 16, "steps": 1003}}
    alone = start(api, settings)
    ended(api, alone)
    for _ in range(3):
        start(api, ENDLESS)
    paced, stepped = start(api, settings, pace=2500), start(api, settings, paused=True)
    for steps in (1, 106, 3, 5000):
        api.post(f"{stepped}/advance?steps={steps}")
    assert ended(api, paced)["state"] == ended(api, stepped)["state"] == "finished"
    assert history(api, alone) == history(api, paced) == history(api, stepped)
    assert history(api, alone) == trainer(experiment(**settings), steps=1003).history.as_lists()
    assert history(api, alone)["step"][-2:] == [1000, 1003]


def test_a_paused_run_has_the_frame_and_the_row_of_its_step(api):
    run = start(api, ENDLESS)
    paused = ok(api.post(f"{run}/pause"))
    stepped = ok(api.post(f"{run}/advance?steps=1"))
    rows = history(api, run)
    assert paused["state"] == stepped["state"] == stepped["frame"]["state"] == "paused"
    assert paused["frame"]["step"] + 1 == stepped["frame"]["step"] == rows["step"][-1]
    assert rows["val_loss"][-1] == stepped["frame"]["val_loss"]
    assert ok(api.post(f"{run}/resume"))["state"] == "running"
    refused(api.post(f"{run}/advance"), 409, "state")


def test_raising_steps_sets_a_finished_run_going_again(api):
    run = start(api, {"training": {"steps": 50}})
    assert ended(api, run)["state"] == "finished"
    for command in ("pause", "resume", "advance"):
        assert ok(api.post(f"{run}/{command}"))["state"] == "finished"
    assert ok(api.patch(run, json=DROPOUT))["state"] == "finished"
    assert ok(api.patch(run, json={"training": {"steps": 80}}))["state"] == "running"
    assert (ended(api, run)["step"], ended(api, run)["state"]) == (80, "finished")


def test_the_exported_weights_and_rows_give_the_reported_losses(api):
    run = start(api, OPENING | DROPOUT | {"training": {"steps": 300, "weight_decay": 0.01}})
    frame, weights = ended(api, run)["frame"], load(api.get(f"{run}/weights.safetensors").content)
    data = ok(api.get(f"{run}/data"))
    assert set(data) == {"train", "validation"}
    for rows, reported in [(data["train"], "train_loss"), (data["validation"], "val_loss")]:
        h = torch.tensor(rows["x"])
        for layer in range(3):
            z = F.linear(h, weights[f"layers.{layer}.weight"], weights[f"layers.{layer}.bias"])
            h = z.tanh()
        loss = F.binary_cross_entropy_with_logits(z[:, 0], torch.tensor(rows["y"]).float())
        assert frame[reported] == pytest.approx(loss.item(), rel=1e-5)
    table = list(csv.DictReader(io.StringIO(api.get(f"{run}/history.csv").text)))
    assert [float(row["gap"]) for row in table] == history(api, run)["gap"]


def test_a_network_reads_digits(api):
    run = ended(api, start(api, {"data": {"source": "digits"}}))
    assert run["frame"]["metrics"]["accuracy"] >= 0.95


def test_ten_sigmoid_layers_starve_the_first(api):
    run = start(api, {"model": {"hidden": [64] * 10, "activation": "sigmoid"}}, paused=True)
    first, *_, last = ok(api.get(run))["frame"]["layers"]
    assert first["gradients"]["rms"] < 1e-4 * last["gradients"]["rms"]


@pytest.mark.parametrize("hidden", [[], [8] * 50, [512, 512]])
def test_the_promised_sizes_train(api, hidden):
    settings = {"model": {"hidden": hidden}, "training": {"steps": 20, "batch_size": 1}}
    run = ended(api, start(api, settings))
    assert (run["state"], len(run["frame"]["layers"])) == ("finished", len(hidden) + 1)


def test_a_diverged_run_keeps_its_last_finite_picture(api):
    training = {"optimizer": "sgd", "learning_rate": 10}
    path = start(api, {"data": {"source": "sine"}, "training": training})
    run, rows = ended(api, path), history(api, path)
    frame = run["frame"]
    assert run["state"] == frame["state"] == "diverged"
    assert run["divergence"]["step"] == run["step"] > frame["step"] == rows["step"][-1]
    assert run["divergence"]["layer"] in range(3)
    assert None not in [*frame["picture"]["y"], *rows["val_loss"]]
    assert frame["diagnosis"][0]["code"] == "exploding"
    assert run in ok(api.get("/api/runs"))
    weights = load(api.get(f"{path}/weights.safetensors").content)
    assert all(tensor.isfinite().all() for tensor in weights.values())
    assert api.get(f"{path}/history.csv").is_success
    refused(api.patch(path, json=DROPOUT), 409, "state")
    slower = {"step": 0, "changes": {"training": {"learning_rate": 0.01}}}
    fork = f"/api/runs/{ok(api.post(f'{path}/fork', json=slower))['id']}"
    assert ok(api.post(f"{fork}/advance?steps=100"))["state"] == "paused"


def test_a_run_that_overflows_at_once_has_the_frame_of_step_0(api):
    model = {"hidden": [64] * 40, "activation": "relu", "init": "constant"}
    run = ended(api, start(api, {"model": model}))
    assert (run["state"], run["step"], run["frame"]["val_loss"]) == ("diverged", 0, None)
    assert run["frame"]["metrics"]["accuracy"] is None
    assert run["frame"]["diagnosis"][0]["code"] == "exploding"


def test_a_deleted_run_is_gone(api):
    run = start(api, ENDLESS)
    assert api.delete(run).status_code == 204
    refused(api.get(run), 404, "id")
    assert ok(api.get("/api/runs")) == []
