// What a change did. The server has judged it; these are the words for its codes and numbers.

/** @import { Comparison, RunOutcome, Standing } from "../../../types/api" */
/** @import { State } from "../../state/store.js" */
/** @import { Message } from "./message.js" */
import { measured, roughPercent, whole } from "../../i18n/format.js";
import { has, t } from "../../i18n/index.js";
import { differencesText, metricText } from "../../i18n/names.js";
import { checkOnSeeds, closeComparison, SEEDS } from "../../state/comparison.js";
import { shownOutcome } from "../../state/outcome.js";
import { runSettings } from "../../state/selectors.js";
import { action, say } from "./message.js";

/** With these there are no numbers to set side by side. */
const WITHOUT_NUMBERS = ["same", "ahead", "waiting", "diverged", "other_data", "twin_diverged"];

/** @param {State} state @returns {Message} */
export function outcomeMessage(state) {
  const outcome = shownOutcome(state);
  if (!outcome) return say("outcome.asking", "change");
  const change = differencesText(outcome.differences);
  if (state.comparison) return seedsMessage(state.comparison, change);
  const isPaused = outcome.verdict === "waiting" && state.run?.state === "paused";
  const kind = `outcome.${isPaused ? "paused" : outcome.verdict}`;
  const facts = {
    step: whole(outcome.against.diverged_at),
    rows: whole(state.run?.scene?.validation.rows),
    guess: metricText(outcome.leading_score, outcome.guess_score),
  };
  const sentences = [
    change && t("outcome.change", { change }),
    !WITHOUT_NUMBERS.includes(outcome.verdict) && numbersText(outcome),
    has(`${kind}.text`) && t(`${kind}.text`, facts),
    outcome.verdict === "level" && slowedText(state, outcome),
    outcome.verdict === "worse" && !outcome.run.beats_guessing && t("outcome.guessing", facts),
  ];
  return {
    kind,
    tone: "change",
    title: t(`${kind}.title`),
    text: sentences.filter(Boolean).join(t("outcome.between_sentences")),
    action: outcome.seeds_step ? action("seeds", checkOnSeeds, { n: SEEDS }) : null,
  };
}

/** A change in mid-run can do little once a schedule has wound the rate down. @param {State} state @param {RunOutcome} outcome */
function slowedText(state, { differences }) {
  const rate = state.run?.frame?.learning_rate ?? Number.NaN;
  const share = rate / runSettings(state)["training.learning_rate"];
  const isSlow = share < 0.1 && differences.every(({ step }) => step > 0);
  return isSlow && t("outcome.slowed", { share: roughPercent(share) });
}

/** Each number, followed by the twin's. @param {RunOutcome} outcome */
function numbersText({ run, against, obstacle }) {
  /** @type {[string, (side: Standing) => string][]} */
  const losses = [
    [t("outcome.val_loss"), (side) => measured(side.val_loss)],
    [t("outcome.gap"), (side) => measured(side.gap)],
  ];
  /** @type {typeof losses} */
  const scores = Object.keys(run.scores).map((name) => [
    t(`outcome.score.${name}`),
    (side) => metricText(name, side.scores[name]),
  ]);
  const numbers = [...(obstacle ? [] : losses), ...scores].map(([name, written], place) =>
    t(place ? "outcome.number" : "outcome.first_number", {
      name,
      value: written(run),
      twin: written(against),
    }),
  );
  const facts = {
    numbers: numbers.join(t("list.separator")),
    step: whole(run.step),
    twinStep: whole(against.step),
  };
  // A classical model has no steps.
  if (run.step === 0) return t("outcome.fitted", facts);
  const isOneStep = against.step === run.step || against.step === 0;
  return t(isOneStep ? "outcome.numbers" : "outcome.endings", facts);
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
