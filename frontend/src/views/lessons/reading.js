// Where the reader is in the open lesson, and what the server has measured for them.

/** @import { Attempt, Check, Lesson, OwnSettings, Problem } from "../../../types/api" */
import { request } from "../../api/client.js";
import { problemOf } from "../../state/commands.js";
import { own } from "../../state/own.js";
import { settingsAt } from "../../state/recipe.js";
import { same } from "../../state/settings.js";
import { recall, remember } from "../../state/storage.js";
import { state } from "../../state/store.js";

const UNREAD = {
  id: "",
  step: "question",
  view: "",
  prediction: /** @type {string | null} */ (null),
  seed: 0,
  own: /** @type {Partial<OwnSettings>} */ ({}),
  check: /** @type {Check | null} */ (null),
  checkProblem: /** @type {Problem | null} */ (null),
  attempt: /** @type {Attempt | Problem | "waiting" | null} */ (null),
};

/** It outlasts the views, which a change of language mounts again. */
export const reading = own(UNREAD);

/** @param {Lesson} lesson */
export function begin(lesson) {
  if (reading.value.id === lesson.id) return;
  reading.update({ ...UNREAD, id: lesson.id, view: Object.keys(lesson.views)[0] });
  // By the time that the reader has made a prediction, the numbers are usually there.
  measure(lesson, 0, {});
}

/** @param {Lesson} lesson @param {string} step */
export function goTo(lesson, step) {
  const brought = Object.keys(lesson.views).find((name) =>
    lesson.views[name].opens_with.some((each) => each === step),
  );
  const view = (step === "challenge" && lesson.challenge_view) || brought || reading.value.view;
  reading.update({ step, view });
  if (step === "interview") noteProgress(lesson, "read");
}

let latestCheck = 0;

/** @param {Lesson} lesson @param {number} seed @param {Partial<OwnSettings>} body */
export async function measure(lesson, seed, body) {
  const turn = ++latestCheck;
  reading.update({ seed, own: body, check: null, checkProblem: null });
  const path = `lessons/${lesson.id}/check`;
  const outcome = await request("POST", path, { query: { seed }, body }).then(
    (check) => ({ check }),
    (error) => ({ checkProblem: problemOf(error) }),
  );
  if (turn === latestCheck) reading.update(outcome);
}

/** What the reader has changed among a view's controls. @param {Lesson} lesson @param {string} name */
export function changedSettings(lesson, name) {
  const { run, controls } = lesson.views[name];
  if (!run || !state.run) return {};
  const [planned, now] = [lesson.runs[run], state.run].map(({ experiment = {}, edits = [] }) =>
    settingsAt({ experiment, edits }, Infinity),
  );
  const changed = controls.filter((field) => !same(planned[field], now[field]));
  return Object.fromEntries(changed.map((field) => [field, now[field]]));
}

/** @param {Lesson} lesson @param {Partial<OwnSettings>} body */
export async function attemptChallenge(lesson, body) {
  reading.update({ attempt: "waiting" });
  const path = `lessons/${lesson.id}/challenge`;
  const attempt = await request("POST", path, { body }).catch(problemOf);
  if (attempt.solved) noteProgress(lesson, "solved");
  if (reading.value.id === lesson.id) reading.update({ attempt });
}

/** @returns {Record<string, string>} By lesson: one of `PROGRESS`. */
export const progress = () => ({ ...recall("localStorage", "lessons") });

export const PROGRESS = ["started", "read", "solved"];

/** It only ever goes forward. @param {Lesson} lesson @param {string} reached */
export function noteProgress({ id }, reached) {
  if (PROGRESS.indexOf(reached) > PROGRESS.indexOf(progress()[id])) {
    remember("localStorage", "lessons", { ...progress(), [id]: reached });
  }
}
