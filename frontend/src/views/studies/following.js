// Following a study as its results come in.

/** @import { CellDetail, FoldPlan, Problem, Study, StudyRequest } from "../../../types/api" */
import { studies } from "../../api/studies.js";
import { oneAtATime, problemOf } from "../../state/commands.js";
import { own } from "../../state/own.js";

const POLL_SECONDS = 0.25;
/** The server keeps no pictures for a larger study. */
const MOST_PICTURES = 144;
const DETAILS_AT_ONCE = 4;

/** @typedef {ReturnType<typeof followStudy>} Followed */

/**
 * @param {AbortSignal} signal @param {() => Promise<Study>} begin Starts the study, or finds it.
 * @param {string | null} [score] To judge it by. With none, the server chooses.
 */
export function followStudy(signal, begin, score) {
  const study = own(/** @type {Study | null} */ (null));
  const details = own(/** @type {(CellDetail | undefined)[]} */ ([]));
  const folds = own(/** @type {FoldPlan | null} */ (null));
  const problem = own(/** @type {Problem | null} */ (null));
  /** @param {unknown} error */
  const fail = (error) => problem.set(problemOf(error));
  let id = "";

  /** @param {number} index */
  const loadDetail = async (index) => {
    const detail = await studies.cell(id, index, signal);
    if (detail.scene) details.set(Object.assign([...details.value], { [index]: detail }));
  };
  const loadDetails = oneAtATime(async () => {
    const { request, cells } = /** @type {Study} */ (study.value);
    // The server knows a fold's rows once that fold of the first cell has finished.
    if (request.folds && !folds.value && cells[0].finished >= request.folds) {
      const plan = await studies.folds(id, signal).catch(fail);
      if (plan && plan.roles.length === request.folds) folds.set(plan);
    }
    if (cells.length > MOST_PICTURES) return;
    const due = [...cells.keys()].filter((n) => cells[n].finished && !details.value[n]);
    while (due.length && !signal.aborted && !problem.value) {
      await Promise.all(due.splice(0, DETAILS_AT_ONCE).map(loadDetail)).catch(fail);
    }
  });

  const look = async () => {
    id ||= (await begin()).id;
    if (signal.aborted) return;
    const wait = study.value?.state === "running" ? POLL_SECONDS : 0;
    const now = await studies.get(id, { wait, score }, signal);
    if (signal.aborted) return;
    study.set(now);
    loadDetails();
    if (now.state === "running") poll();
  };
  const poll = oneAtATime(() => look().catch(fail));
  const retry = () => {
    problem.set(null);
    poll();
  };
  retry();

  return {
    study,
    details,
    folds,
    problem,
    fail,
    retry,
    cancel: () => studies.cancel(id).catch(fail),
    resume: () => studies.resume(id).then(retry, fail),
    /** @param {string} chosen */
    judgeBy(chosen) {
      score = chosen;
      retry();
    },
  };
}

/** Starts a study, and deletes it when `signal` aborts. @param {AbortSignal} signal @param {StudyRequest} request @param {string | null} [score] */
export function followOwnStudy(signal, request, score) {
  const begin = async () => {
    const study = await studies.start(request);
    const discard = () => studies.discard(study.id);
    if (signal.aborted) discard();
    signal.addEventListener("abort", discard);
    addEventListener("pagehide", discard, { signal });
    return study;
  };
  return followStudy(signal, begin, score);
}
