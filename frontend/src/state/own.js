// State that belongs to one view or module, such as a board that a lesson shows twice. It is
// watched in the same way as the store: read `value` in any selector.

import { update } from "./store.js";

/** @template Value @typedef {{readonly value: Value, set: (value: Value) => void}} Own */

/**
 * `update` replaces some of an object's fields.
 * @template Value @param {Value} value @returns {Own<Value> & {update: (patch: Partial<Value>) => void}}
 */
export function own(value) {
  return {
    get value() {
      return value;
    },
    set(next) {
      value = next;
      update({});
    },
    update(patch) {
      this.set({ ...value, ...patch });
    },
  };
}
