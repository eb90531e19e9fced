// Putting a new run on screen: from a recipe, from other settings, or from an earlier step.

/** @import { Recipe, Run } from "../../types/api" */
/** @import { Settings } from "./settings.js" */
/** @import { Tracked } from "./tracked.js" */
/** @import { TwinPlan } from "./twin.js" */
import { api } from "../api/client.js";
import { connect } from "./connections.js";
import { changesAt, recipeOf } from "./recipe.js";
import { nest } from "./settings.js";
import { state, update } from "./store.js";
import { planFromLatestChange, planFromTwin, replayTwin } from "./twin.js";

/**
 * Every run is made paused, so that its first picture is drawn before it moves.
 * @param {Promise<Run>} making
 * @param {boolean} paused
 * @param {(run: Run) => TwinPlan | null} planTwin
 */
async function show(making, paused, planTwin) {
  update({ starting: true });
  try {
    const made = await making;
    const plan = planTwin(made);
    await connect(made, "run", (run) => ({
      run,
      twin: null,
      past: null,
      connected: true,
      view: { ...state.view, neuron: null, pictureOf: "run" },
    }));
    await Promise.all([paused || api.resume(made.id), plan && replayTwin(made.id, plan)]);
  } finally {
    update({ starting: false });
  }
}

/** @param {Recipe} recipe */
const make = (recipe) => api.replay(recipe, { pace: state.pace, paused: true });

/** Trains a recipe from its start, edits and all. @param {Recipe} recipe */
export const openRecipe = (recipe) => show(make(recipe), false, planFromLatestChange);

/** A paused run stays paused, so that first weights can be compared. @param {Settings} settings @param {TwinPlan | null} plan */
export function restart(settings, plan) {
  return show(make({ experiment: nest(settings) }), state.run?.state === "paused", () => plan);
}

/** The twin that suits a copy of the run on screen. @param {Run} copy */
function twinForCopy(copy) {
  const restarted = state.twin?.since === null ? planFromTwin(state.twin) : null;
  return planFromLatestChange(copy) ?? restarted;
}

/** Leaves the run paused at an earlier step, without what came after. @param {Tracked} run @param {number} step */
export function rewind(run, step) {
  const changes = changesAt(run, step, run.last_step);
  return show(api.fork(run.id, { step, changes }), true, twinForCopy);
}

/** Trains again a run that the server has lost. @param {Tracked} run */
export async function recover(run) {
  update({ connected: true });
  await show(make(recipeOf(run)), false, twinForCopy);
  update({ problem: { code: "run_gone", field: "", message: "", facts: {} } });
}
