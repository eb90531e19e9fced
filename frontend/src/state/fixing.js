// Asking the server to try cures for the diagnosis on show, and showing the one that it applied.

/** @import { FixAnswer } from "../../types/api" */
/** @import { State } from "./store.js" */
/** @import { Tracked } from "./tracked.js" */
import { api, request } from "../api/client.js";
import { enqueue, report } from "./commands.js";
import { forNewRun, showChange } from "./runs.js";
import { state, update, watch } from "./store.js";

/**
 * @typedef {object} Fixing
 * @property {string} id The run's.
 * @property {number} edits How many it had. After another, what was found no longer holds.
 * @property {FixAnswer | null} inVain The answer, if no cure helped. Null while waiting.
 * @property {() => void} cancel
 */

/** The attempt that is about the run on show. @param {State} state */
export const shownFixing = ({ run, fixing }) =>
  fixing?.id === run?.id && fixing?.edits === run?.edits.length ? fixing : null;

export function tryFixes() {
  update({ problem: null });
  enqueue(async () => {
    const { run, past, fixing } = state;
    if (!run || (fixing && !fixing.inVain)) return;
    // Held still, so that the cure is made at the step for which it was tried.
    const wasRunning = run.state === "running" && !past;
    if (wasRunning) await api.pause(run.id);
    // Not awaited: it takes seconds, and other commands should not wait for it.
    awaitCure(run, past?.step, wasRunning);
  });
}

/** @param {Tracked} run @param {number | undefined} step @param {boolean} wasRunning */
async function awaitCure({ id, edits }, step, wasRunning) {
  const asking = new AbortController();
  const fixing = { id, edits: edits.length, inVain: null, cancel: () => asking.abort() };
  const isOnShow = () => state.run?.id === id;
  update({ fixing });
  // Hanging up stops the trials on the server.
  watch(
    asking.signal,
    () => [isOnShow()],
    (isWanted) => isWanted || asking.abort(),
  );
  const how = { ...forNewRun({ step }), signal: asking.signal };
  /** @type {FixAnswer | null} */
  const answer = await request("POST", `runs/${id}/fix`, how).catch((error) => {
    if (!asking.signal.aborted) report(error);
    return null;
  });
  asking.abort();

  await enqueue(async () => {
    const cured = answer?.run;
    if (!isOnShow()) {
      if (cured && cured.id !== id) api.discard("runs", cured.id);
      return;
    }
    if (cured) await showChange(Promise.resolve({ run: cured, twin: answer.twin }), false);
    if (cured || wasRunning) await api.resume(cured?.id ?? id);
  });
  update({ fixing: answer?.helped === false ? { ...fixing, inVain: answer } : null });
}
