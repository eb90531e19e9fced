// Repeating the run and its twin over many seeds, and pinning runs to compare with later ones.

import { api } from "../api/client.js";
import { STEPS_FOR_EFFECT } from "./changes.js";
import { enqueue, reportUnlessReplaced } from "./commands.js";
import { obstacle } from "./outcome.js";
import { state, update } from "./store.js";
import { pinOf } from "./tracked.js";

export const SEEDS = 10;
export const PIN_NAMES = ["A", "B", "C", "D"];
const POLL_SECONDS = 0.3;

export function checkOnSeeds() {
  update({ problem: null });
  enqueue(async () => {
    const { run, twin } = state;
    if (!run || !twin || obstacle(run, twin.run)) return;
    const step = Math.min(run.last_step, Math.max(run.step, (twin.since ?? 0) + STEPS_FOR_EFFECT));
    const comparison = await api.compare({ run: run.id, against: twin.run.id, seeds: SEEDS, step });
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

/** @param {string} name */
export function unpin(name) {
  update({ pins: state.pins.filter((pin) => pin.name !== name) });
}
