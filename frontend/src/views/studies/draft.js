// The study that is being set up: what to start from, what to vary, and how often to repeat it.

/** @import { StudyRequest } from "../../../types/api" */
/** @import { Settings } from "../../state/settings.js" */
import { applies } from "../../catalog.js";
import { playgroundState } from "../../state/aside.js";
import { own } from "../../state/own.js";
import { chosenSteps } from "../../state/recipe.js";
import { shownSettings } from "../../state/selectors.js";
import { flatten, nest, STEPS, strongest, THRESHOLD, withChange } from "../../state/settings.js";
import { state } from "../../state/store.js";
import * as sweeps from "./sweeps.js";

/** @typedef {{field: string, values: unknown[]}} Sweep */

/**
 * @typedef {object} Draft
 * @property {string} origin "playground", "study", or the name of an example.
 * @property {Settings} settings
 * @property {Sweep[]} sweeps
 * @property {number} seeds
 * @property {number | null} folds
 */

/** It outlives the page, so that a look at the playground loses nothing. */
export const draft = own(/** @type {Draft} */ (/** @type {unknown} */ (null)));

/** Changes that were made in mid-run apply here from step 0. @returns {Settings} */
function playgroundSettings() {
  const shown = playgroundState();
  return { ...shownSettings(shown), ...(shown.run && { [STEPS]: chosenSteps(shown.run) }) };
}

/** @param {Settings} settings @param {string} field */
export const canVary = (settings, field) =>
  sweeps.canSweep(field) && applies(state.catalog, settings, field);

/** @param {string} field @param {Settings} settings @returns {Sweep} */
export const sweepOf = (field, settings) => ({
  field,
  values: sweeps.sensibleValues(field, settings),
});

/** With no field, it varies the one that most often matters. @param {string} [field] */
export function draftFromPlayground(field) {
  const settings = playgroundSettings();
  const usual = ["training.weight_decay", "model.c", "model.max_depth"];
  const chosen = [field ?? "", ...usual].find((each) => canVary(settings, each));
  const varied = chosen ? [sweepOf(chosen, settings)] : [];
  draft.set({ origin: "playground", settings, sweeps: varied, seeds: 5, folds: null });
}

/** Takes up what has changed in the playground, and keeps the sweeps if they still apply. */
export function refreshFromPlayground() {
  const settings = playgroundSettings();
  if (draft.value.sweeps.every(({ field }) => canVary(settings, field))) draft.update({ settings });
  else draftFromPlayground();
}

/** @param {string} origin @param {StudyRequest} request */
export function draftFromRequest(origin, { experiment = {}, vary = {}, seeds = 1, folds = null }) {
  const { settings: fields, sources } = state.catalog;
  const given = flatten(experiment);
  const defaults = Object.entries(fields).map(([field, setting]) => [field, setting.default]);
  const data = sources[given["data.source"] ?? fields["data.source"].default].defaults;
  const settings = { ...Object.fromEntries(defaults), ...flatten({ data }), ...given };
  const varied = Object.entries(vary).map(([field, values]) => ({ field, values }));
  draft.set({ origin, settings, sweeps: varied, seeds, folds });
}

/**
 * What has to give way when a setting is varied. Null leaves it to be worked out for each value.
 * @type {Record<string, (settings: Settings, values: any[]) => Settings>}
 */
const FOLLOWERS = {
  "data.source": (settings, [source]) =>
    withChange(state.catalog, settings, { "data.source": source }),
  "data.classes": () => ({ "data.minority": null, [THRESHOLD]: null }),
  "data.features": (settings, values) =>
    withChange(state.catalog, settings, { "data.features": Math.min(...values) }),
  "model.hidden": (settings) => ({
    "model.dropout": strongest(settings["model.dropout"]),
  }),
};

/** @param {Draft} draft @returns {StudyRequest} */
export function requestOf({ settings, sweeps, seeds, folds }) {
  const vary = Object.fromEntries(sweeps.map(({ field, values }) => [field, values]));
  const start = { ...settings };
  for (const { field, values } of sweeps.filter((sweep) => sweep.field in FOLLOWERS)) {
    Object.assign(start, FOLLOWERS[field](start, values));
  }
  const given = Object.entries(start).filter(([, value]) => value !== null);
  const experiment = nest(Object.fromEntries(given));
  return /** @type {StudyRequest} */ ({ experiment, vary, seeds, folds });
}

/** @param {Draft} draft */
export const modelCount = ({ sweeps, seeds, folds }) =>
  sweeps.reduce((count, { values }) => count * values.length, seeds * (folds ?? 1));

/** @param {number} position @param {Sweep | null} sweep */
export function setSweep(position, sweep) {
  draft.update({ sweeps: draft.value.sweeps.toSpliced(position, 1, ...(sweep ? [sweep] : [])) });
}
