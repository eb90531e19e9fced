// The second line: what is going wrong with the training, if anything, and what to try.

/** @import { Diagnosis, Frame, Learning, Scene } from "../../../types/api" */
/** @import { State } from "../../state/store.js" */
/** @import { Message } from "./message.js" */
import { measured, percent, roughPercent, whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { inspectedExamples, layerName } from "../../i18n/names.js";
import { shownFixing, tryFixes } from "../../state/fixing.js";
import { changesOf, shownFrame } from "../../state/selectors.js";
import { strongest } from "../../state/settings.js";
import { LESSON_OF_DIAGNOSIS } from "../controls/links.js";
import { giveawayMessage, positivesFound, rareClassMessage, thresholdAction } from "./data.js";
import { action, say } from "./message.js";

/** @param {State} state @returns {Message} */
export function healthMessage(state) {
  const { run } = state;
  const frame = shownFrame(state);
  if (!run || !frame) return say("health.waiting", "plain");
  const fixing = shownFixing(state);
  if (fixing && !fixing.inVain)
    return { ...say("health.fixing", "plain"), action: action("fix.cancel", fixing.cancel) };
  const [diagnosis] = frame.diagnosis;
  const change = changesOf(state).findLast((each) => each.step <= frame.step);
  const hasEnded = run.state === "finished" || run.state === "diverged";
  const settling = change && frame.step < change.settles_at && !hasEnded;
  // While one cure is taking effect, offering another would only muddle the comparison.
  const found = diagnosis && diagnosisMessage(diagnosis, frame, run.scene);
  const ailing = found && (settling ? found : withCure(found, diagnosis, state));
  // Nothing else matters as much as a model that is of no use.
  if (ailing && frame.learning?.has_learned === false) return ailing;

  const giveaway = giveawayMessage(state);
  if (giveaway) return giveaway;
  const aboutRows = rareClassMessage(state);
  const stopped = state.past ? null : stoppedMessage(frame);
  // A threshold that misses the rare class matters more than how the run ended.
  if (stopped) return aboutRows?.action ? aboutRows : stopped;
  if (settling && change.step > 0) {
    const moreDropout = change.differences.some(
      ({ field, before, after }) =>
        field === "model.dropout" && strongest(after) > strongest(before),
    );
    if (moreDropout) return say("health.dropout_jump", "plain");
  }
  if (ailing) return ailing;
  const fitted = run.scene?.fitted;
  if (fitted && !fitted.converged) return say("health.not_converged", "trouble");
  if (!frame.learning) return aboutRows ?? say("health.unjudged", "plain");
  const scores = scoreTexts(frame.learning);
  const rows = whole(run.scene?.validation.rows);
  if (frame.learning.too_few_rows) return say("health.few_rows", "plain", { ...scores, rows });
  if (!frame.learning.has_learned) return say("health.not_yet", "plain", scores);
  if (aboutRows) return aboutRows;
  if (fitted) return say("health.fitted", "plain");
  return say(hasEnded && !state.past ? "health.finished" : "health.fine", "plain", scores);
}

/** @param {Learning} learning */
function scoreTexts({ metric, score, guess, simple }) {
  const write = metric === "r2" ? measured : percent;
  const name = t(`metric.${metric}`);
  return { metric: name, score: write(score), guess: write(guess), simple: write(simple) };
}

/** @param {Frame} frame */
function stoppedMessage({ early_stopping: stopping, step }) {
  if (!stopping?.restored) return null;
  return say("health.stopped_early", "plain", {
    step: whole(step),
    best: whole(stopping.best_step),
  });
}

/** @param {Diagnosis} diagnosis @param {Frame} frame @param {Scene | null} scene @returns {Message} */
function diagnosisMessage({ code, variant, layer, measured: numbers }, frame, scene) {
  const { layers, learning, metrics } = frame;
  /** @type {Record<string, (value: number | null) => string>} */
  const formats = { share: roughPercent, units: whole, best_step: whole };
  const written = Object.entries(numbers).map(([name, value]) => [
    name,
    value === null ? t("value.not_finite") : (formats[name] ?? measured)(value),
  ]);
  const facts = {
    ...Object.fromEntries(written),
    ...(learning && scoreTexts(learning)),
    ...(scene && variant === "threshold" && positivesFound(metrics, scene)),
    layer: layer === null ? t("layer.some") : layerName(layer, layers.length),
    examples: inspectedExamples(scene),
  };
  const message = say(["diagnosis", code, variant].filter(Boolean).join("."), "trouble", facts);
  const lesson = variant === "threshold" ? "threshold" : LESSON_OF_DIAGNOSIS[code];
  return { ...message, kind: `diagnosis.${code}`, lesson };
}

/** Adds the offer to try fixes, or that they were tried. @param {Message} message @param {Diagnosis} diagnosis @param {State} state @returns {Message} */
function withCure(message, { code, variant }, state) {
  // A lesson's own controls are the cures that it teaches.
  if (state.changeInLesson) return message;
  const inVain = shownFixing(state)?.inVain;
  if (inVain?.diagnosis === code) {
    const count = inVain.tried.length;
    const note = ["none", "one"][count] ?? "many";
    const tried = t(`health.in_vain.${note}`, { count, text: message.text });
    return { ...message, text: tried };
  }
  const atOnce = variant === "threshold" ? thresholdAction(state) : null;
  return { ...message, action: atOnce ?? action("fix", tryFixes) };
}
