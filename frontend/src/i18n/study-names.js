// Names for a study's scores, cells and repeats.

/** @import { Cell, Spread, Study } from "../../types/api" */
/** @import { Verdict } from "../state/verdict.js" */
import { plain, whole } from "./format.js";
import { has, t } from "./index.js";
import { metricText, settingName, valueText } from "./names.js";

/** @param {string} score */
export function scoreName(score) {
  if (has(`study.score.${score}`)) return t(`study.score.${score}`);
  return has(`metric.${score}`)
    ? t("study.score.validation", { name: t(`metric.${score}`) })
    : score;
}

/** @param {string} score @param {number | null | undefined} value */
export function scoreText(score, value) {
  if (/^(zero_weights|support_vectors)$/.test(score)) {
    return plain(typeof value === "number" ? Number(value.toFixed(1)) : value);
  }
  return metricText(score, value);
}

/** Mean ± standard deviation. @param {string} score @param {Spread | undefined} spread */
export function spreadText(score, spread) {
  const mean = scoreText(score, spread?.mean);
  return typeof spread?.std === "number" ? `${mean} ± ${scoreText(score, spread.std)}` : mean;
}

/** Layers are written as they are typed. @param {string} field @param {unknown} value */
export function valueLabel(field, value) {
  const areLayers = field === "model.hidden" && Array.isArray(value) && value.length < 4;
  return (areLayers && value.join("-")) || valueText(field, value);
}

/** @param {Cell} cell */
export const cellName = ({ settings }) =>
  Object.entries(settings)
    .map(([field, value]) => `${settingName(field)} = ${valueLabel(field, value)}`)
    .join(t("list.separator")) || t("study.these_settings");

/** The values alone, where there is little room. @param {Cell} cell */
export const shortCellName = ({ settings }) =>
  Object.entries(settings)
    .map(([field, value]) => valueLabel(field, value))
    .join(" · ") || t("study.these_settings");

/** ★ is the best, and ≈ is within luck of it. @param {Verdict | null} verdict @param {Cell} cell */
export const rankMark = (verdict, cell) =>
  verdict?.best === cell ? "★ " : verdict?.close?.includes(cell) ? "≈ " : "";

/** What went wrong in a cell, if anything. @param {Cell} cell @param {number} repeats */
export function troubleText({ diverged, error }, repeats) {
  const parts = [
    diverged > 0 && t("study.diverged", { n: whole(diverged), of: whole(repeats) }),
    error && t("study.cell_failed", { error }),
  ];
  return parts.filter(Boolean).join(t("list.separator"));
}

/** As in "5 seeds × 3 folds". @param {Study["request"]} request */
export function repeatsText({ seeds = 1, folds }) {
  const bySeed = seeds > 1 ? t("study.n_seeds", { n: seeds }) : !folds && t("study.one_seed");
  return [bySeed, folds && t("study.n_folds", { n: folds })].filter(Boolean).join(" × ");
}
