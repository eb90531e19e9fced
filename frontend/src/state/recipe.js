// Reading a recipe: the settings at a step, and its edits grouped into the changes a user made.

/** @import { Changes, Edit, Experiment } from "../../types/api" */
/** @import { Difference, Settings } from "./settings.js" */
import { RECIPE_VERSION } from "../api/client.js";
import { differences, flatten, nest, STEPS, same, THRESHOLD } from "./settings.js";

/** @typedef {{experiment: Experiment, edits: Edit[]}} Recipe */

/**
 * One thing that the user did. A drag of a slider is many edits and one change.
 * @typedef {object} Change
 * @property {number} step
 * @property {Edit[]} edits
 * @property {Difference[]} differences
 */

/** Just the recipe of a run, as the server reads it. @param {Recipe} run */
export const recipeOf = ({ experiment, edits }) => ({ version: RECIPE_VERSION, experiment, edits });

/** @param {Edit} edit @returns {Settings} */
function settingsIn({ changes: { weights: _, ...sections } }) {
  return flatten(sections);
}

/** @param {Edit} edit */
const onlySetsSteps = (edit) => Object.keys(flatten(edit.changes)).every((name) => name === STEPS);

/** @param {Edit} edit */
const changesTraining = (edit) =>
  Object.keys(flatten(edit.changes)).some((name) => name !== STEPS && name !== THRESHOLD);

/** The settings that the step after `step` uses. @param {Recipe} recipe @param {number} step @returns {Settings} */
export function settingsAt({ experiment, edits }, step) {
  const applied = edits.filter((edit) => edit.step <= step);
  return Object.assign(flatten(experiment), ...applied.map(settingsIn));
}

/** The step limit that the user chose, not one raised to let a change show. @param {Recipe} recipe @returns {number} */
export function chosenSteps({ experiment, edits }) {
  const chosen = edits.filter((edit) => onlySetsSteps(edit) && !edit.continues);
  return settingsAt({ experiment, edits: chosen }, Infinity)[STEPS];
}

/** What a restart begins with: the settings of a step, and the user's own step limit. @param {Recipe} recipe @param {number} step @returns {Settings} */
export const restartSettings = (recipe, step) => ({
  ...settingsAt(recipe, step),
  [STEPS]: chosenSteps(recipe),
});

/** @param {Recipe} recipe @returns {Change[]} */
export function changesIn({ experiment, edits }) {
  /** @type {Edit[][]} */
  const groups = [];
  for (const edit of edits.filter(changesTraining)) {
    if (edit.continues && groups.length) groups[groups.length - 1].push(edit);
    else groups.push([edit]);
  }
  let settings = flatten(experiment);
  return groups.map((group) => {
    const before = settings;
    settings = Object.assign({ ...before }, ...group.map(settingsIn));
    return { step: group[0].step, edits: group, differences: differences(before, settings) };
  });
}

/** @param {Recipe} recipe @param {Change} change @returns {Recipe} */
export function without({ experiment, edits }, change) {
  return { experiment, edits: edits.filter((edit) => !change.edits.includes(edit)) };
}

/** The same recipe with one step limit throughout. @param {Recipe} recipe @param {number} steps @returns {Recipe} */
export function withSteps({ experiment, edits }, steps) {
  return {
    experiment: nest({ ...flatten(experiment), [STEPS]: steps }),
    edits: edits
      .filter((edit) => !onlySetsSteps(edit))
      .map((edit) => {
        const { [STEPS]: _, ...rest } = flatten(edit.changes);
        return { ...edit, changes: nest(rest) };
      }),
  };
}

/**
 * A fork drops the edits made at its own step. These changes make them again.
 * @param {Recipe} recipe @param {number} step @param {number} steps The fork's step limit.
 * @returns {Changes}
 */
export function changesAt({ edits }, step, steps) {
  const here = edits.filter((edit) => edit.step === step);
  const weights = here.flatMap((edit) => edit.changes.weights ?? []);
  const settings = Object.assign({}, ...here.map(settingsIn), { [STEPS]: steps });
  return { ...nest(settings), ...(weights.length > 0 && { weights }) };
}

/**
 * Puts each new value wherever the recipe has the old one, at its start or in an edit. The server
 * does the same when it checks a lesson with the reader's settings.
 * @param {Recipe} recipe @param {Settings} before @param {Settings} after @returns {Recipe}
 */
export function withReplaced({ experiment, edits }, before, after) {
  /** @param {object} part */
  const replaced = (part) =>
    nest(
      Object.fromEntries(
        Object.entries(flatten(part)).map(([field, value]) => [
          field,
          field in after && same(value, before[field]) ? after[field] : value,
        ]),
      ),
    );
  return {
    experiment: replaced(experiment),
    edits: edits.map((edit) => ({ ...edit, changes: replaced(edit.changes) })),
  };
}
