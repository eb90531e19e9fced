// Repeating the run and its twin over many seeds, and pinning runs to compare with later ones.

import { api } from "../api/client.js";
import { enqueue, reportUnlessReplaced } from "./commands.js";
import { shownOutcome } from "./outcome.js";
import { state, update } from "./store.js";
import { pinOf } from "./tracked.js";

export const SEEDS = 10;
export const PIN_NAMES = ["A", "B", "C", "D"];
const POLL_SECONDS = 0.3;

export function checkOnSeeds() {
  update({ problem: null });
  enqueue(async () => {
    const outcome = shownOutcome(state);
    if (!outcome?.seeds_step) return;
    const { run, against, seeds_step: step } = outcome;
    const comparison = await api.compare({ run: run.id, against: against.id, seeds: SEEDS, step });
    update({ comparison });
    follow(comparison.id).catch(reportUnlessReplaced);
  });
}

/** Once it has ended or is no longer wanted, the server's copy can go. @param {string} id */
async function follow(id) {
  const isOnShow = () => state.comparison?.id === id;
  try {
    while (isOnShow() && state.comparison?.state === "running") {
      const comparison = await api.comparison(id, POLL_SECONDS);
      if (isOnShow()) update({ comparison });
    }
  } finally {
    api.discard("comparisons", id);
  }
}

export const closeComparison = () => update({ comparison: null });

/** Keeps the curves as they are now. A pin lives in this tab alone. */
export function pinRun() {
  const { run, pins } = state;
  const name = PIN_NAMES.find((each) => pins.every((pin) => pin.name !== each));
  if (run && name) update({ pins: [...pins, pinOf(name, run)] });
}

/** Pins a run that the server holds. If every letter is taken, it gets one more. @param {string} id */
export async function pinStored(id) {
  const run = await api.run(encodeURIComponent(id));
  const [history, scene] = await Promise.all([api.history(run.id), api.scene(run.id)]);
  const pins = state.pins.filter((pin) => pin.run.id !== run.id && PIN_NAMES.includes(pin.name));
  const name = PIN_NAMES.find((each) => pins.every((pin) => pin.name !== each)) ?? "E";
  update({ pins: [...pins, pinOf(name, { ...run, history, scene })] });
}

/** @param {string} name */
export function unpin(name) {
  update({ pins: state.pins.filter((pin) => pin.name !== name) });
}
