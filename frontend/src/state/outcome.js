// What a change did: the run against its twin, at one and the same step.

/** @import { Scene } from "../../types/api" */
/** @import { Twin } from "./store.js" */
/** @import { Tracked } from "./tracked.js" */
import { remembered } from "./selectors.js";
import { same } from "./settings.js";
import { isTraining, rowsBefore, stoppedEarly } from "./tracked.js";

/** Losses swing for a while after a change, so no verdict is given sooner than this. */
export const SETTLING_STEPS = 300;
/** A difference counts if it exceeds both this share of the larger loss... */
const RELATIVE_MARGIN = 0.05;
/** ...and this share of the loss of a plain guess. */
const ABSOLUTE_MARGIN = 0.02;

/**
 * @typedef {{verdict: "other_loss" | "other_data" | "waiting" | "unfinished"}
 *   | {verdict: "twin_diverged", step: number}
 *   | {verdict: "early" | "better" | "worse" | "level", step: number, loss: number, twinLoss: number, twinStep?: number}
 * } Outcome
 */

/** A projection moves with the training rows and the columns, so there only the targets tell. @param {Scene} scene @param {boolean} placed */
const heldOut = ({ validation: { x, ...rest }, class_names }, placed) => [
  placed && x,
  rest,
  class_names,
];

export const scoredAlike = remembered(
  /** @param {Scene} scene @param {Scene} other */
  (scene, other) => {
    const placed = !scene.projection && !other.projection;
    return same(heldOut(scene, placed), heldOut(other, placed));
  },
);

/** Why the validation losses of two runs cannot be compared, if so. @param {Tracked} run @param {Tracked} other */
export function obstacle(run, other) {
  if (!run.scene || run.scene.loss !== other.scene?.loss) return "other_loss";
  const [data, otherData] = [run.experiment.data, other.experiment.data];
  // A standardised target is in units that depend on the training rows.
  const sameUnits =
    run.scene.task !== "regression" ||
    (data?.standardize === otherData?.standardize &&
      (!data?.standardize ||
        same([data.train_rows, data.clean], [otherData?.train_rows, otherData?.clean])));
  return sameUnits && scoredAlike(run.scene, other.scene) ? null : "other_data";
}

/** @param {Tracked} run @param {number} step */
function validationLossAt({ frame, history }, step) {
  if (frame?.step === step) return frame.val_loss;
  const row = rowsBefore(history, step);
  return history.step[row] === step ? history.val_loss[row] : null;
}

/** The latest step for which both losses are known. @param {Tracked} run @param {Tracked} twin */
function latestPair(run, twin) {
  const steps = [run.frame?.step ?? 0, ...run.history.step.toReversed()].map(Number);
  for (const step of steps) {
    const [loss, twinLoss] = [validationLossAt(run, step), validationLossAt(twin, step)];
    if (loss !== null && twinLoss !== null) return { step, loss, twinLoss };
  }
  return null;
}

/** @param {Tracked} run @param {Twin} twin @returns {Outcome} */
export function outcomeOf(run, twin) {
  const blocked = obstacle(run, twin.run);
  if (blocked) return { verdict: blocked };
  const { divergence } = twin.run;
  if (divergence && run.step > divergence.step) {
    return { verdict: "twin_diverged", step: divergence.step };
  }
  // Early stopping goes back to its best weights at the end, so it is fair only to set an end
  // against an end.
  const stopsEarly = (/** @type {Tracked} */ each) => Boolean(each.frame?.early_stopping);
  if (run.state === "finished" && (stopsEarly(run) || stopsEarly(twin.run))) {
    const ending = twin.ending ?? (stoppedEarly(twin.run) ? twin.run.frame : null);
    const [loss, twinLoss] = [run.frame?.val_loss ?? null, ending?.val_loss ?? null];
    if (loss !== null && twinLoss !== null)
      return judged(run, { step: run.step, loss, twinLoss, twinStep: ending?.step });
    if (stopsEarly(twin.run)) return { verdict: "unfinished" };
  }
  const pair = latestPair(run, twin.run);
  const since = twin.since ?? 0;
  if (!pair || pair.step <= since) return { verdict: "waiting" };
  const willGoOn = isTraining(run) || run.state === "paused";
  if (willGoOn && pair.step < since + SETTLING_STEPS) return { ...pair, verdict: "early" };
  return judged(run, pair);
}

/** @param {Tracked} run @param {{step: number, loss: number, twinLoss: number, twinStep?: number}} pair @returns {Outcome} */
function judged(run, pair) {
  const gain = pair.twinLoss - pair.loss;
  const margin = Math.max(
    RELATIVE_MARGIN * Math.max(pair.loss, pair.twinLoss),
    ABSOLUTE_MARGIN * (run.scene?.guess_loss ?? 0),
  );
  if (Math.abs(gain) <= margin) return { ...pair, verdict: "level" };
  return { ...pair, verdict: gain > 0 ? "better" : "worse" };
}
