import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsRegressor

from gradarium.data.dataset import make_dataset
from tests.building import experiment, frame, trainer

RARE = {"source": "gaussians", "minority": 0.05, "train_rows": 400, "validation_rows": 4000}


def dataset(**data):
    return make_dataset(experiment(data=data))


def test_the_minority_share_holds_in_every_split():
    made = dataset(**RARE)
    assert [rows.y.mean() for rows in (made.train, made.validation, made.test)] == pytest.approx(
        [0.05] * 3
    )
    minority = made.validation.x[made.validation.y == 1]
    assert (minority.mean(), minority.std()) == pytest.approx((1.2, 0.8), abs=0.1)


def test_each_hardship_changes_only_what_it_names():
    plain = dataset(source="blobs")
    hard = dataset(source="blobs", outliers=5, shift=0.7, rescale=0.001, extra_columns=3)
    np.testing.assert_allclose(hard.train.x[5:, :2], plain.train.x[5:] * [1, 0.001], rtol=1e-5)
    shifted = (plain.validation.x + 0.7) * [1, 0.001]
    np.testing.assert_allclose(hard.validation.x[:, :2], shifted, atol=1e-6)
    assert hard.train.x.shape[1] == 5
    assert (hard.train.x[:5, 0] > 7).all()
    assert not hard.train.y[:5].any()
    one_sided = dataset(label_noise=0.2, clean_validation=True)
    assert (one_sided.train.wrong.sum(), one_sided.validation.wrong.sum()) == (20, 0)


def test_polynomial_features_are_powers():
    made = dataset(source="polynomial", degree=4, noise=0.0)
    np.testing.assert_allclose(made.train.x, made.train.points ** [1, 2, 3, 4], rtol=1e-5)
    np.testing.assert_allclose(made.train.x @ [-3, 1, 4, 0], made.train.y, atol=1e-5)


def test_the_sparse_classes_follow_their_logistic_model():
    made = dataset(source="sparse", features=8, train_rows=20_000)
    weights = LogisticRegression().fit(made.train.x, made.train.y).coef_[0]
    np.testing.assert_allclose(weights, [2, -2, 2, -2, 2, 0, 0, 0], atol=0.12)


def test_a_random_split_of_a_series_leaks_and_an_ordered_one_does_not():
    def errors(split):
        made = dataset(source="time_series", split=split)
        model = KNeighborsRegressor(1).fit(made.train.x, made.train.y)
        return [np.mean((model.predict(s.x) - s.y) ** 2) for s in (made.validation, made.test)]

    leaky, future = errors("random")
    assert leaky < future / 4 < errors("ordered")[0]


def test_placed_and_shuffled_digits_keep_their_ink():
    plain, placed = dataset(source="digits"), dataset(source="placed_digits")
    shuffled = dataset(source="placed_digits", pixel_shuffle=True)
    np.testing.assert_allclose(placed.train.x.sum(1), plain.train.x.sum(1))
    assert sorted(shuffled.train.x.T.tolist()) == sorted(placed.train.x.T.tolist())
    assert (shuffled.train.x != placed.train.x).any()


@pytest.mark.parametrize(
    ("balance", "each_class", "altered"),
    [
        ("undersample", 20, {"dropped": 360}),
        ("core", 20, {"dropped": 360}),
        ("duplicate", 380, {"copied": 360}),
        ("jitter", 380, {"invented": 360}),
        ("smote", 380, {"invented": 360}),
    ],
)
def test_resampling_evens_out_what_is_learned_and_not_what_is_scored(balance, each_class, altered):
    made = dataset(**RARE, balance=balance)
    assert np.bincount(made.members[0].y.astype(int)).tolist() == [each_class] * 2
    assert {kind: len(rows) for kind, rows in made.altered.items()} == altered
    np.testing.assert_array_equal(made.train.x, dataset(**RARE).train.x)


def test_easy_ensemble_gives_each_model_its_own_part_of_the_majority():
    members = dataset(**RARE, balance="easy_ensemble").members
    majority = np.concatenate([rows.ids[rows.y == 0] for rows in members])
    assert (len(members), len(set(majority))) == (19, 380)
    assert all(rows.y.sum() == 20 for rows in members)


def test_smote_invents_points_between_minority_points():
    made = dataset(**RARE, balance="smote", standardize=True)
    ends = made.train.points[made.train.y == 1]
    to_ends = np.linalg.norm(made.altered["invented"].points[:, None] - ends, axis=2)
    between = np.linalg.norm(ends[:, None] - ends, axis=2)
    detours = to_ends[:, :, None] + to_ends[:, None] - between
    assert detours.min(axis=(1, 2)).max() < 1e-6


def test_core_rows_lie_nearer_the_minority_than_random_ones():
    core, chance = (dataset(**RARE, balance=name).members[0] for name in ("core", "undersample"))
    assert core.x[core.y == 0].mean() > chance.x[chance.y == 0].mean() + 0.8


def test_the_moved_threshold_and_class_weights_agree():
    def scores(balance):
        start = experiment(
            data=RARE | {"train_rows": 1000, "balance": balance},
            model__hidden=[],
            training={"batch_size": 1000, "learning_rate": 0.05},
        )
        return frame(trainer(start, steps=600))

    plain, moved, weighted = map(scores, ["none", "threshold", "class_weight"])
    assert (plain.threshold, moved.threshold) == (0.5, 0.05)
    assert plain.metrics["pr_auc"] == moved.metrics["pr_auc"]
    assert plain.metrics["recall"] < 0.35 < 0.75 < moved.metrics["recall"]
    assert weighted.metrics["recall"] == pytest.approx(moved.metrics["recall"], abs=0.05)


def test_a_fold_with_clean_validation_has_wrong_labels_in_training_alone():
    made = dataset(label_noise=0.3, clean_validation=True, folds=5)
    assert (made.train.wrong.mean(), made.validation.wrong.sum()) == (0.3, 0)
    with pytest.raises(ValueError, match="folds would mix them"):
        dataset(shift=0.5, folds=5)
