// What the two lines above the charts say: the story of this run, and how its training is going.

/** @import { Comparison, Diagnosis, Scene } from "../../types/api" */
/** @import { State, Twin } from "../state/store.js" */
/** @import { Tracked } from "../state/tracked.js" */
import { measured, roughPercent, whole } from "../i18n/format.js";
import { t } from "../i18n/index.js";
import * as names from "../i18n/names.js";
import { checkOnSeeds, closeComparison, SEEDS } from "../state/comparison.js";
import { outcomeOf, SETTLING_STEPS } from "../state/outcome.js";
import { changesIn } from "../state/recipe.js";
import { changesOf, isFree, shownFrame } from "../state/selectors.js";
import { differences, flatten } from "../state/settings.js";
import { update } from "../state/store.js";
import { tryFix } from "../state/transport.js";

/**
 * @typedef {object} Message
 * @property {string} kind Names the message, for styles and tests.
 * @property {"plain" | "change" | "trouble"} tone
 * @property {string} title
 * @property {string} text
 * @property {{label: string, tip: string, act: () => void} | null} [action]
 */

/**
 * @param {string} kind @param {Message["tone"]} tone @param {Record<string, unknown>} [facts]
 * @param {string} [text] The key of a text that several kinds share.
 * @returns {Message}
 */
const say = (kind, tone, facts, text = `${kind}.text`) => ({
  kind,
  tone,
  title: t(`${kind}.title`, facts),
  text: t(text, facts),
});

/** @param {string} name @param {() => void} act @param {Record<string, unknown>} [facts] */
const action = (name, act, facts) => ({
  label: t(`action.${name}`, facts),
  tip: t(`action.${name}.tip`, facts),
  act,
});

/** @param {State} state @returns {Message} */
export function storyMessage(state) {
  const { run, twin, past, problem, comparison } = state;
  if (!state.connected) return say("notice.disconnected", "trouble");
  if (problem) {
    const kind = problem.code === "run_gone" ? "notice.replayed" : "notice.refused";
    const dismiss = run ? action("dismiss", () => update({ problem: null })) : null;
    return { ...say(kind, "trouble", { reason: names.problemText(problem) }), action: dismiss };
  }
  if (!run) return say("notice.starting", "plain");
  if (run.state === "failed" || !run.scene) return say("notice.failed", "trouble", { ...run });
  if (past) {
    const back = action("now", () => update({ past: null }));
    return { ...say("notice.past", "plain", { step: whole(past.step) }), action: back };
  }
  if (run.divergence) return divergenceMessage(run.divergence, run.scene);
  if (comparison) return seedsMessage(comparison);
  return twin ? outcomeMessage(state, run, twin) : taskMessage(run, run.scene);
}

/** @param {Tracked} run @param {Scene} scene @returns {Message} */
function taskMessage({ experiment: { data } }, scene) {
  const facts = {
    goal: t(`goal.${data?.source}`, { classes: scene.class_names.length }),
    train: whole(scene.train.rows),
    validation: whole(scene.validation.rows),
    wrong: data?.label_noise
      ? t("notice.task.wrong", { share: roughPercent(data.label_noise) })
      : "",
  };
  return say("notice.task", "plain", facts);
}

/** @param {NonNullable<Tracked["divergence"]>} divergence @param {Scene} scene */
function divergenceMessage({ step, layer, quantity }, scene) {
  return say("notice.diverged", "trouble", {
    step: whole(step),
    layer: names.layerName(layer, scene.widths.length - 1),
    quantity: t(`quantity.${quantity}`),
  });
}

/** What sets the run apart from its twin, in words. @param {State} state @param {Tracked} run @param {Twin} twin */
function whatChanged(state, run, twin) {
  const change = changesOf(state).at(-1);
  if (twin.since !== null && change) {
    return t("change.at", { change: names.changeText(change), step: whole(change.step) });
  }
  const list = differences(flatten(twin.run.experiment), flatten(run.experiment));
  const text = names.differencesText(list) || t("change.same_start");
  return changesIn(twin.run).length ? t("change.restart_of_edited", { change: text }) : text;
}

/** @param {State} state @param {Tracked} run @param {Twin} twin @returns {Message} */
function outcomeMessage(state, run, twin) {
  const outcome = outcomeOf(state) ?? { verdict: "waiting" };
  const facts = {
    change: whatChanged(state, run, twin),
    ...("step" in outcome && { step: whole(outcome.step) }),
    ...("loss" in outcome && { loss: measured(outcome.loss), twin: measured(outcome.twinLoss) }),
  };
  const ahead = run.step < (twin.since ?? 0);
  const waiting = ahead ? "ahead" : run.state === "paused" ? "paused" : "waiting";
  const kind = `outcome.${outcome.verdict === "waiting" ? waiting : outcome.verdict}`;
  const message = say(kind, "change", facts, "loss" in outcome ? "outcome.numbers" : undefined);
  return "step" in outcome
    ? { ...message, action: action("seeds", checkOnSeeds, { n: SEEDS }) }
    : message;
}

/** @param {Comparison} comparison @returns {Message} */
function seedsMessage({ state, verdict, progress, seeds, step }) {
  const facts = { ...verdict, seeds, step: whole(step), progress: Math.round(100 * progress) };
  const message = say(`seeds.${verdict?.outcome ?? state}`, "change", facts);
  if (verdict) message.text = `${t("seeds.counts", facts)}${message.text}`;
  return { ...message, action: action(state === "running" ? "cancel" : "close", closeComparison) };
}

/** @param {State} state @returns {Message} */
export function healthMessage(state) {
  const { run } = state;
  const frame = shownFrame(state);
  if (!run || !frame) return say("health.waiting", "plain");
  const [diagnosis] = frame.diagnosis;
  const change = changesOf(state).findLast((each) => each.step <= frame.step);
  const settling = change && frame.step < change.step + SETTLING_STEPS && !run.divergence;
  if (settling) {
    const moreDropout = change.differences.some(
      ({ field, from, to }) =>
        field === "model.dropout" && Math.max(...[to].flat()) > Math.max(...[from].flat()),
    );
    if (moreDropout && change.step > 0) return say("health.dropout_jump", "plain");
  }
  if (!diagnosis)
    return say(
      run.state === "finished" && !state.past ? "health.finished" : "health.fine",
      "plain",
    );
  // While one cure is taking effect, offering another would only muddle the comparison.
  return {
    ...diagnosisMessage(diagnosis, frame.layers.length),
    action: settling ? null : fixAction(state, diagnosis),
  };
}

/** @param {Diagnosis} diagnosis @param {number} layerCount */
function diagnosisMessage({ code, layer, measured: numbers }, layerCount) {
  /** @type {Record<string, (value: number | null) => string>} */
  const formats = { share: roughPercent, units: whole, best_step: whole };
  const written = Object.entries(numbers).map(([name, value]) => [
    name,
    value === null ? t("value.not_finite") : (formats[name] ?? measured)(value),
  ]);
  const where = layer === null ? t("layer.some") : names.layerName(layer, layerCount);
  return say(`diagnosis.${code}`, "trouble", { ...Object.fromEntries(written), layer: where });
}

/** @param {State} state @param {Diagnosis} diagnosis */
function fixAction(state, { fix }) {
  if (!fix || !isFree(state, ...Object.keys(fix.settings))) return null;
  const settings = Object.entries(fix.settings)
    .map(([field, value]) => `${names.settingName(field)} ${names.valueText(field, value)}`)
    .join(t("list.separator"));
  return action(fix.live ? "fix" : "fix_restart", () => tryFix(fix), { settings });
}
