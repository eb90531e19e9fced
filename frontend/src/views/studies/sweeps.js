// Sensible values to try for each setting, and studies to start from.

/** @import { StudyRequest } from "../../../types/api" */
/** @import { Settings } from "../../state/settings.js" */
import { classCount, nest, offered, same } from "../../state/settings.js";
import { state } from "../../state/store.js";
import { STOPS } from "../controls/stops.js";

const ROWS = [10, 20, 50, 100, 200, 500, 1000, 2000];
const DECAYS = [0, 0.0001, 0.0003, 0.001, 0.002, 0.005, 0.02, 0.1, 1];
const PLANE = ["x1", "x2"];

/** The choices that fit, and that leave the other settings true. @param {Settings} settings @param {string} field @param {string[]} [left] */
const choicesFor = (settings, field, left = []) =>
  offered(state.catalog, settings, field).filter((choice) => !left.includes(choice));

/** @param {Settings} settings */
const sourceOf = (settings) => state.catalog.sources[settings["data.source"]];

/** Parts of what there is, for data that has no more. @param {number} rows */
const partsOf = (rows) =>
  [0.05, 0.1, 0.2, 0.4, 0.7, 1].map((part) => Math.max(2, Math.round(part * rows)));

/** @type {Record<string, unknown[] | ((settings: Settings) => unknown[])>} */
const VALUES = {
  "data.source": (settings) =>
    classCount(state.catalog, settings)
      ? ["blobs", "moons", "circles", "xor", "spiral"]
      : ["plane", "hills"],
  "data.train_rows": (settings) =>
    sourceOf(settings).origin === "generator" ? ROWS : partsOf(settings["data.train_rows"]),
  "data.validation_rows": (settings) =>
    sourceOf(settings).origin === "generator" ? ROWS : partsOf(settings["data.validation_rows"]),
  "data.noise": [0, 0.1, 0.2, 0.3, 0.5, 0.7, 1],
  "data.label_noise": [0, 0.05, 0.1, 0.2, 0.3, 0.4],
  "data.features": [2, 5, 10, 20, 50, 100, 200],
  "data.informative": (settings) => partsOf(settings["data.features"]).map((count) => count - 1),
  "data.signal": [0.1, 0.2, 0.5, 1, 2, 5],
  "data.minority": [0.02, 0.05, 0.1, 0.2, 0.35, 0.5],
  "data.extra_columns": [0, 1, 2, 5, 10, 20, 50],
  "data.outliers": (settings) =>
    [0, 1, 2, 5, 10, 20].filter((n) => 2 * n <= settings["data.train_rows"]),
  "data.rescale": [0.001, 0.01, 0.1, 1, 10, 100, 1000],
  "data.shift": [0, 0.1, 0.2, 0.4, 0.7, 1],
  "data.degree": [1, 2, 3, 5, 7, 10, 15],
  "data.balance_jitter": [0, 0.1, 0.2, 0.5, 1, 2],
  "data.inputs": [
    PLANE,
    [...PLANE, "x1_x2"],
    [...PLANE, "x1_squared", "x2_squared"],
    [...PLANE, "sin_x1", "sin_x2"],
  ],
  "data.clean": (settings) => [[], ...choicesFor(settings, "data.clean").map((way) => [way])],
  "data.split": (settings) =>
    settings["data.split_column"]
      ? [settings["data.split"]]
      : choicesFor(settings, "data.split", ["date", "group"]),
  "model.hidden": ({ "model.hidden": hidden }) => {
    const widths = [2, 4, 8, 16, 32, 64].map((width) => Array(hidden.length || 1).fill(width));
    return [[], ...widths];
  },
  "model.seed": [0, 1, 2, 3, 4],
  "model.init_scale": [0.01, 0.1, 0.3, 1, 3, 10],
  "model.dropout": [0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9],
  "model.ensemble": [1, 2, 3, 5, 10],
  "model.ensemble_rows": [0.2, 0.35, 0.5, 0.75, 1],
  "model.threshold": [0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8],
  "model.c": [0.001, 0.01, 0.1, 1, 10, 100],
  "model.gamma": [0.01, 0.1, 1, 10, 100],
  "model.max_depth": [1, 2, 3, 4, 6, 8, 12],
  "training.loss": (settings) => choicesFor(settings, "training.loss", ["auto"]),
  "training.learning_rate": [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1],
  "training.batch_size": [1, 4, 16, 64, 256],
  "training.steps": [10, 30, 100, 300, 1000, 3000],
  "training.weight_decay": DECAYS,
  "training.l1": [0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3],
  "training.clip_norm": [0, 0.01, 0.1, 1, 10],
  "training.patience": [0, 20, 50, 100, 300, 1000],
  "training.holdout": [0.05, 0.1, 0.2, 0.35, 0.5],
  "training.jitter": [0, 0.05, 0.1, 0.2, 0.3, 0.5, 1],
  "training.image_shift": [0, 1, 2, 3],
  "training.keep_largest": [0, 1, 2, 5, 10, 20, 50, 100],
};

