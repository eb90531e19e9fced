// What a change did, in words that claim no more than the numbers show.

/** @import { Comparison } from "../../../types/api" */
/** @import { State, Twin } from "../../state/store.js" */
/** @import { Tracked } from "../../state/tracked.js" */
/** @import { Message } from "./message.js" */
import { measured, percent, whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { changeAtStep, differencesText, metricText } from "../../i18n/names.js";
import { checkOnSeeds, closeComparison, SEEDS } from "../../state/comparison.js";
import { outcomeOf, scoredAlike } from "../../state/outcome.js";
import { changesIn } from "../../state/recipe.js";
import { changesOf, isClassical, leadingMetric } from "../../state/selectors.js";
import { differences, flatten } from "../../state/settings.js";
import { action, say } from "./message.js";

/**
 * What sets the run apart from its twin. Only `one_change` can be given credit or blame.
 * @param {State} state @param {Tracked} run @param {Twin} twin
 * @returns {{text: string, kind: "one_change" | "luck" | "several"}}
 */
function contrast(state, run, twin) {
  const change = changesOf(state).at(-1);
  if (twin.since !== null && change) return { text: changeAtStep(change), kind: "one_change" };
  const list = differences(flatten(twin.run.experiment), flatten(run.experiment));
  const text = differencesText(list) || t("change.same_start");
  if (changesIn(twin.run).length > 0) {
    return { text: t("change.restart_of_edited", { change: text }), kind: "several" };
  }
  const luck = list.length === 1 && list[0].field === "model.seed";
  return { text, kind: luck ? "luck" : "one_change" };
}

/** @param {State} state @param {Tracked} run @param {Twin} twin @returns {Message} */
export function outcomeMessage(state, run, twin) {
  const { text: change, kind } = contrast(state, run, twin);
  if (isClassical(state)) return refitMessage(state, run, twin.run, change);
  if (state.comparison) return seedsMessage(state.comparison, change);
  const outcome = outcomeOf(run, twin);
  const { verdict } = outcome;
  if (verdict === "waiting") {
    const idle = run.state === "paused" ? "paused" : "waiting";
    return say(`outcome.${run.step < (twin.since ?? 0) ? "ahead" : idle}`, "change", { change });
  }
  if (!("step" in outcome)) return say(`outcome.${verdict}`, "change", { change });
  // Evening out the classes gives up some loss on purpose, so loss would call every remedy harmful.
  if ("loss" in outcome && run.experiment.data?.balance !== twin.run.experiment.data?.balance) {
    const other = (run.state === "finished" && twin.ending) || twin.run.frame;
    const [score, before] = [run.frame, other].map((frame) =>
      percent(frame?.metrics.balanced_accuracy),
    );
    return say("outcome.balanced", "change", { change, score, before });
  }
  const check = action("seeds", checkOnSeeds, { n: SEEDS });
  const step = whole(outcome.step);
  if (!("loss" in outcome)) {
    return { ...say(`outcome.${verdict}`, "change", { change, step }), action: check };
  }
  const facts = { change, step, loss: measured(outcome.loss), twin: measured(outcome.twinLoss) };
  if (kind === "luck") return say("outcome.luck", "change", facts);
  const muddled = kind === "several" && (verdict === "better" || verdict === "worse");
  const name = `outcome.${verdict}${muddled ? "_than_old" : ""}`;
  if (outcome.twinStep !== undefined) {
    return say(name, "change", { ...facts, twinStep: whole(outcome.twinStep) }, "outcome.endings");
  }
  return { ...say(name, "change", facts, "outcome.numbers"), action: check };
}

/** Classical models have unlike losses, so they are set side by side by a score. @param {State} state @param {Tracked} run @param {Tracked} old @param {string} change */
function refitMessage(state, run, old, change) {
  if (!run.scene || !old.scene || !scoredAlike(run.scene, old.scene))
    return say("outcome.refitted", "change", { change }, "outcome.refitted.other_data");
  const name = leadingMetric(state);
  const [score, before] = [run, old].map(({ frame }) => metricText(name, frame?.metrics[name]));
  return say("outcome.refitted", "change", { change, metric: t(`metric.${name}`), score, before });
}

/** @param {Comparison} comparison @param {string} change @returns {Message} */
function seedsMessage({ state, verdict, progress, seeds, step }, change) {
  const facts = {
    ...verdict,
    change,
    seeds,
    step: whole(step),
    progress: Math.round(100 * progress),
  };
  const message = verdict
    ? say(`seeds.${verdict.outcome}`, "change", facts, "seeds.counts")
    : say(`seeds.${state}`, "change", facts);
  return { ...message, action: action(state === "running" ? "cancel" : "close", closeComparison) };
}
