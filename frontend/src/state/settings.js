// An experiment as a flat table of dotted names, which is how the catalog and the controls see it.

/** @import { Edit, Experiment } from "../../types/api" */
import { RECIPE_VERSION } from "../api/client.js";

/** @typedef {Record<string, any>} Settings */
/** @typedef {{experiment: Experiment, edits: Edit[]}} Recipe */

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

/** A setting's strength. Where layers differ, as in dropout, the largest. @param {unknown} value */
export const strongest = (value) => Math.max(0, ...[value].flat().map(Number));

/** The settings that the step after `step` uses. @param {Recipe} recipe @param {number} step @returns {Settings} */
export function settingsAt({ experiment, edits }, step) {
  const made = edits.filter((edit) => edit.step <= step);
  const changes = made.map(({ changes: { weights: _, ...sections } }) => flatten(sections));
  return Object.assign(flatten(experiment), ...changes);
}

/** Just the recipe of a run, as the server reads it. @param {Recipe} run */
export const recipeOf = ({ experiment, edits }) => ({ version: RECIPE_VERSION, experiment, edits });
