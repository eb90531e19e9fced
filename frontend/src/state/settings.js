// An experiment as a flat table of dotted names, which is how the catalog and the controls see it.

/** @import { Catalog } from "../../types/api" */
/** @typedef {Record<string, any>} Settings */
/** @typedef {{field: string, from: any, to: any}} Difference */

export const STEPS = "training.steps";
export const THRESHOLD = "model.threshold";

/** @param {object} nested An experiment, or part of one. @returns {Settings} */
export function flatten(nested) {
  return Object.fromEntries(
    Object.entries(nested).flatMap(([name, value]) =>
      value !== null && typeof value === "object" && !Array.isArray(value)
        ? Object.entries(value).map(([field, each]) => [`${name}.${field}`, each])
        : [[name, value]],
    ),
  );
}

/** @param {Settings} settings */
export function nest(settings) {
  /** @type {Record<string, any>} */
  const nested = {};
  for (const [dotted, value] of Object.entries(settings)) {
    const [section, field] = dotted.split(".");
    nested[section] = field ? { ...nested[section], [field]: value } : value;
  }
  return nested;
}

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Settings} settings */
export const isNetwork = (settings) => (settings["model.kind"] ?? "network") === "network";

/** A setting's strength. Where layers differ, as in dropout, the largest. @param {number | number[]} value */
export const strongest = (value) => Math.max(0, ...[value].flat());

/** Which rows these are. When they change, the other data settings follow and need no mention. */
const ORIGINS = ["data.source", "data.table", "data.target", "data.points"];
/** Of a table, the server works these out from the rest. */
const WORKED_OUT = ["data.features", "data.classes"];
const ROW_COUNTS = ["data.train_rows", "data.validation_rows", "data.test_rows"];

/**
 * What differs, leaving out the step limit and the threshold: neither changes a curve's course.
 * @param {Settings} before @param {Settings} after @returns {Difference[]}
 */
export function differences(before, after) {
  const changed = (/** @type {string} */ field) => !same(before[field], after[field]);
  const origin = ORIGINS.find(changed);
  const unsaid = [STEPS, THRESHOLD, ...(after["data.table"] ? WORKED_OUT : [])];
  return Object.keys(after)
    .filter((field) => !unsaid.includes(field) && changed(field))
    .filter((field) => !origin || field === origin || !field.startsWith("data."))
    .map((field) => ({ field, from: before[field], to: after[field] }));
}

/** @param {string[]} fields @returns {Settings} */
const unset = (...fields) => Object.fromEntries(fields.map((field) => [field, null]));

/** @type {Record<string, Settings>} What a new value of each setting leaves out of date. */
const OUTDATES = {
  seed: unset("model.seed"),
  "data.classes": unset("data.minority", THRESHOLD),
  "data.balance": unset(THRESHOLD),
  "data.folds": unset("data.fold"),
  "data.columns": unset("data.features"),
  "data.points": unset(...ROW_COUNTS, THRESHOLD),
  "data.split": unset("data.split_column"),
  "model.kind": unset(THRESHOLD),
};

/**
 * Applies a change, and adjusts the settings that would otherwise contradict it.
 * @param {Catalog} catalog @param {Settings} before @param {Settings} change @returns {Settings}
 */
export function withChange(catalog, before, change) {
  const outdated = Object.keys(change).map((field) => OUTDATES[field]);
  /** @type {Settings} */
  const after = Object.assign({ ...before }, ...outdated, change);
  if (after["data.source"] !== before["data.source"]) {
    return { ...after, ...forNewSource(catalog, before, after["data.source"]), ...change };
  }
  if ("data.features" in change) {
    const informative = before["data.informative"];
    const all = informative === before["data.features"] || informative > change["data.features"];
    after["data.informative"] = all ? null : informative;
  }
  const fixedRows = catalog.sources[after["data.source"]].origin !== "generator";
  if (fixedRows && ("data.validation_rows" in change || "data.test_rows" in change)) {
    after["data.train_rows"] = null;
  }
  // Rows with a gap in the split column are left out, so their number changes with it.
  if (!same(after["data.split_column"], before["data.split_column"])) {
    Object.assign(after, unset(...ROW_COUNTS));
  }
  if (after["data.balance"] === "easy_ensemble") after["model.ensemble"] = 1;
  const dropout = after["model.dropout"];
  if (Array.isArray(dropout)) {
    const layers = /** @type {number[]} */ (after["model.hidden"]);
    after["model.dropout"] = layers.map((_, layer) => dropout[layer] ?? dropout.at(-1) ?? 0);
  }
  return after;
}

/**
 * What the user chose for one generator carries over to the next. Other data starts afresh.
 * @param {Catalog} catalog @param {Settings} before @param {string} name
 */
function forNewSource(catalog, before, name) {
  const [old, next] = [catalog.sources[before["data.source"]], catalog.sources[name]];
  const alike = old.origin === "generator" && next.origin === "generator";
  /** @type {Settings} */
  const settings = { [THRESHOLD]: null };
  for (const field of Object.keys(before).filter((each) => each.startsWith("data."))) {
    const chosen = !same(before[field], old.defaults[field.slice("data.".length)]);
    settings[field] = chosen && alike ? before[field] : null;
  }
  if (!next.image_side) settings["training.image_shift"] = 0;
  if (next.task === "regression") {
    Object.assign(settings, { "training.loss": "auto", "data.clean": null });
    if (before["model.kind"] === "logistic") settings["model.kind"] = "network";
  }
  return settings;
}
