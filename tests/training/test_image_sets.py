"""Training on images that are held as bytes, looking at them, and taking the model away."""

import contextlib
import io
import json
import subprocess
import sys
import zipfile
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy import ndimage
from sklearn.datasets import load_digits

from gradarium.data.images.from_zip import convert_zip
from gradarium.data.images.image_set import open_image_set
from gradarium.data.images.inputs import ImageInputs
from gradarium.data.tables import read_table
from gradarium.export.bundle import bundle_of
from gradarium.export.script import script_of
from gradarium.export.weights import card_json, weights_file
from gradarium.measure import scores
from gradarium.spec.gallery import GalleryRequest
from gradarium.spec.table import ReadOptions
from gradarium.training.preparing import prepare
from tests.building import experiment, frame, inspector, trainer
from tests.models import csv_lines, exported
from tests.pictures import bars, saved, zip_of

PICTURES = {name: each for name, each in bars(each=30).items() if name < "down/020"}


@pytest.fixture(scope="module")
def images(tmp_path_factory):
    path = tmp_path_factory.mktemp("images") / "set"
    path.write_bytes(zip_of(PICTURES))
    convert_zip(path, path, None)
    return open_image_set(path)


def on_bars(data=None, **settings):
    model = {"conv": [{"channels": 3}], "hidden": [5]}
    base = experiment(data={"images": "id", **(data or {})}, model=model, training__batch_size=8)
    return experiment(base, training__steps=12, **settings)


def unpacked(pixels):
    return np.frombuffer(b64decode(pixels.values), np.uint8).reshape(pixels.shape)


def test_a_stack_learns_from_bytes_what_it_would_from_floats(images, monkeypatch):
    members = [on_bars({"train_rows": rows, "standardize": True}) for rows in (30, 6, 17)]
    datasets = [prepare(each, images=images).dataset for each in members]
    floats = [replace(d, members=[replace(d.members[0], inputs=d.members[0].x)]) for d in datasets]
    expected = trainer(*members, datasets=floats, steps=12).stack.parameters.flat

    run, converted = trainer(*members, datasets=datasets), []
    as_floats = ImageInputs.as_floats
    monkeypatch.setattr(
        ImageInputs, "as_floats", lambda self: converted.append(len(self)) or as_floats(self)
    )
    run.stack.train(12)
    assert torch.equal(run.stack.parameters.flat, expected)
    assert converted == [8, 6, 8] * 12


def test_many_images_are_scored_a_few_at_a_time_to_the_same_result(images, monkeypatch):
    members = [on_bars({"train_rows": rows}) for rows in (30, 6, 17)]
    expected = trainer(*members, images=images, steps=3).current_row()
    monkeypatch.setattr(scores, "_PIXELS_AT_ONCE", 7 * 360)
    run = trainer(*members, images=images, steps=3)
    assert run.train._x is None
    np.testing.assert_allclose(run.current_row(), expected, atol=1e-6)


def test_dead_units_are_the_same_for_someone_who_first_looks_at_the_last_step(tmp_path):
    path = tmp_path / "set"
    path.write_bytes(zip_of(bars(each=600)))
    convert_zip(path, path, None)
    model = {"hidden": [512, 512], "activation": "relu"}
    start = experiment(data__images="id", model=model, training={"steps": 1, "batch_size": 8})
    run = trainer(start, images=open_image_set(path))
    early = inspector(run)
    run.advance(1)
    assert early.scene.train.scored_rows < early.scene.train.rows  # The end scores more.
    assert frame(run, "details").details == early.frame(["details"]).details


def test_a_batch_shows_each_image_moved_whole_and_looking_changes_nothing(images):
    start = on_bars({"standardize": True}, training__image_shift=2)
    run = trainer(start, images=images, steps=5)
    batch, moves = inspector(run).batch(), set()
    assert (batch.step, batch.rows, batch.is_augmented) == (5, 8, True)
    names = {each.transpose(2, 0, 1).tobytes(): name for name, each in PICTURES.items()}
    for image in batch.images:
        original = unpacked(image.original)
        assert names[original.tobytes()].startswith(["across", "down"][int(image.target)])
        (move,) = [
            (down - 2, across - 2)
            for down, across in np.ndindex(5, 5)
            if (
                ndimage.shift(original, (0, down - 2, across - 2)) == unpacked(image.augmented)
            ).all()
        ]
        moves.add(move)
    assert len(moves) > 3
    run.advance(12)
    unwatched = trainer(start, images=images, steps=12)
    assert torch.equal(run.stack.parameters.flat, unwatched.stack.parameters.flat)


@pytest.mark.parametrize(
    "start",
    [
        on_bars({"standardize": True, "pixel_shuffle": True}, training__image_shift=2),
        on_bars({"balance": "smote"}, training__patience=5),
        on_bars({"balance": "duplicate"}, model__ensemble=2),
        on_bars(model={"kind": "logistic"}),
    ],
    ids=["shifted", "invented", "ensemble", "logistic"],
)
def test_the_script_ends_at_the_runs_losses(images, start):
    assert_script_agrees(trainer(start, images=images, steps=12))


