// Sensible values to try for each setting, and studies to start from.

/** @import { StudyRequest } from "../../../types/api" */
/** @import { Settings } from "../../state/settings.js" */
import { holds, isOffered } from "../../catalog.js";
import { nest, same } from "../../state/settings.js";
import { state } from "../../state/store.js";

/** Whether the catalog has values to try for a setting. @param {string} field */
export const canSweep = (field) => state.catalog.settings[field]?.sweeps?.length > 0;

/** The catalog's values, fitted to this experiment. @param {string} field @param {Settings} settings @returns {unknown[]} */
export function sensibleValues(field, settings) {
  const { catalog } = state;
  const { type, choices, minimum, maximum, sweeps } = catalog.settings[field];
  const sweep = sweeps.find(({ only_if }) => holds(catalog, settings, only_if));
  if (!sweep) return [settings[field]];
  if (sweep.shares_of) {
    const all = settings[sweep.shares_of];
    const counts = sweep.values.map((share) => Math.round(Number(share) * all));
    const allowed = counts.filter((count) => count >= Number(minimum) && count <= Number(maximum));
    return distinct(allowed);
  }
  if (type === "array" && !choices) {
    const length = settings[field].length || 1;
    return [[], ...sweep.values.map((item) => Array(length).fill(item))];
  }
  return sweep.values.filter((value) =>
    [value].flat().every((choice) => isOffered(catalog, settings, field, String(choice))),
  );
}

/** @param {unknown[]} values */
export const distinct = (values) =>
  values.filter((value, index) => values.findIndex((other) => same(value, other)) === index);

/** How a setting's values are typed. Null for those that are picked from a few. @param {string} field @returns {import("./typed-values.js").Kind | null} */
export function typedAs(field) {
  if (field === "model.hidden") return "layers";
  const { type } = state.catalog.settings[field];
  return type === "integer" || type === "number" ? type : null;
}

/** @param {Settings} settings @param {Record<string, unknown[]>} vary @param {{seeds?: number, folds?: number}} repeats @returns {StudyRequest} */
const study = (settings, vary, repeats) =>
  /** @type {StudyRequest} */ ({ experiment: nest(settings), vary, ...repeats });

const ROWS = [10, 20, 50, 100, 200, 500, 1000];
const DECAYS = [0, 0.0001, 0.0003, 0.001, 0.002, 0.005, 0.02, 0.1, 1];
const NOISY_MOONS = {
  "data.label_noise": 0.1,
  "model.hidden": [32, 32],
  "training.learning_rate": 0.01,
  "training.steps": 1000,
};

/** @type {Record<string, StudyRequest>} */
export const EXAMPLES = {
  decay: study(NOISY_MOONS, { "training.weight_decay": DECAYS }, { seeds: 5 }),
  rows: study(NOISY_MOONS, { "data.train_rows": ROWS }, { seeds: 5 }),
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
