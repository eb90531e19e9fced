// What the user asks of the server runs one thing at a time, in the order asked.

import { ownProblem, Refused } from "../api/client.js";
import { update } from "./store.js";

let queue = Promise.resolve();

/** @param {() => Promise<unknown> | undefined} command @returns {Promise<void>} Never rejects. */
export function enqueue(command) {
  queue = queue.then(command).then(() => {}, report);
  return queue;
}

/** Shows a refusal to the user. Anything else is a bug, for the console. @param {unknown} error */
export function report(error) {
  if (error instanceof Refused) update({ problem: error.problem });
  else reportError(error);
}

/**
 * Wraps `load` so that one call is in flight. Calls made meanwhile become one more, afterwards.
 * @param {() => Promise<unknown>} load
 */
export function oneAtATime(load) {
  let busy = false;
  let again = false;
  return async () => {
    again = true;
    if (busy) return;
    busy = true;
    while (again) {
      again = false;
      await load().catch(reportUnlessReplaced);
    }
    busy = false;
  };
}

/** A run may be replaced, and so deleted, while we look at it. @param {unknown} error */
export function reportUnlessReplaced(error) {
  if (!(error instanceof Refused && error.problem.code === "not_found")) report(error);
}

/** For a view that shows a refusal itself. A bug is thrown on. @param {unknown} error */
export function problemOf(error) {
  if (error instanceof Refused) return error.problem;
  throw error;
}

/**
 * Code or words that are fetched when first needed. If they cannot be, the user is told.
 * @template Part @param {Promise<Part>} loading @returns {Promise<Part | null>}
 */
export const fetched = (loading) =>
  loading.catch(() => {
    update({ problem: ownProblem("part_missing") });
    return null;
  });