/** @param {string} field @param {Settings} settings @returns {unknown[]} */
export function sensibleValues(field, settings) {
  const { type, choices } = state.catalog.settings[field];
  const known =
    VALUES[field] ??
    (type === "boolean" ? [false, true] : choices ? choicesFor(settings, field) : STOPS[field]);
  return distinct(typeof known === "function" ? known(settings) : (known ?? [settings[field]]));
}

/** @param {unknown[]} values */
export const distinct = (values) =>
  values.filter((value, index) => values.findIndex((other) => same(value, other)) === index);

/** Values that are typed, as against picked from a few. @param {string} field */
export const isTyped = (field) =>
  field === "model.hidden" || ["integer", "number"].includes(state.catalog.settings[field].type);

/** Layers are written 64-64, and 0 is none. @param {unknown[]} values */
export const writeValues = (values) =>
  values.map((value) => (Array.isArray(value) ? value.join("-") || "0" : value)).join(", ");

/** @param {string} field @param {string} text @returns {unknown[] | null} Null if it cannot be read. */
export function readValues(field, text) {
  const words = text
    .normalize("NFKC")
    .replaceAll("−", "-")
    .split(/[\s,;、]+/)
    .filter(Boolean);
  const values = words.map((word) => {
    if (field !== "model.hidden") return Number(word);
    return word === "0" ? [] : word.split("-").map(Number);
  });
  return words.length && values.flat().every(Number.isFinite) ? distinct(values) : null;
}

/** @param {Settings} settings @param {Record<string, unknown[]>} vary @param {{seeds?: number, folds?: number}} repeats @returns {StudyRequest} */
const study = (settings, vary, repeats) =>
  /** @type {StudyRequest} */ ({ experiment: nest(settings), vary, ...repeats });

const NOISY_MOONS = {
  "data.label_noise": 0.1,
  "model.hidden": [32, 32],
  "training.learning_rate": 0.01,
  "training.steps": 1000,
};

/** @type {Record<string, StudyRequest>} */
export const EXAMPLES = {
  decay: study(NOISY_MOONS, { "training.weight_decay": DECAYS }, { seeds: 5 }),
  rows: study(NOISY_MOONS, { "data.train_rows": ROWS.slice(0, -1) }, { seeds: 5 }),
  heatmap: study(
    { ...NOISY_MOONS, "model.hidden": [16, 16] },
    {
      "training.learning_rate": [0.0003, 0.001, 0.003, 0.01, 0.03, 0.1],
      "model.dropout": [0, 0.1, 0.3, 0.6],
    },
    { seeds: 3 },
  ),
  folds: study(
    {
      "data.train_rows": 48,
      "data.validation_rows": 12,
      "data.noise": 0.3,
      "model.hidden": [16],
      "model.activation": "relu",
      "training.learning_rate": 0.01,
      "training.steps": 300,
    },
    {},
    { folds: 5 },
  ),
  models: study(
    {
      "data.source": "circles",
      "data.noise": 0.3,
      "model.hidden": [16],
      "model.kernel": "rbf",
      "training.steps": 500,
    },
    { "model.kind": ["logistic", "svm", "tree", "network"] },
    { seeds: 5 },
  ),
  sparsity: study(
    {
      "data.source": "sparse",
      "data.features": 200,
      "model.hidden": [],
      "model.init": "zeros",
      "training.optimizer": "sgd",
      "training.learning_rate": 0.5,
      "training.batch_size": 400,
      "training.steps": 500,
    },
    { "training.l1": [0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.08, 0.15, 0.3] },
    { seeds: 3 },
  ),
};
