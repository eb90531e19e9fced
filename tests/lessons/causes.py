"""For each lesson: the cause that it names, taken out of its lesson.toml, and the claims that
must then fail. A claim that holds without its cause is no evidence for it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Removal:
    cause: str
    replacements: dict[str, str]
    """Text of lesson.toml, and what takes its place wherever it stands. Some also cut the number
    of seeds, to save time."""
    failing: set[str]


REMOVALS = {
    "first-steps": Removal(
        "classes that no line separates", {'"xor"': '"blobs"'}, {"line_fails", "layer_helps"}
    ),
    "data-complexity": Removal("useless columns", {"useless = 50": "useless = 0"}, {"dimensions"}),
    "structure": Removal(
        "windows that overlap across the split",
        {'data.split = "random"': 'data.split = "ordered"'},
        {"leaks", "order"},
    ),
    "splits": Removal(
        "a small validation set", {"small_set = 20": "small_set = 1000"}, {"flatters", "larger_set"}
    ),
    "k-fold": Removal(
        "hard rows, which a hold-out may or may not get",
        {"noise = 0.3": 'source = "blobs", noise = 0.05', "data_sets = 4": "data_sets = 1"},
        {"five", "ten"},
    ),
    "fit": Removal(
        "wrong labels", {"label_noise = 0.15": "label_noise = 0.0"}, {"overfits", "memorises"}
    ),
    # That no four points are shattered is geometry, which no setting takes away.
    "vc-dimension": Removal(
        "a hidden layer, and easy labels",
        {"model.hidden = [4]": "model.hidden = []", "noise = 0.2": "noise = 2.0"},
        {"network", "crowd"},
    ),
    "weight-decay": Removal(
        "the penalty", {"strength = 0.5": "strength = 0.0"}, {"helps", "costs", "shrinks", "adam"}
    ),
    "dropout": Removal(
        "dropout",
        {"probability = 0.5": "probability = 0.0"},
        {"rescues", "recovers", "forgets", "activations"},
    ),
    "overfitting-causes": Removal(
        "wrong labels",
        {"label_noise = 0.2": "label_noise = 0.0"},
        {"overfits", "rows", "labels", "time"},
    ),
    "overfitting-remedies": Removal(
        "wrong labels to memorise",
        {"label_noise = 0.2": "label_noise = 0.0", "seeds = 16": "seeds = 2", "= 12": "= 2"},
        {"small", "jitter", "l2", "l1", "dropout", "early", "ensemble", "cleaning", "loss"},
    ),
    "norms": Removal(
        "the L1 penalty",
        {"training.l1 = 1.0": "training.l1 = 1e-6"},
        {"zeros", "shrinks", "subgradient"},
    ),
    "sparsity": Removal(
        "the L1 penalty", {"strength = 0.08": "strength = 0.0"}, {"only", "generalises"}
    ),
    "gradients": Removal(
        "a factor far from 1 in each layer",
        {'"sigmoid"': '"tanh"', 'model.init = "normal"': 'model.init = "he_normal"'},
        {"vanishes", "depth", "explodes", "tamed"},
    ),
    "init": Removal("ReLU", {'= "relu" }': '= "identity" }'}, {"fades", "halves", "mean"}),
    "activations": Removal(
        "depth",
        {"[32, 32, 32, 32, 32, 32, 32, 32, 32, 32]": "[32]"},
        {"repaired", "tanh", "gradient", "adam"},
    ),
    "undersampling": Removal(
        "a rare class",
        {"seeds = 20": "seeds = 4\nsettings = { data.minority = 0.5 }"},
        {"helps", "costs", "ensemble"},
    ),
    "oversampling": Removal(
        "the copies",
        {
            "seeds = 20": "seeds = 4",
            'balance = "duplicate"': 'balance = "none"',
            'balance = ["none", "duplicate"': 'balance = ["none", "none"',
        },
        {"seen", "memorises", "helps", "leaks"},
    ),
    "threshold": Removal(
        "a rare class", {"minority = 0.05": "minority = 0.5"}, {"hides", "finds", "costs"}
    ),
    "likelihood": Removal("many rows", {"train_rows = 1000": "train_rows = 50"}, {"underflows"}),
    "mse-or-cross-entropy": Removal(
        "a confident start", {"value = -3.0": "value = -0.1"}, {"sooner", "weaker"}
    ),
    "svm-or-logistic": Removal(
        "points outside the band, and wrong labels",
        {"\nc = 1.0": "\nc = 1e-4", "wrong_labels = 5": "wrong_labels = 0"},
        {"moves", "turns", "turns_less"},
    ),
    "feature-scale": Removal(
        "the change of unit",
        {"scale = 0.001": "scale = 1.0"},
        {"descent", "logistic", "svm", "repairs", "unpenalised"},
    ),
}
