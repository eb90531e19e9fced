// There is one run on show, and a lesson brings its own. Meanwhile the playground's waits here.

/** @import { State } from "./store.js" */
import { api } from "../api/client.js";
import { reportUnlessReplaced } from "./commands.js";
import { replace, spared } from "./connections.js";
import { recipeOf } from "./recipe.js";
import { openRecipe, takeUp } from "./runs.js";
import { state, update } from "./store.js";
import { isTraining } from "./tracked.js";

/** @type {{before: State, wasSpared: boolean} | null} */
let aside = null;

/** The playground's state, whether or not a lesson has taken its place. */
export const playgroundState = () => aside?.before ?? state;

export async function setRunAside() {
  if (aside) return;
  const { run } = state;
  aside = { before: state, wasSpared: !run || spared.has(run.id) };
  if (run) spared.add(run.id);
  update({ restrictions: {}, pins: [] });
  if (run && isTraining(run)) await api.pause(run.id).catch(reportUnlessReplaced);
}

/** The lesson's run becomes the playground's, at the playground's pace. */
export function dropRunAside() {
  if (!aside) return;
  const { run, pace } = aside.before;
  if (run && !aside.wasSpared) api.discard("runs", run.id);
  aside = null;
  update({ pace, script: null, changeInLesson: null });
}

/** Leaves no run on show if the playground had none. */
export async function bringRunBack() {
  if (!aside) return;
  const { run, twin, pins, restrictions, pace, view } = aside.before;
  if (run && !aside.wasSpared) spared.delete(run.id);
  aside = null;
  replace({
    run: null,
    twin: null,
    script: null,
    changeInLesson: null,
    past: null,
    problem: null,
    pins,
    restrictions,
    pace,
    view,
  });
  // The server clears up a run that has waited too long, and its recipe then trains it again.
  if (run) await takeUp(run.id, twin).catch(() => openRecipe(recipeOf(run)));
}
