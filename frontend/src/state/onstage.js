// The run trains only while a view shows it. Out of sight it is paused, and goes on when it is back.

import { api } from "../api/client.js";
import { enqueue, reportUnlessReplaced } from "./commands.js";
import { own } from "./own.js";
import { state, watch } from "./store.js";
import { isTraining } from "./tracked.js";

const showings = own(0);
const waits = own(0);

export const isRunOnStage = () => showings.value > 0;

/** A view that shows the run says so. @param {AbortSignal} signal */
export function putRunOnStage(signal) {
  showings.set(showings.value + 1);
  signal.addEventListener("abort", () => showings.set(showings.value - 1));
}

/**
 * On a small computer, charts that go on behind a dialog slow down what it is waiting for.
 * @template Result @param {Promise<Result>} work
 */
export function restDuring(work) {
  waits.set(waits.value + 1);
  return work.finally(() => waits.set(waits.value - 1));
}

const mayTrain = () => isRunOnStage() && waits.value === 0;

/** @param {AbortSignal} signal */
export function restOffStage(signal) {
  /** @type {string | null} The run that we paused, as against one that the user did. */
  let resting = null;
  const settle = async () => {
    const { run } = state;
    if (mayTrain()) {
      const wake = run && run.id === resting;
      resting = null;
      if (wake) await api.resume(run.id);
    } else if (run && isTraining(run)) {
      resting = run.id;
      await api.pause(run.id);
    }
  };
  watch(
    signal,
    ({ run }) => [mayTrain(), run?.id, run && isTraining(run)],
    () => enqueue(() => settle().catch(reportUnlessReplaced)),
  );
}
