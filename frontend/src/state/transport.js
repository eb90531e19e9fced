// Play, pause, step, reset and pace.

/** @import { Tracked } from "./tracked.js" */
import { api } from "../api/client.js";
import { changeSettings } from "./changes.js";
import { enqueue } from "./commands.js";
import { forNewRun, openRecipe, showChange } from "./runs.js";
import { shownSettings } from "./selectors.js";
import { state, update } from "./store.js";

/** Acts on whichever run is on screen when its turn comes. @param {(run: Tracked) => Promise<unknown>} command */
function onRun(command) {
  update({ problem: null });
  return enqueue(() => (state.run ? command(state.run) : undefined));
}

/** Goes on from the step on show, and past the end if need be. @param {(id: string) => Promise<unknown>} move */
function moveOn(move) {
  onRun(async (run) => {
    const { past } = state;
    if (past) await showChange(api.rewind(run.id, forNewRun({ step: past.step })), false);
    else if (run.state === "finished") await api.extend(run.id);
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
  onRun((run) => state.changeInLesson?.({}) ?? showChange(api.reset(run.id, forNewRun())));
}

export function redrawWeights() {
  const settings = shownSettings(state);
  changeSettings({ "model.seed": (settings["model.seed"] ?? settings.seed) + 1 });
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