def assert_script_agrees(run):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(script_of(run.recipes[0], run.datasets[0], run.step), {"__name__": "__main__"})
    losses = {"train_loss": frame(run).train_loss, "val_loss": frame(run).val_loss}
    assert json.loads(output.getvalue()) == pytest.approx(losses, rel=1e-4)


def test_a_table_of_pixels_can_be_convolved_shifted_seen_and_exported():
    rows = [[n[0], *p[:, :, 0].ravel()] for n, p in PICTURES.items()]
    content = "\n".join(
        ",".join(map(str, row)) for row in [["y", *(f"p{n}" for n in range(120))], *rows]
    )
    data = {"images": None, "table": "id", "target": "y", "image_shape": [1, 10, 12]}
    table = read_table(content.encode(), ReadOptions())
    run = trainer(on_bars(data, training__image_shift=1), table=table, steps=12)
    assert_script_agrees(run)
    (shown,) = inspector(run).gallery(GalleryRequest(limit=1)).images
    own = list(PICTURES.values())[run.datasets[0].validation.ids[0]]
    np.testing.assert_array_equal(unpacked(shown.pixels)[0], own[:, :, 0])
    answer = exported(run).predict_picture(saved(own[:, :, 0].copy()), "", invert=None)
    assert answer.probabilities[answer.prediction] == pytest.approx(shown.probability, abs=1e-5)


def test_a_picture_gets_the_answer_that_it_got_in_the_gallery_from_the_bundle_too(images, tmp_path):
    run = trainer(on_bars({"standardize": True, "pixel_shuffle": True}), images=images, steps=12)
    shown = inspector(run).gallery(GalleryRequest(limit=3)).images
    zipfile.ZipFile(io.BytesIO(bundle_of(card_json(run), weights_file(run)))).extractall(tmp_path)
    for image in shown:
        (tmp_path / f"{image.row}.png").write_bytes(saved(PICTURES[image.file_name]))
    command = [sys.executable, "predict.py", "--pictures", "0.png", "1.png", "2.png"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
    for line, image in zip(csv_lines(done.stdout), shown, strict=True):
        assert line["prediction"] == ["across", "down"][int(image.predicted)]
        chance = float(line[f"probability of {line['prediction']}"])
        assert chance == pytest.approx(image.probability, abs=1e-5)


@pytest.fixture(scope="module")
def digits():
    return trainer(experiment(data={"source": "digits", "standardize": True}), steps=25)


def test_each_cell_of_the_confusion_matrix_opens_on_as_many_images(digits):
    counts, looking = np.array(frame(digits, "picture").picture.counts), inspector(digits)
    for (truth, predicted), count in np.ndenumerate(counts):
        cell = looking.gallery(GalleryRequest(true_class=truth, predicted_class=predicted, limit=1))
        assert cell.matches == count
    worst = looking.gallery(GalleryRequest(order="worst", limit=240))
    assert len(worst.images) == counts.sum() - counts.trace() > 5
    odds = [image.probability / image.target_probability for image in worst.images]
    assert odds == sorted(odds, reverse=True)

    ids, own = digits.datasets[0].validation.ids, load_digits()
    for image in looking.gallery(GalleryRequest(rows=[7, 10**6, 3])).images:
        assert image.target == own.target[ids[image.row]]
        np.testing.assert_allclose(
            unpacked(image.pixels)[0], own.images[ids[image.row]] * 255 / 16, atol=0.51
        )


def test_a_point_of_the_map_opens_though_it_is_not_among_the_images_scored_in_mid_run():
    data = {"source": "placed_digits", "train_rows": 20, "validation_rows": 900}
    wide = [{"channels": 32, "pool": "none"}, {"channels": 8}]
    looking = inspector(trainer(experiment(data=data, model={"conv": wide, "hidden": []})))
    assert looking.gallery(GalleryRequest(limit=1)).scored_rows < len(looking.scene.validation.y)
    (image,) = looking.gallery(GalleryRequest(rows=[899])).images
    assert image.target == looking.scene.validation.y[899]


def test_dark_ink_on_paper_is_inverted_for_a_model_of_light_ink_on_black(digits):
    sevens = inspector(digits).gallery(GalleryRequest(true_class=7)).images
    seven = unpacked(max(sevens, key=lambda image: image.target_probability).pixels)[0]
    large, model = seven.repeat(20, axis=0).repeat(20, axis=1), exported(digits)
    answers = [
        model.predict_picture(saved(picture, "JPEG"), "", invert)
        for picture, invert in [(large, None), (~large, None), (~large, False)]
    ]
    assert [answer.inverted for answer in answers] == [False, True, False]
    assert [answer.prediction == "7" for answer in answers] == [True, True, False]
