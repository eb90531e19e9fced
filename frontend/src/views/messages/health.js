// The second line: what is going wrong with the training, if anything, and what to try.

/** @import { Diagnosis, Frame } from "../../../types/api" */
/** @import { State } from "../../state/store.js" */
/** @import { Message } from "./message.js" */
import { measured, roughPercent, whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { layerName, settingTexts } from "../../i18n/names.js";
import { SETTLING_STEPS } from "../../state/outcome.js";
import { changesOf, isFree, shownFrame } from "../../state/selectors.js";
import { strongest } from "../../state/settings.js";
import { tryFix } from "../../state/transport.js";
import { LESSON_OF_DIAGNOSIS } from "../controls/links.js";
import { giveawayMessage, rareClassMessage } from "./data.js";
import { action, say } from "./message.js";

/** @param {State} state @returns {Message} */
export function healthMessage(state) {
  const { run } = state;
  const frame = shownFrame(state);
  if (!run || !frame) return say("health.waiting", "plain");
  const giveaway = giveawayMessage(state);
  if (giveaway) return giveaway;
  const aboutRows = rareClassMessage(state);
  const stopped = state.past ? null : stoppedMessage(frame);
  // A threshold that misses the rare class matters more than how the run ended.
  if (stopped) return aboutRows?.action ? aboutRows : stopped;
  const [diagnosis] = frame.diagnosis;
  const change = changesOf(state).findLast((each) => each.step <= frame.step);
  const settling = change && frame.step < change.step + SETTLING_STEPS && !run.divergence;
  if (settling) {
    const moreDropout = change.differences.some(
      ({ field, from, to }) => field === "model.dropout" && strongest(to) > strongest(from),
    );
    if (moreDropout && change.step > 0) return say("health.dropout_jump", "plain");
  }
  if (!diagnosis || (aboutRows?.action && diagnosis.code === "underfitting")) {
    const fitted = run.scene?.fitted;
    if (fitted && !fitted.converged) return say("health.not_converged", "trouble");
    if (aboutRows) return aboutRows;
    if (fitted) return say("health.fitted", "plain");
    return say(
      run.state === "finished" && !state.past ? "health.finished" : "health.fine",
      "plain",
    );
  }
  // While one cure is taking effect, offering another would only muddle the comparison.
  return {
    ...diagnosisMessage(diagnosis, frame.layers.length),
    action: settling ? null : fixAction(state, diagnosis),
  };
}

/** @param {Frame} frame */
function stoppedMessage({ early_stopping: stopping, step }) {
  if (!stopping?.restored) return null;
  return say("health.stopped_early", "plain", {
    step: whole(step),
    best: whole(stopping.best_step),
  });
}

/** @param {Diagnosis} diagnosis @param {number} layerCount */
function diagnosisMessage({ code, layer, measured: numbers }, layerCount) {
  /** @type {Record<string, (value: number | null) => string>} */
  const formats = { share: roughPercent, units: whole, best_step: whole };
  const written = Object.entries(numbers).map(([name, value]) => [
    name,
    value === null ? t("value.not_finite") : (formats[name] ?? measured)(value),
  ]);
  const where = layer === null ? t("layer.some") : layerName(layer, layerCount);
  // A model can overfit so fast that its validation loss never had a best to rise from.
  const text = code === "overfitting" && !("best_step" in numbers) ? "from_the_start" : "text";
  const facts = { ...Object.fromEntries(written), layer: where };
  const message = say(`diagnosis.${code}`, "trouble", facts, `diagnosis.${code}.${text}`);
  return { ...message, lesson: LESSON_OF_DIAGNOSIS[code] };
}

/** @param {State} state @param {Diagnosis} diagnosis */
function fixAction(state, { fix }) {
  if (!fix || !isFree(state, ...Object.keys(fix.settings))) return null;
  const settings = settingTexts(fix.settings).join(t("list.separator"));
  return action(fix.live ? "fix" : "fix_restart", () => tryFix(fix), { settings });
}
