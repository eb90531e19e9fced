// What the latest change did. The server works it out, and is asked again as the runs go on.

/** @import { State } from "./store.js" */
import { api } from "../api/client.js";
import { oneAtATime, problemOf } from "./commands.js";
import { state, update, watch } from "./store.js";
import { isTraining } from "./tracked.js";

/** Numbers in a sentence cannot be read if they change more often than this. */
export const READING_MS = 400;

/** Null unless it is about the very recipes that are on show. @param {State} state */
export function shownOutcome({ run, outcome }) {
  const isCurrent =
    outcome?.run.id === run?.id &&
    outcome?.against.id === run?.twin &&
    outcome?.edits === run?.edits.length;
  return isCurrent ? outcome : null;
}

/** @param {AbortSignal} signal */
export function keepOutcome(signal) {
  let asking = new AbortController();
  const load = oneAtATime(async () => {
    const [{ run }, { signal: outdated }] = [state, asking];
    if (!run?.twin) return;
    // If it is refused, the run or the connection is gone, and the stream tells of that.
    await api.outcome(run.id, outdated).then((outcome) => update({ outcome }), problemOf);
    if (outdated.aborted || !isTraining(run)) return;
    await new Promise((wake) => {
      outdated.onabort = wake;
      setTimeout(wake, READING_MS);
    });
  });
  const askAfresh = () => {
    asking.abort();
    asking = new AbortController();
    load();
  };
  watch(signal, ({ run }) => [run?.id, run?.twin, run?.edits.length, run?.state], askAfresh);
  watch(signal, ({ run, twin }) => [run?.frame, twin?.run.frame], load);
  watch(
    signal,
    ({ run }) => [run?.edits.length],
    () => update({ comparison: null }),
  );
  // The twin is drawn from where the two part.
  watch(
    signal,
    (state) => [shownOutcome(state)?.differences[0]?.step || null, state.twin?.run.id],
    (since) => state.twin && shownOutcome(state) && update({ twin: { ...state.twin, since } }),
  );
}
