// Ways out of the playground: to the lesson about a setting or a fault, and to a sweep.

import { t } from "../../i18n/index.js";
import { settingName } from "../../i18n/names.js";
import { drawing, h } from "../dom.js";

/** By lesson: the settings that it explains. */
const SETTINGS_IN = {
  "first-steps":
    "model.hidden training.learning_rate training.batch_size training.optimizer training.schedule training.schedule_steps",
  "data-complexity":
    "data.source data.train_rows data.noise data.classes data.clusters data.extra_columns data.means data.spreads",
  structure: "data.split data.pixel_shuffle training.image_shift",
  splits: "seed model.seed data.validation_rows data.test_rows",
  "k-fold": "data.folds data.fold",
  fit: "data.degree data.inputs model.max_depth",
  "weight-decay": "training.weight_decay training.decoupled_decay",
  dropout: "model.dropout",
  "overfitting-causes": "data.label_noise data.clean_validation data.shift training.steps",
  "overfitting-remedies":
    "training.patience training.holdout training.jitter model.ensemble model.ensemble_rows data.clean",
  norms: "training.l1 training.keep_largest model.penalty",
  sparsity: "data.features data.informative data.signal",
  gradients: "training.clip_norm",
  init: "model.init model.init_scale",
  activations: "model.activation",
  undersampling: "data.minority data.balance",
  oversampling: "data.balance_jitter",
  threshold: "model.threshold",
  "mse-or-cross-entropy": "training.loss",
  "svm-or-logistic": "model.kind model.c model.kernel model.gamma data.outliers",
  "feature-scale": "data.standardize data.rescale",
};

const LESSON_OF_SETTING = Object.fromEntries(
  Object.entries(SETTINGS_IN).flatMap(([lesson, fields]) =>
    fields.split(" ").map((field) => [field, lesson]),
  ),
);

export const LESSON_OF_DIAGNOSIS = {
  overfitting: "overfitting-causes",
  underfitting: "fit",
  vanishing: "gradients",
  exploding: "gradients",
  dead_units: "activations",
  saturated: "init",
  symmetric: "init",
};

const ICONS = {
  sweep: "M2 2v12h12M5 5l3 5 5-4",
  lesson: "M8 4C6 2.5 4 2.5 2 3v9.5c2-.5 4-.5 6 1 2-1.5 4-1.5 6-1V3c-2-.5-4-.5-6 1v9.5",
};

/** @param {string} id */
export const lessonLink = (id) => `#/lessons?id=${id}`;

/** Two small links, which show while the control is pointed at or holds the focus. @param {string} field @param {boolean} sweepable */
export function controlLinks(field, sweepable) {
  /** @param {keyof typeof ICONS} kind @param {string} href */
  const link = (kind, href) => {
    const tip = t(`link.${kind}`, { name: settingName(field) });
    return h("a", { href, tip, "aria-label": tip }, drawing(ICONS[kind]));
  };
  const lesson = LESSON_OF_SETTING[field];
  return h(
    "span",
    { class: "links" },
    sweepable && link("sweep", `#/studies?vary=${field}`),
    lesson && link("lesson", lessonLink(lesson)),
  );
}
