// Names for a study's scores, cells and repeats.

/** @import { Cell, Spread, Study } from "../../types/api" */
import { plain, whole } from "./format.js";
import { has, t } from "./index.js";
import { choiceName, metricText, problemText, settingName, valueText } from "./names.js";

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

/** ★ is the best, and ≈ is within luck of it. @param {Study} study @param {Cell} cell */
export function rankMark({ best, cells }, cell) {
  if (best !== null && cells[best] === cell) return "★ ";
  return cell.within_luck ? "≈ " : "";
}

/** What went wrong in a cell, if anything. @param {Cell} cell @param {number} repeats */
export function troubleText({ diverged, error }, repeats) {
  const parts = [
    diverged > 0 && t("study.diverged", { n: whole(diverged), of: whole(repeats) }),
    error && t("study.cell_failed", { error: problemText(error) }),
  ];
  return parts.filter(Boolean).join(t("list.separator"));
}

/** As in "5 seeds × 3 folds". @param {Study["request"]} request */
export function repeatsText({ seeds = 1, folds }) {
  const bySeed = seeds > 1 ? t("study.n_seeds", { n: seeds }) : !folds && t("study.one_seed");
  return [bySeed, folds && t("study.n_folds", { n: folds })].filter(Boolean).join(" × ");
}

/** Its name, or else what it compares, as in "Dropout (0 to 0.9) · Moons · 5 seeds". @param {Study} study */
export function studyTitle({ name, request }) {
  if (name) return name;
  const { data, model } = request.experiment ?? {};
  const vary = request.vary ?? {};
  const varied = Object.entries(vary).map(([field, values]) => sweepName(field, values));
  const dataName = data?.target ?? choiceName("data.source", data?.source ?? "");
  return [
    varied.join(" × "),
    !("data.source" in vary) && dataName,
    !("model.kind" in vary) && choiceName("model.kind", model?.kind ?? ""),
    repeatsText(request),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Numbers are given by their range. @param {string} field @param {unknown[]} values */
function sweepName(field, values) {
  const numbers = values.filter((value) => typeof value === "number");
  if (numbers.length < 2) return settingName(field);
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)].map(plain);
  return t("study.title.range", { name: settingName(field), low, high });
}
