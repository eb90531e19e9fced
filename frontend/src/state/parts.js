// The server measures only what someone is looking at. Views say here what that is.

/** @import { Part } from "./store.js" */
import { watchSight } from "../sight.js";
import { state, update } from "./store.js";

/** @type {Set<{of: "run" | "twin", part: Part}>} */
const wishes = new Set();

/**
 * Asks for a costly part of each frame, for as long as `element` is on screen or nearly so.
 * @param {AbortSignal} signal @param {Element} element @param {Part} part @param {"run" | "twin"} [of]
 */
export function wantPart(signal, element, part, of = "run") {
  const wish = { of, part };
  /** @param {boolean} wanted */
  const set = (wanted) => {
    if (wanted) wishes.add(wish);
    else wishes.delete(wish);
    const parts = [...wishes].filter((each) => each.of === of).map((each) => each.part);
    update({ wanted: { ...state.wanted, [of]: [...new Set(parts)].sort() } });
  };
  watchSight(signal, element, set, "200px");
  signal.addEventListener("abort", () => set(false));
}
