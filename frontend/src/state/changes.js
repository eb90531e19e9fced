// Changing a setting: in mid-run where that is possible, and otherwise by a restart.

/** @import { WeightEdit } from "../../types/api" */
/** @import { Settings } from "./settings.js" */
import { api, Refused } from "../api/client.js";
import { enqueue } from "./commands.js";
import { replace, revise } from "./connections.js";
import { changesIn, restartSettings, settingsAt } from "./recipe.js";
import { restart, restartScript, rewind } from "./runs.js";
import { isNetwork, nest, STEPS, same, THRESHOLD, withChange } from "./settings.js";
import { state, update } from "./store.js";
import { isBroken, stoppedEarly, withStatus } from "./tracked.js";
import { forkTwin, planFromOldRun, planFromTwin } from "./twin.js";

/** A change is given at least this many steps to show its effect. */
export const STEPS_FOR_EFFECT = 1000;

/**
 * @typedef {object} Request
 * @property {Settings} settings
 * @property {boolean} [continues] It is a later value of the same drag.
 * @property {boolean} [afresh] Restart, even if these settings could change in mid-run.
 */

/** @type {Request | null} The newest request that has not been sent yet. */
let waiting = null;
/** The fields of the last change that took effect. Only the same fields can continue it. */
let lastFields = "";

/** @param {Settings} settings Dotted field to new value. @param {Omit<Request, "settings">} [how] */
export function changeSettings(settings, how = {}) {
  update({ pending: { ...state.pending, ...settings }, problem: null });
  // A slider moves faster than the network answers: only its newest value is worth sending.
  if (how.continues && waiting && same(Object.keys(waiting.settings), Object.keys(settings))) {
    waiting.settings = settings;
    return;
  }
  const request = { settings, ...how };
  waiting = request;
  enqueue(async () => {
    if (waiting === request) waiting = null;
    try {
      await apply(request);
    } finally {
      const later = Object.entries(state.pending).filter(
        ([field, value]) => request.settings[field] !== value,
      );
      update({ pending: Object.fromEntries(later) });
    }
  });
}

/** @param {Request} request */
async function apply({ settings, continues = false, afresh = false }) {
  const { run, past, twin, script, catalog } = state;
  if (!run) return;
  if (state.changeInLesson) return state.changeInLesson(settings);
  const fields = Object.keys(settings);
  if (same(fields, [THRESHOLD]) && !isBroken(run)) return moveThreshold(run.id, settings);
  const step = past?.step ?? run.step;
  const before = settingsAt(run, step);
  if (!continues) lastFields = "";
  if (fields.every((field) => same(before[field], settings[field]))) return;
  const goesOn = twin !== null && !past && lastFields === fields.join();
  lastFields = "";
  // A change in mid-run would bring a twin of its own, in place of the one that a lesson names.
  const live =
    !afresh &&
    !script?.against &&
    isNetwork(before) &&
    fields.every((field) => catalog.settings[field].live);
  // A drag that began as a restart stays one, so that its twin is still the run before it.
  const restarting = goesOn && twin.since === null;
  const editable = live && !restarting && (past || !(isBroken(run) || stoppedEarly(run)));
  const edited = editable && (await edit(settings, goesOn).then(() => true, unlessEnded));
  if (!edited && script) await restartScript(script, run, settings);
  else if (!edited) {
    const after = withChange(catalog, restartSettings(run, step), settings);
    // A twin keeps level by steps, which a classical model has none of; and moved points are
    // no change to compare.
    const comparable = isNetwork(before) === isNetwork(after) && !("data.points" in settings);
    const plan = restarting ? planFromTwin(twin) : planFromOldRun(run);
    await restart(after, comparable ? plan : null);
  }
  lastFields = fields.join();
}

/** It changes no training, so it needs no twin and no further steps. @param {string} id @param {Settings} settings */
async function moveThreshold(id, settings) {
  update({ past: null });
  const answer = await api.edit(id, nest(settings));
  revise(id, (known) => withStatus(known, answer, answer.step));
}

/** A run can diverge while an edit is on its way to it. @param {unknown} error */
function unlessEnded(error) {
  if (error instanceof Refused && error.problem.code === "run_ended") return false;
  throw error;
}

/** Sets one weight or bias by hand. @param {WeightEdit} weight */
export function setWeight(weight) {
  update({ problem: null });
  enqueue(() => {
    lastFields = "";
    return edit({ weights: [weight] }, false);
  });
}

/** @param {Settings} settings @param {boolean} continues */
async function edit(settings, continues) {
  const { past } = state;
  if (state.run && past) await rewind(state.run, past.step);
  const { run } = state;
  if (!run) return;
  const onlySteps = same(Object.keys(settings), [STEPS]);
  const changes = nest(onlySteps ? settings : { ...roomForEffect(run), ...settings });
  const answer = await api.edit(run.id, changes, continues && !onlySteps);
  revise(run.id, (known) => withStatus(known, answer, answer.step));
  if (past) await api.resume(run.id);
  if (onlySteps) return;
  // Flat out, the run may have been much nearer its end than the page knew.
  const more = roomForEffect(answer);
  if (STEPS in more) await api.edit(run.id, nest(more), true);
  // Either way the old check of the seeds is void; a new change also needs a new twin.
  replace(continues ? {} : { twin: null });
  const change = changesIn(answer).findLast((each) => each.step <= answer.step);
  if (change && !continues) await forkTwin(answer, change);
}

/** @param {{step: number, last_step: number}} run @returns {Settings} */
function roomForEffect(run) {
  if (run.last_step - run.step >= STEPS_FOR_EFFECT) return {};
  return { [STEPS]: stepsAhead(run.step) };
}

/** A round step limit that leaves room to see an effect. @param {number} step */
export function stepsAhead(step) {
  const round = Math.ceil((step + STEPS_FOR_EFFECT) / 500) * 500;
  return Math.min(round, Number(state.catalog.settings[STEPS].maximum));
}
