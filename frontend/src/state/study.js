// Following a study as its results come in.

/** @import { CellDetail, FoldPlan, Problem, Study, StudyRequest } from "../../types/api" */
import { studies } from "../api/studies.js";
import { linkTo } from "../router.js";
import { oneAtATime, problemOf } from "./commands.js";
import { own } from "./own.js";
import { encodeShared } from "./share.js";

const POLL_SECONDS = 0.25;
/** The server keeps no pictures for a larger study. */
const MOST_PICTURES = 144;
const DETAILS_AT_ONCE = 4;

/** @typedef {ReturnType<typeof followStudy>} Followed */

/** @param {Study} study */
export const variedFields = (study) => Object.keys(study.request.vary ?? {});

/** The scores that its cells have so far. @param {Study} study */
export const scoreNames = (study) => [
  ...new Set(study.cells.flatMap((cell) => Object.keys(cell.scores))),
];

/** Models in each cell. @param {Study} study */
export const repeatsOf = (study) => study.models / study.cells.length;

/** @param {AbortSignal} signal @param {() => Promise<Study>} begin Starts the study, or finds it. */
export function followStudy(signal, begin) {
  const study = own(/** @type {Study | null} */ (null));
  const details = own(/** @type {(CellDetail | undefined)[]} */ ([]));
  const folds = own(/** @type {FoldPlan | null} */ (null));
  const problem = own(/** @type {Problem | null} */ (null));
  /** @param {unknown} error */
  const fail = (error) => problem.set(problemOf(error));

  /** @type {Set<number>} Cells whose detail can change no more. */
  const settled = new Set();
  /** @param {Study} now @param {number} index */
  const loadDetail = async (now, index) => {
    const detail = await studies.cell(now.id, index);
    if (detail.picture || now.state !== "running") settled.add(index);
    if (detail.scene) details.set(Object.assign([...details.value], { [index]: detail }));
  };
  /** The server knows a fold's rows once that fold of the first cell has finished. @param {Study} now */
  const loadFolds = async ({ id, request, cells }) => {
    if (folds.value || !request.folds || cells[0].finished < request.folds) return;
    const plan = await studies.folds(id);
    if (plan.roles.length === request.folds) folds.set(plan);
  };
  const loadDetails = oneAtATime(async () => {
    const now = study.value;
    if (now && !signal.aborted) await loadFolds(now).catch(fail);
    if (!now || now.cells.length > MOST_PICTURES) return;
    const due = [...now.cells.keys()].filter((n) => now.cells[n].finished && !settled.has(n));
    while (due.length && !signal.aborted && !problem.value) {
      await Promise.all(due.splice(0, DETAILS_AT_ONCE).map((n) => loadDetail(now, n))).catch(fail);
    }
  });

  const poll = async () => {
    const first = study.value ?? (await begin());
    study.set(first);
    for (let now = first; !signal.aborted; study.set(now)) {
      loadDetails();
      if (now.state !== "running") break;
      now = await studies.get(now.id, POLL_SECONDS);
    }
  };
  const retry = () => {
    problem.set(null);
    poll().catch(fail);
  };
  retry();

  return {
    study,
    details,
    folds,
    problem,
    retry,
    cancel: () => study.value && studies.cancel(study.value.id).catch(fail),
    /** Trains a cell's first model in the playground. @param {number} index */
    async open(index) {
      const detail = study.value && (await studies.cell(study.value.id, index).catch(fail));
      if (!detail) return;
      const recipe = { experiment: detail.experiment };
      location.href = linkTo("playground", {
        recipe: await encodeShared({ recipe, restrictions: {} }),
      });
    },
  };
}

/** Starts a study, and deletes it when `signal` aborts. @param {AbortSignal} signal @param {StudyRequest} request */
export function followOwnStudy(signal, request) {
  return followStudy(signal, async () => {
    const study = await studies.start(request);
    const discard = () => studies.discard(study.id);
    if (signal.aborted) discard();
    signal.addEventListener("abort", discard);
    addEventListener("pagehide", discard, { signal });
    return study;
  });
}
