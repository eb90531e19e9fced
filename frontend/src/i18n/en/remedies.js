// The settings of hard data, of its remedies, and of the classical models.

export default {
  "setting.data.clean_validation": "In training rows only",
  "help.data.clean_validation":
    "Give wrong labels to training rows only, so that validation tells how the model does on the truth.",
  "setting.data.signal": "Size of true weights",
  "help.data.signal": "How strongly each column that matters pulls the target. Signs alternate.",
  "setting.data.means": "Centre",
  "help.data.means":
    "The mean of each class, as x₁ and x₂. The closer they are, the more the classes overlap.",
  "setting.data.spreads": "Spread",
  "help.data.spreads": "The standard deviation of each class.",
  "setting.data.minority": "Share of class 1",
  "help.data.minority":
    "In every split. At 0.05, always answering class 0 is right 95% of the time.",
  "setting.data.extra_columns": "Useless columns",
  "help.data.extra_columns":
    "Columns of pure noise. A flexible model finds patterns in them that new rows do not have.",
  "setting.data.outliers": "Far outliers",
  "help.data.outliers":
    "Training rows to replace: by class 0 near (8, 2), or by targets that are 10 too high.",
  "setting.data.rescale": "Rescale a feature",
  "help.data.rescale":
    "Multiplies x₂ (or x, where it is alone), as a change of unit would. Standardising undoes it.",
  "setting.data.shift": "Shift of new data",
  "help.data.shift":
    "Moves validation and test points by this much along every axis. It is not overfitting, though it looks like it.",
  "setting.data.pixel_shuffle": "Shuffle the pixels",
  "help.data.pixel_shuffle":
    "Puts the pixels of every image in one and the same random order. A fully connected network cannot tell.",
  "setting.data.points": "Points",
  "help.data.points": "The points that you drew.",
  "setting.data.table": "Table",
  "help.data.table": "The table that you gave.",
  "setting.data.target": "Column to predict",
  "help.data.target": "The target: the model learns to tell this column from the others.",
  "setting.data.columns": "Columns used",
  "help.data.columns": "The columns that the model learns from.",
  "setting.data.task": "Predict it as",
  "help.data.task": "Classes are labels with no order. A regression predicts a quantity.",
  "setting.data.positive": "Positive class",
  "help.data.positive": "The label that you are looking for. Recall and precision are about it.",
  "setting.data.degree": "Polynomial degree",
  "help.data.degree":
    "Gives the model x, x², … up to this power. With no hidden layer, that is a polynomial fit.",
  "setting.data.split": "Split rows",
  "help.data.split":
    "Stratified keeps the classes’ shares in each set. In order and by date validate on later rows. By group keeps each person or site in one set, so that none is recognised.",
  "setting.data.split_column": "By column",
  "help.data.split_column": "The date or group column.",
  "setting.data.folds": "Folds",
  "help.data.folds":
    "Pools the training and validation rows, cuts them into this many folds, and validates on one. A study trains on every fold.",
  "setting.data.fold": "Fold to validate on (from 0)",
  "help.data.fold": "It counts from 0, as scripts do: 0 is “Fold 1” of a study.",
  "setting.data.fold_train_rows": "Rows to train on (0 is all)",
  "help.data.fold_train_rows":
    "Train on just this many of the other folds' rows. A learning curve with folds sets it.",
  "setting.data.clean": "Drop rows",
  "help.data.clean":
    "Training rows to drop: repeats; rows with a gap or an absurd value; rows whose seven nearest neighbours mostly have another class.",
  "setting.data.balance": "Remedy",
  "help.data.balance":
    "A remedy for unequal classes. It acts on training rows alone, so the validation score stays honest.",
  "setting.data.balance_jitter": "Noise on copies",
  "help.data.balance_jitter": "The standard deviation of the noise on each copy.",
  "setting.model.ensemble": "Ensemble size",
  "help.model.ensemble":
    "Trains this many networks, each on rows of its own, and averages their answers. 1 is off.",
  "setting.model.ensemble_rows": "Rows for each",
  "help.model.ensemble_rows":
    "The share of the training rows that each network draws. At 1 they differ only by their random draw.",
  "setting.model.threshold": "Threshold",
  "help.model.threshold":
    "The positive class is predicted above this probability. Lower it to catch more positives, at the price of more false alarms.",
  "setting.model.c": "C",
  "help.model.c":
    "The weight of the data against the penalty on large weights. A smaller C regularises more.",
  "setting.model.penalty": "Penalty",
  "help.model.penalty": "L2 shrinks all weights; L1 sets the unneeded ones to exactly 0.",
  "setting.model.kernel": "Kernel",
  "help.model.kernel": "Linear draws a straight boundary. RBF bends it round the support vectors.",
  "setting.model.gamma": "Kernel γ",
  "help.model.gamma":
    "The larger it is, the shorter each support vector’s reach, and the more winding the boundary.",
  "setting.model.max_depth": "Depth of tree",
  "help.model.max_depth":
    "The most questions that the tree may ask of a row. A deep tree memorises.",
  "setting.training.patience": "Early stopping",
  "help.training.patience":
    "Stops after this many steps with no better loss on held-out training rows, and goes back to the best weights. 0 is off.",
  "setting.training.holdout": "Share held out",
  "help.training.holdout":
    "The share of the training rows that decide when to stop. The validation rows have no say, so their score stays honest.",
  "setting.training.jitter": "Jitter the inputs",
  "help.training.jitter":
    "Augmentation: fresh Gaussian noise of this standard deviation on the inputs of every batch. 0 is off.",
  "setting.training.image_shift": "Shift the images",
  "help.training.image_shift":
    "Augmentation: moves each image by up to this many pixels. It helps only if digits really vary in place.",
  "setting.training.keep_largest": "Keep k weights",
  "help.training.keep_largest":
    "After each step, all but the k largest weights are set to 0 (an L0 constraint). 0 is off.",
  "choice.data.source.gaussians": "two Gaussians",
  "choice.data.source.sparse": "sparse, many columns",
  "choice.data.source.polynomial": "polynomial (regression)",
  "choice.data.source.time_series": "time series (regression)",
  "choice.data.source.placed_digits": "digits placed at random (real)",
  "choice.data.source.drawn": "points that you draw",
  "choice.data.source.table": "your table",
  "short.data.source.gaussians": "Gauss",
  "short.data.source.sparse": "sparse",
  "short.data.source.polynomial": "poly",
  "short.data.source.time_series": "series",
  "short.data.source.placed_digits": "placed",
  "short.data.source.drawn": "drawn",
  "short.data.source.table": "table",
  "goal.gaussians": "tell two overlapping clouds of points apart",
  "goal.sparse": "tell two classes apart, when few of the many columns matter",
  "goal.polynomial": "predict y from x along a noisy polynomial",
  "goal.time_series": "predict the mean of a series' next 30 values from its last 50",
  "goal.placed_digits": "read handwritten digits placed anywhere on 12 × 12 pixels",
  "goal.drawn":
    "tell apart the classes that you draw (click or drag on the plot to add points; drag a point to move it)",
  "goal.table": "predict “{target}” from your table's other columns",
  "preset.rare_class": "A rare class: accuracy misleads",
  "choice.data.task.classification": "classes",
  "choice.data.task.regression": "a quantity",
  "choice.data.split.stratified": "stratified",
  "choice.data.split.random": "at random",
  "choice.data.split.ordered": "in order",
  "choice.data.split.date": "by date",
  "choice.data.split.group": "by group",
  "choice.data.clean.duplicates": "repeated",
  "choice.data.clean.invalid": "invalid",
  "choice.data.clean.suspect_labels": "suspect",
  "choice.data.balance.none": "none",
  "choice.data.balance.undersample": "undersample",
  "choice.data.balance.core": "keep core rows",
  "choice.data.balance.easy_ensemble": "EasyEnsemble",
  "choice.data.balance.duplicate": "duplicate",
  "choice.data.balance.jitter": "jittered copies",
  "choice.data.balance.smote": "SMOTE",
  "choice.data.balance.class_weight": "class weights",
  "choice.data.balance.threshold": "moved threshold",
  "remark.balance.undersample":
    "Drops rows of the common class at random, until the classes are even.",
  "remark.balance.core":
    "Keeps the common class's rows that look most like the rare one. Where classes overlap, this backfires.",
  "remark.balance.easy_ensemble":
    "Trains one model on each part of the common class, with all the rare rows, and averages them.",
  "remark.balance.duplicate": "Repeats the rare rows. A flexible model memorises them.",
  "remark.balance.jitter": "Adds copies of the rare rows, each with a little noise.",
  "remark.balance.smote": "Invents rare rows on the lines between near neighbours.",
  "remark.balance.class_weight": "Makes each class count equally in the loss.",
  "remark.balance.threshold": "Trains as usual, then predicts positive when p / (1 − p) > m⁺ / m⁻.",
  "choice.model.kind.logistic": "logistic regression",
  "choice.model.kind.svm": "SVM",
  "choice.model.kind.tree": "decision tree",
  "choice.model.penalty.l2": "L2",
  "choice.model.penalty.l1": "L1",
  "choice.model.penalty.none": "none",
  "choice.model.kernel.linear": "linear",
  "choice.model.kernel.rbf": "RBF",
  "formula.model.kind.logistic": "p = σ(w·x + b)",
  "formula.model.kernel.rbf": "K(x, x′) = exp(−γ‖x − x′‖²)",
};
