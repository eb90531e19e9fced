// Making the twin: the run's recipe without the latest change, kept level with it by the server.

/** @import { Change, Recipe } from "./recipe.js" */
/** @import { Twin } from "./store.js" */
/** @import { Tracked } from "./tracked.js" */
import { api } from "../api/client.js";
import { connect } from "./connections.js";
import { changesAt, changesIn, recipeOf, without, withSteps } from "./recipe.js";
import { STEPS } from "./settings.js";
import { state } from "./store.js";

/** What it takes to make a twin again. @typedef {Omit<Twin, "run"> & {recipe: Recipe}} TwinPlan */

/** A twin stops where its run does, so its own limit is out of the way. */
const endless = () => Number(state.catalog.settings[STEPS].maximum);

/** A twin is made afresh, and a classical model that took longer than this is not worth it. */
const SLOWEST_FIT_SECONDS = 2;

/** @param {Tracked} run A run that a restart is about to replace. @returns {TwinPlan | null} */
export const planFromOldRun = (run) =>
  run.state === "failed" || (run.scene?.fitted?.seconds ?? 0) > SLOWEST_FIT_SECONDS
    ? null
    : {
        recipe: run,
        since: null,
        earlier: run.history,
        ending: run.state === "finished" ? run.frame : null,
      };

/** @param {Twin | null} twin @returns {TwinPlan | null} */
export const planFromTwin = (twin) => twin && { ...twin, recipe: twin.run };

/** @param {Recipe} recipe @returns {TwinPlan | null} */
export function planFromLatestChange(recipe) {
  const change = changesIn(recipe).at(-1);
  return change ? { recipe: without(recipe, change), since: change.step, earlier: null } : null;
}

/** Trains a twin from step 0. @param {string} leaderId @param {TwinPlan} plan */
export async function replayTwin(leaderId, { recipe, ...plan }) {
  const twin = await api.replay(recipeOf(withSteps(recipe, endless())), { follow: leaderId });
  await connect(twin, "twin", (run) => ({ twin: { ...plan, run } }));
}

/** Starts a twin from the step of a change. @param {Recipe & {id: string}} leader @param {Change} change */
export async function forkTwin(leader, change) {
  const recipe = without(leader, change);
  const plan = { since: change.step, earlier: null };
  // A fork would lose the edits that a replayed recipe still has ahead of it.
  if (recipe.edits.some((edit) => edit.step > change.step)) {
    return replayTwin(leader.id, { ...plan, recipe });
  }
  const changes = changesAt(recipe, change.step, endless());
  const twin = await api.fork(leader.id, { step: change.step, changes }, true);
  await connect(twin, "twin", (run) => ({ twin: { ...plan, run } }));
}
