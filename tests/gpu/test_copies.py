"""On the stand-in, a step never makes the CPU wait and a frame seldom, and no number changes."""

from typing import get_args

import numpy as np
import pytest
import torch

from gradarium.data.streams import Purpose, stream
from gradarium.engine.draws import Draws, Members
from gradarium.export.weights import card_json, weights_file
from gradarium.spec.frame import FramePart
from gradarium.spec.layers import LayerSpec, every_layer
from gradarium.spec.model import ActivationName, Model
from gradarium.spec.training import Training
from gradarium.studies.outcomes import outcomes_of
from tests.building import CPU, experiment, inspector, trainer
from tests.gpu.stand_in import GPU

PARTS = get_args(FramePart)
DIGITS = {"source": "digits", "train_rows": 40, "validation_rows": 20}
POOLED = [{"channels": 2}, {"channels": 3, "pool": "average"}]
EVERY_STAGE = {"weight_decay": 0.1, "l1": 0.01, "clip_norm": 1.0, "keep_largest": 50, "jitter": 0.1}


def choices(model, field):
    return model.model_json_schema()["properties"][field]["enum"]


def small(data=None, model=None, training=None):
    return experiment(
        data=data or {"train_rows": 30, "validation_rows": 20},
        model={"hidden": [5, 5], "dropout": 0.2} | (model or {}),
        training={"batch_size": 7, "learning_rate": 0.001} | (training or {}),
    )


WHOLE_RUNS = {
    "penalties and noise": small(training=EVERY_STAGE),
    "batch norm, skips": small(model={"norm": "batch", "residual": True}),
    "layer norm": small(model={"norm": "layer"}),
    "convolutions": small(DIGITS, {"conv": POOLED, "norm": "batch"}, {"image_shift": 1}),
    "regression": small({"source": "polynomial", "train_rows": 30, "validation_rows": 20}),
    "an ensemble that stops early": small(model={"ensemble": 2}, training={"patience": 10}),
}
STEPS_ALONE = {
    **{name: small(model={"activation": name}) for name in get_args(ActivationName)},
    **{name: small(training={"optimizer": name}) for name in choices(Training, "optimizer")},
    **{name: small(model={"norm": name}) for name in choices(Model, "norm")},
}


@pytest.fixture(autouse=True)
def _as_in_a_worker():
    with torch.inference_mode():
        yield


def test_the_stand_in_is_strict(gpu):
    there = torch.ones(3, device=GPU)
    with pytest.raises(TypeError):
        (there * 2).numpy()
    with pytest.raises(RuntimeError, match="same device"):
        there + torch.ones(3)
    there.copy_(torch.ones(3), non_blocking=True)  # It is not pinned, so it waits all the same.
    _ = there.cpu(), float(there[0]), there[[0, 1]], there[there > 0], there.new_tensor([1])
    assert gpu.waits.total() == 6


def test_these_tests_meet_every_kind_of_layer():
    def concrete(kind):
        kinds = [each for each in kind.__subclasses__() if each.__module__.startswith("gradarium")]
        return set().union(*map(concrete, kinds)) if kinds else {kind}

    met = {type(layer) for each in WHOLE_RUNS.values() for layer in every_layer(each.architecture)}
    assert met >= concrete(LayerSpec)


@pytest.mark.parametrize("device", [CPU, GPU], ids=str)
def test_each_step_draws_its_own_stretch_of_the_stream_in_any_order(gpu, device):
    seeds, rows, width = [3, 4], [5, 4], 3  # An odd number of values, and a padded member.
    draws = Draws(Members(seeds, rows, device), Purpose.DROPOUT, width)
    for step in [0, 1, 63, 64, 65, 200, 2, 2, 128]:
        drawn = draws.uniform(step).cpu().numpy()
        for member, size in enumerate(count * width for count in rows):
            whole = stream(seeds[member], Purpose.DROPOUT).random((201, size + size % 2), "f")
            assert drawn[member].ravel()[:size].tolist() == whole[step, :size].tolist()


@pytest.mark.parametrize("name", WHOLE_RUNS | STEPS_ALONE)
def test_a_step_never_waits(gpu, name):
    start = (WHOLE_RUNS | STEPS_ALONE)[name]
    for members in ([start], [start, start.reseeded(1)]):
        on_cpu, on_gpu = (trainer(*members, device=each).stack for each in (CPU, GPU))
        on_cpu.step = on_gpu.step = 254  # Two steps on, every block of draws or rows ends.
        gpu.waits.clear()
        on_gpu.train(4)
        assert gpu.waits == {}
        on_cpu.train(4)
        assert torch.equal(on_gpu.batches.x.cpu(), on_cpu.batches.x)
        torch.testing.assert_close(
            on_gpu.gradients.values.cpu(), on_cpu.gradients.values, rtol=1e-2, atol=1e-3
        )


def test_masks_and_rows_are_sent_many_steps_at_a_time(gpu):
    stack = trainer(small(), device=GPU).stack
    gpu.background_uploads = 0
    stack.train(257)
    assert gpu.background_uploads == 4 + 1


@pytest.mark.parametrize("name", WHOLE_RUNS)
def test_a_run_is_trained_shown_saved_and_scored_as_on_the_cpu(gpu, name):
    start = WHOLE_RUNS[name]
    on_cpu, on_gpu = (trainer(start, steps=12, device=each) for each in (CPU, GPU))
    np.testing.assert_allclose(on_gpu.history.values, on_cpu.history.values, rtol=1e-2, atol=1e-4)
    expected, frame = (inspector(each).frame(PARTS) for each in (on_cpu, on_gpu))
    assert frame.val_loss == pytest.approx(expected.val_loss, rel=1e-3)
    for ours, theirs in zip(frame.network[-2].neurons, expected.network[-2].neurons, strict=True):
        assert ours.dropped == theirs.dropped
        assert ours.weights == pytest.approx(theirs.weights, abs=1e-3)
    assert inspector(on_gpu).neuron(1, 0).unit == 0
    assert len(weights_file(on_gpu)) == len(weights_file(on_cpu))
    assert card_json(on_gpu)

    resumed = trainer(start, device=GPU, history=on_gpu.history, checkpoint=on_gpu.checkpoint())
    assert torch.equal(resumed.stack.parameters.values, on_gpu.stack.parameters.values)
    assert len(outcomes_of(trainer(start, start.reseeded(1), steps=2, device=GPU), {0})) == 2


@pytest.mark.parametrize("depth", [2, 12])
@pytest.mark.parametrize(("parts", "most"), [((), 7), (("picture", "network"), 10), (PARTS, 22)])
def test_a_frame_waits_a_few_times_however_deep_the_network(gpu, depth, parts, most):
    run = trainer(small(model={"hidden": [5] * depth}), device=GPU)
    looking = inspector(run)
    looking.frame(parts)  # The first one also uploads the picture's grid.
    run.advance(3)
    gpu.waits.clear()
    looking.frame(parts)
    assert gpu.waits.total() <= most, gpu.waits
