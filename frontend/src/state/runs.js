// Putting a new run on screen: from a recipe, from other settings, or from an earlier step.

/** @import { Recipe, Run } from "../../types/api" */
/** @import { Settings } from "./settings.js" */
/** @import { Script, Twin } from "./store.js" */
/** @import { Tracked } from "./tracked.js" */
/** @import { TwinPlan } from "./twin.js" */
import { api, ownProblem } from "../api/client.js";
import { connect, revise, spared } from "./connections.js";
import { changesAt, recipeOf, restartSettings, settingsAt, withReplaced } from "./recipe.js";
import { nest, withChange } from "./settings.js";
import { state, update } from "./store.js";
import { isTraining, pinOf, track } from "./tracked.js";
import { planFromLatestChange, planFromTwin, replayTwin } from "./twin.js";

/** A start that takes longer than this is announced, and can be given up. */
const SLOW_START_MS = 700;
let start = new AbortController();

/** Hanging up also stops the fit on the server. */
export function abandonStart() {
  start.abort();
  start = new AbortController();
}

/**
 * Every run is made paused, so that its first picture is drawn before it moves.
 * @param {Promise<Run>} making
 * @param {boolean} paused
 * @param {(run: Run) => TwinPlan | null} planTwin
 */
async function show(making, paused, planTwin) {
  update({ starting: true });
  const slow = setTimeout(update, SLOW_START_MS, { slowStart: true });
  try {
    const made = await making.finally(() => {
      clearTimeout(slow);
      update({ slowStart: false });
    });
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
const make = (recipe) => api.replay(recipe, { pace: state.pace, paused: true }, start.signal);

/** Trains a recipe from its start, edits and all. @param {Recipe} recipe */
export const openRecipe = (recipe) => show(make(recipe), false, planFromLatestChange);

/** A paused run stays paused through a restart, so that first weights can be compared. */
const isPaused = () => state.run?.state === "paused";

/** @param {Settings} settings @param {TwinPlan | null} plan */
export const restart = (settings, plan) =>
  show(make({ experiment: nest(settings) }), isPaused(), () => plan);

/** @param {Script} script @param {boolean} paused */
export function openScript({ recipe, against }, paused) {
  const plan = against && { recipe: against, since: null, earlier: null };
  return show(make(recipeOf(recipe)), paused, (run) => plan ?? planFromLatestChange(run));
}

/** Starts a lesson's run again, with the reader's changes so far and one more. @param {Script} script @param {Tracked} run @param {Settings} change */
export function restartScript({ recipe, against }, run, change) {
  const before = settingsAt(recipe, Infinity);
  const after = withChange(state.catalog, restartSettings(run, Infinity), change);
  const changed = (/** @type {typeof recipe} */ each) => withReplaced(each, before, after);
  return openScript({ recipe: changed(recipe), against: against && changed(against) }, isPaused());
}

/** The twin that suits a copy of the run on screen. @param {Run} copy */
function twinForCopy(copy, twin = state.twin) {
  const restarted = twin?.since === null ? planFromTwin(twin) : null;
  return planFromLatestChange(copy) ?? restarted;
}

/** Leaves the run paused at an earlier step, without what came after. @param {Tracked} run @param {number} step */
export function rewind(run, step) {
  const changes = changesAt(run, step, run.last_step);
  return show(api.fork(run.id, { step, changes }), true, twinForCopy);
}

/** Shows again a run of ours, as it was left. @param {string} id @param {Twin | null} twin */
export const takeUp = (id, twin) => show(api.run(id), true, (run) => twinForCopy(run, twin));

/** Trains again a run that the server has lost. @param {Tracked} run */
export async function recover(run) {
  update({ connected: true });
  await show(make(recipeOf(run)), false, twinForCopy);
  update({ problem: ownProblem("run_gone") });
}

/**
 * Shows a run that the server already holds, as it is, and perhaps another beside it as a pin.
 * @param {string} id @param {string | null} [against]
 */
export async function attachRun(id, against) {
  if (state.run?.id !== id) {
    spared.add(id);
    await show(api.run(encodeURIComponent(id)), true, () => null);
    if (state.run && isTraining(state.run)) update({ pace: state.run.pace });
  }
  if (!against) return;
  const other = await api.run(encodeURIComponent(against));
  const [history, scene] = await Promise.all([api.history(other.id), api.scene(other.id)]);
  update({ pins: [pinOf("A", { ...track(other), history, scene })] });
}

/** From now on the server keeps the run, and lists it. @param {string} id @param {string} name */
export async function keepRun(id, name) {
  await api.name(id, name);
  spared.add(id);
  revise(id, (run) => ({ ...run, name }));
}
