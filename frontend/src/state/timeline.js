// Looking at an earlier step. The server rebuilds its frame from the nearest checkpoint.

import { api } from "../api/client.js";
import { oneAtATime } from "./commands.js";
import { state, update, watch } from "./store.js";
import { isTraining } from "./tracked.js";
import { pause } from "./transport.js";

/** @param {number} step At or past the newest step, the timeline returns to the present. */
export function lookAt(step) {
  const { run, past } = state;
  if (!run?.frame) return;
  if (step >= run.frame.step) return update({ past: null });
  if (!past && isTraining(run)) pause();
  update({ past: { frame: null, twinFrame: null, ...past, step } });
}

const loadPast = oneAtATime(async () => {
  const { run, twin, past, wanted } = state;
  if (!run || !past) return;
  const twinIsThere = twin && (twin.since ?? 0) <= past.step && past.step <= twin.run.step;
  const [frame, twinFrame] = await Promise.all([
    api.frame(run.id, past.step, wanted.run),
    twinIsThere && !twin.run.divergence ? api.frame(twin.run.id, past.step, wanted.twin) : null,
  ]);
  if (state.past && state.run?.id === run.id) update({ past: { ...state.past, frame, twinFrame } });
});

/** @param {AbortSignal} signal */
export function keepPastLoaded(signal) {
  watch(signal, ({ past, wanted }) => [past?.step, wanted], loadPast);
}
