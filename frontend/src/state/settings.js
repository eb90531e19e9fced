// An experiment as a flat table of dotted names, which is how the catalog and the controls see it.

/** @import { Catalog } from "../../types/api" */
/** @typedef {Record<string, any>} Settings */
/** @typedef {{field: string, from: any, to: any}} Difference */

export const STEPS = "training.steps";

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

/**
 * What differs, leaving out the step limit: it decides where a curve ends, never its course.
 * @param {Settings} before @param {Settings} after @returns {Difference[]}
 */
export function differences(before, after) {
  const newSource = before["data.source"] !== after["data.source"];
  return Object.keys(after)
    .filter((field) => field !== STEPS && !same(before[field], after[field]))
    .filter((field) => !newSource || field === "data.source" || !field.startsWith("data."))
    .map((field) => ({ field, from: before[field], to: after[field] }));
}

/** Whether this experiment reads a setting. @param {Catalog} catalog @param {Settings} settings @param {string} field */
export function applies(catalog, settings, field) {
  const [section, name] = field.split(".");
  if (field === "training.schedule_steps") return settings["training.schedule"] !== "constant";
  if (section !== "data" || name === "source") return true;
  return name in catalog.sources[settings["data.source"]].defaults;
}

/**
 * Applies a change, and adjusts the settings that would otherwise contradict it.
 * @param {Catalog} catalog @param {Settings} before @param {Settings} change @returns {Settings}
 */
export function withChange(catalog, before, change) {
  const after = { ...before, ...change };
  if (after["data.source"] !== before["data.source"]) {
    return { ...after, ...forNewSource(catalog, before, after["data.source"]), ...change };
  }
  if ("data.features" in change) {
    const informative = before["data.informative"];
    const all = informative === before["data.features"] || informative > change["data.features"];
    after["data.informative"] = all ? null : informative;
  }
  const realData = catalog.sources[after["data.source"]].rows !== null;
  if (realData && ("data.validation_rows" in change || "data.test_rows" in change)) {
    after["data.train_rows"] = null;
  }
  const dropout = after["model.dropout"];
  if (Array.isArray(dropout)) {
    after["model.dropout"] = resized(dropout, after["model.hidden"].length, 0);
  }
  return { ...after, ...("seed" in change && { "model.seed": null }) };
}

/**
 * What the user chose for one generator carries over to the next. Real data starts afresh.
 * @param {Catalog} catalog @param {Settings} before @param {string} name
 */
function forNewSource(catalog, before, name) {
  const [old, next] = [catalog.sources[before["data.source"]], catalog.sources[name]];
  /** @type {Settings} */
  const settings = next.task === "regression" ? { "training.loss": "auto" } : {};
  for (const field of Object.keys(before).filter((each) => each.startsWith("data."))) {
    const chosen = !same(before[field], old.defaults[field.slice("data.".length)]);
    settings[field] = chosen && old.rows === null && next.rows === null ? before[field] : null;
  }
  return settings;
}

/** Cuts a list, or repeats its last item. @param {number[]} list @param {number} length @param {number} ifEmpty */
export function resized(list, length, ifEmpty) {
  return Array.from({ length }, (_, index) => list[index] ?? list.at(-1) ?? ifEmpty);
}
