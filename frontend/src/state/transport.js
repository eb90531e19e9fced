// Play, pause, step, reset and pace.

/** @import { Fix } from "../../types/api" */
/** @import { Tracked } from "./tracked.js" */
import { api } from "../api/client.js";
import { changeSettings, stepsAhead } from "./changes.js";
import { enqueue } from "./commands.js";
import { changesIn, restartSettings } from "./recipe.js";
import { openRecipe, restart, restartScript, rewind } from "./runs.js";
import { shownSettings } from "./selectors.js";
import { nest, STEPS } from "./settings.js";
import { state, update } from "./store.js";
import { planFromOldRun, planFromTwin } from "./twin.js";

/** Acts on whichever run is on screen when its turn comes. @param {(run: Tracked) => Promise<unknown>} command */
function onRun(command) {
  update({ problem: null });
  return enqueue(() => (state.run ? command(state.run) : undefined));
}

/** Goes on from the step on show, and past the end if need be. @param {(id: string) => Promise<unknown>} move */
function moveOn(move) {
  onRun(async (run) => {
    if (state.past) await rewind(run, state.past.step);
    else if (run.state === "finished") {
      await api.edit(run.id, nest({ [STEPS]: stepsAhead(run.step) }));
    }
    await move((state.run ?? run).id);
  });
}

export const play = () => moveOn(api.resume);

export const pause = () => onRun((run) => api.pause(run.id));

export function stepOnce() {
  moveOn(async (id) => {
    const { state: stopped } = await api.pause(id);
    if (stopped === "paused") await api.advance(id, 1);
  });
}

/** Back to step 0, with the settings that are in force now. */
export function reset() {
  onRun((run) => {
    if (state.changeInLesson) return state.changeInLesson({});
    if (state.script) return restartScript(state.script, run, {});
    const settings = restartSettings(run, run.step);
    const edited = changesIn(run).length > 0;
    return restart(settings, edited ? planFromOldRun(run) : planFromTwin(state.twin));
  });
}

export function redrawWeights() {
  const settings = shownSettings(state);
  changeSettings({ "model.seed": (settings["model.seed"] ?? settings.seed) + 1 });
}

/** Makes the change that a diagnosis suggests, and lets it train. @param {Fix} fix */
export function tryFix({ settings, live }) {
  changeSettings(settings, { afresh: !live });
  enqueue(() => (state.run && !state.problem ? api.resume(state.run.id) : undefined));
}

/** @param {number | null} pace Steps a second. Null is flat out. */
export function setPace(pace) {
  update({ pace });
  onRun((run) => api.setPace(run.id, pace));
}

/** @param {string} name One of the catalog's presets. */
export function openPreset(name) {
  update({ problem: null });
  enqueue(() => openRecipe({ experiment: state.catalog.presets[name] }));
}
