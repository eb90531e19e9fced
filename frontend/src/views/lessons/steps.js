// The steps of a lesson, in order: predict, see, derive, unlearn, try, and say it in an interview.

/** @import { Lesson } from "../../../types/api" */
/** @import { Child } from "../dom.js" */
import { t } from "../../i18n/index.js";
import { settingTexts } from "../../i18n/names.js";
import { isRunOnStage } from "../../state/onstage.js";
import { bind, button, form, h, slot } from "../dom.js";
import { prose, refusal, verdictRow, verdicts } from "./prose.js";
import {
  attemptChallenge,
  changedSettings,
  goTo,
  measure,
  noteProgress,
  reading,
} from "./reading.js";
import { openInPlayground } from "./run.js";

/** @typedef {(life: AbortSignal, lesson: Lesson) => Child[]} Step */

/** @type {Step} */
function question(life, lesson) {
  const options = lesson.prediction.options.map((option) => {
    const onclick = () => {
      reading.update({ prediction: option });
      noteProgress(lesson, "started");
      goTo(lesson, "explanation");
    };
    const pressed = reading.value.prediction === option;
    const attributes = { type: "button", "data-option": option, "aria-pressed": pressed, onclick };
    return h("button", attributes, prose(life, lesson, `option ${option}`));
  });
  return [
    prose(life, lesson, "question"),
    h("p", { class: "lesson-note" }, t("lessons.predict")),
    h("div", { class: "lesson-options" }, options),
  ];
}

/** @type {Step} */
function explanation(life, lesson) {
  const again = () => measure(lesson, reading.value.seed + 1, reading.value.own);
  return [
    outcome(life, lesson),
    prose(life, lesson, "explanation"),
    h("h3", {}, t("lessons.claims")),
    verdicts(life, lesson, (id) => !isOnlyForMyths(lesson, id)),
    h("p", {}, button(t("lessons.reseed"), t("lessons.reseed.tip"), again)),
  ];
}

/** @param {Lesson} lesson @param {string} id */
const isOnlyForMyths = ({ myths, prediction }, id) =>
  Object.values(myths).flat().includes(id) && !prediction.claims.includes(id);

/** How the prediction fared. @param {AbortSignal} life @param {Lesson} lesson */
function outcome(life, lesson) {
  const { answer, claims } = lesson.prediction;
  return slot(
    life,
    h("div", { class: "outcome", role: "status" }),
    () => [reading.value.check, reading.value.prediction],
    (life, check, prediction) => {
      // To a reader who skipped the question, its answer alone would mean nothing.
      if (!check || !prediction) return [];
      if (check.claims.some(({ id, holds }) => claims.includes(id) && !holds)) return [];
      const kind = prediction === answer ? "right" : "wrong";
      return [h("b", {}, t(`lessons.outcome.${kind}`)), prose(life, lesson, `option ${answer}`)];
    },
  );
}

/** Whose numbers these are, and whether the text can be trusted. @param {AbortSignal} life @param {Lesson} lesson */
export function checkStatus(life, lesson) {
  const restore = () => measure(lesson, 0, {});
  return slot(
    life,
    h("div", { class: "check-status", role: "status" }),
    () => [reading.value.check, reading.value.checkProblem, reading.value.own],
    (_, check, problem, own) => {
      const back = button(t("lessons.restore"), t("lessons.restore.tip"), restore);
      if (problem) return [refusal(problem), back];
      if (!check) return h("p", { class: "lesson-note" }, t("lessons.measuring"));
      const changes = settingTexts(own.settings ?? {});
      if (check.first_seed) changes.push(t("lessons.seed", { seed: check.first_seed }));
      const count = check.claims.filter(({ holds }) => !holds).length;
      const failed = t("lessons.failed", { count, total: check.claims.length });
      return [
        changes.length > 0 && h("p", {}, t("lessons.own", { changes: changes.join(" · ") })),
        count > 0 && h("p", { class: "warning" }, failed),
        changes.length > 0 && back,
      ];
    },
  );
}

/** @type {Step} */
const myths = (life, lesson) =>
  Object.entries(lesson.myths).map(([name, claims]) =>
    h(
      "section",
      { class: "myth" },
      h("h3", {}, t("lessons.said")),
      h("blockquote", {}, prose(life, lesson, `said ${name}`)),
      h("h3", {}, t("lessons.true")),
      prose(life, lesson, `true ${name}`),
      verdicts(life, lesson, (id) => claims.includes(id)),
    ),
  );

/** @type {Step} */
function challenge(life, lesson) {
  const view = lesson.challenge_view;
  const box = h("input", { type: "number", step: "any", required: true });
  const attempt = () => {
    // Another view's run may be on show, and its settings are not the attempt.
    if (view && reading.value.view !== view) return reading.update({ view });
    const body = view ? { settings: changedSettings(lesson, view) } : { answer: box.valueAsNumber };
    attemptChallenge(lesson, body);
  };
  const submit = h("button", { class: "primary" }, t("lessons.attempt"));
  bind(life, submit, {
    disabled: ({ starting, pending }) =>
      reading.value.attempt === "waiting" ||
      (isRunOnStage() && (starting || Object.keys(pending).length > 0)),
  });
  return [
    prose(life, lesson, "challenge"),
    view && h("p", { class: "lesson-note" }, t("lessons.attempt.how")),
    form(attempt, {}, !view && h("label", {}, t("lessons.attempt.answer"), box), submit),
    attemptResult(life, lesson),
    fold(t("lessons.hint"), prose(life, lesson, "hint")),
  ];
}

/** @param {AbortSignal} life @param {Lesson} lesson */
function attemptResult(life, lesson) {
  return slot(
    life,
    h("div", { class: "outcome", role: "status" }),
    () => [reading.value.attempt],
    (life, attempt) => {
      if (!attempt || attempt === "waiting") return attempt && t("lessons.measuring");
      if ("code" in attempt) return refusal(attempt);
      const title = h("b", {}, t(attempt.solved ? "lessons.solved" : "lessons.unsolved"));
      // The two sides of a goal would give away a number that the reader has to work out.
      const goals = lesson.challenge_view ? attempt.goals : [];
      const rows = goals.map((goal) => verdictRow(life, lesson, "goal", goal));
      return [title, h("ul", { class: "verdicts" }, rows)];
    },
  );
}

/** @type {Step} */
const interview = (life, lesson) => [
  h("blockquote", {}, prose(life, lesson, "interview")),
  h("p", { class: "lesson-note" }, t("lessons.interview.how")),
  fold(t("lessons.answer"), prose(life, lesson, "answer")),
  h(
    "p",
    {},
    button(t("lessons.playground"), t("lessons.playground.tip"), () => openInPlayground(lesson), {
      class: "primary",
    }),
  ),
];

/** @param {string} title @param {HTMLElement} inside */
const fold = (title, inside) => h("details", {}, h("summary", {}, title), inside);

/** @type {Record<string, Step>} */
export const STEPS = {
  question,
  explanation,
  derivation: (life, lesson) => [prose(life, lesson, "derivation")],
  myths,
  challenge,
  interview,
};
