// Which cell of a study is best, and which others luck alone could have put behind it.

/** @import { Catalog, Cell, Study } from "../../types/api" */
import { mean } from "../maths.js";
import { repeatsOf, scoreNames, variedFields } from "./study.js";

const LOWER_IS_BETTER = ["val_loss", "rmse", "mae"];
/** These describe a model, and choosing by them would reward the wrong thing. */
const DESCRIPTIVE = /^(train_|gap$|zero_weights$|support_vectors$)/;
/** An error of exactly 0 has no logarithm. */
const NO_ERROR = 1e-12;
const LOSSES = ["val_loss", "train_loss", "gap"];
/** Loss and plain accuracy would both favour ignoring the rare class. */
const ABOUT_BALANCE = ["data.balance", "data.minority", "model.threshold"];
/** Varying one of these can change what the loss measures. */
const CHANGES_THE_LOSS = ["training.loss", "model.kind"];

/** @param {Study} study */
export function mixesLosses(study) {
  const regression = scoreNames(study).includes("r2");
  const fields = regression ? ["data.standardize"] : CHANGES_THE_LOSS;
  return variedFields(study).some((field) => fields.includes(field));
}

/** @param {Study} study @param {string | null} wanted */
export function scoreToShow(study, wanted) {
  const names = scoreNames(study);
  if (wanted && names.includes(wanted)) return wanted;
  const minority = study.request.experiment?.data?.minority ?? 0.5;
  const isAboutBalance =
    minority !== 0.5 || variedFields(study).some((field) => ABOUT_BALANCE.includes(field));
  if (isAboutBalance && names.includes("balanced_accuracy")) return "balanced_accuracy";
  const isNetwork = study.request.experiment?.model?.kind === "network";
  if (isNetwork && !mixesLosses(study) && variedFields(study).length) return "val_loss";
  return ["accuracy", "r2"].find((name) => names.includes(name)) ?? "val_loss";
}

/** 1 where more is better, −1 where less is, and 0 where neither. @param {string} score */
export const directionOf = (score) =>
  DESCRIPTIVE.test(score) ? 0 : LOWER_IS_BETTER.includes(score) ? -1 : 1;

/** The 97.5th percentile of Student's t. From 5 degrees of freedom on, a series is within 0.1%. @param {number} freedom */
function criticalT(freedom) {
  const series = 1.96 + 2.3723 / freedom + 2.8225 / freedom ** 2 + 2.5558 / freedom ** 3;
  return [12.706, 4.303, 3.182, 2.776][freedom - 1] ?? series;
}

/**
 * Repeats that share rows agree more than fresh ones would. Nadeau and Bengio's correction adds
 * validation rows ÷ training rows to the 1/n in the variance of their mean.
 * @param {Study} study @param {Catalog} catalog
 */
function overlapOf({ request: { folds, experiment } }, catalog) {
  if (folds) return 1 / (folds - 1);
  const { source = "moons", train_rows, validation_rows } = experiment?.data ?? {};
  if (catalog.sources[source].origin === "generator") return 0;
  return train_rows && validation_rows ? validation_rows / train_rows : 2 / 7;
}

/**
 * A paired t-test at 95%: both cells had the same seeds and folds.
 * @param {number[]} leads By how much the best cell is ahead in each repeat. @param {number} overlap
 */
export function isClearLead(leads, overlap) {
  const [count, lead] = [leads.length, mean(leads)];
  const variance = (mean(leads.map((each) => (each - lead) ** 2)) * count) / (count - 1);
  return count > 1 && lead > criticalT(count - 1) * Math.sqrt(variance * (1 / count + overlap));
}

/**
 * @typedef {object} Verdict
 * @property {"single" | "descriptive" | "mixed_losses" | "incomplete" | "one_repeat" | "tie" | "clear" | "close"} kind
 * @property {Cell} [best]
 * @property {Cell[]} [close] Those that the best one does not clearly beat, the nearest first.
 * @property {Cell} [second]
 * @property {number} [wins] Repeats in which the best one beat the second.
 */

/** Only cells in which every model has a score take part. @param {Study} study @param {string} score @param {Catalog} catalog @returns {Verdict} */
export function verdictOn(study, score, catalog) {
  const direction = directionOf(score);
  if (study.cells.length === 1) return { kind: "single" };
  if (LOSSES.includes(score) && mixesLosses(study)) return { kind: "mixed_losses" };
  if (!direction) return { kind: "descriptive" };
  const merits = (/** @type {Cell} */ cell) =>
    cell.scores[score].values.map((value) => direction * Number(value));
  const [best, ...others] = study.cells
    .filter((cell) => cell.scores[score]?.values.every((value) => value !== null))
    .sort((a, b) => mean(merits(b)) - mean(merits(a)));
  if (!others.length) return { kind: "incomplete" };
  const isLevel = (/** @type {Cell} */ cell) =>
    Math.abs(mean(merits(best)) - mean(merits(cell))) < NO_ERROR;
  if (repeatsOf(study) === 1) {
    return {
      kind: isLevel(others[0]) ? "tie" : "one_repeat",
      best,
      close: others.filter(isLevel),
      second: others[0],
    };
  }
  // Errors are compared by their ratio. By their difference, a cell that is a thousand times worse
  // in one repeat and a million in the next would seem too erratic to be called worse.
  const scale = (/** @type {number} */ merit) =>
    direction > 0 ? merit : -Math.log(Math.max(-merit, NO_ERROR));
  const leadsOver = (/** @type {Cell} */ cell) =>
    merits(cell).map((merit, repeat) => scale(merits(best)[repeat]) - scale(merit));
  const close = others.filter((cell) => !isClearLead(leadsOver(cell), overlapOf(study, catalog)));
  const wins = leadsOver(others[0]).filter((lead) => lead > 0).length;
  const kind = isLevel(others[0]) ? "tie" : close.length ? "close" : "clear";
  return { kind, best, close, second: others[0], wins };
}
