// What a study found, in words that claim no more than its numbers show.

/** @import { Study, StudyVerdict } from "../../../types/api" */
import { repeatsOf } from "../../api/studies.js";
import { measured, whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { problemText, settingName } from "../../i18n/names.js";
import * as names from "../../i18n/study-names.js";
import { h } from "../dom.js";
import { finding } from "./parts.js";

/** @param {Study} study */
export function findingsOf(study) {
  const { cells, models, state, seconds, verdict } = study;
  /** @param {"finished" | "diverged"} what */
  const count = (what) => cells.reduce((sum, cell) => sum + cell[what], 0);
  const facts = {
    done: whole(count("finished")),
    models: whole(models),
    seconds: measured(seconds),
  };
  if (!verdict) {
    const share = `${Math.floor(100 * study.progress)}%`;
    return finding(t("study.running"), t("study.running.text", { ...facts, share }));
  }
  const failed = cells.find((cell) => cell.error);
  const error = failed?.error && problemText(failed.error);
  if (state === "failed") return finding(t("study.failed"), error ?? "");
  const troubles = [
    state === "cancelled" && t("study.cancelled", facts),
    count("diverged") > 0 && t("study.some_diverged", { ...facts, n: whole(count("diverged")) }),
    failed && t("study.some_failed", { cell: names.cellName(failed), error }),
    otherRowCount(study),
  ].filter(Boolean);
  const notes = [
    state === "finished" && t("study.took", { ...facts, models: facts.done }),
    study.best !== null && t("study.flattering"),
  ].filter(Boolean);
  return [
    uselessness(study, verdict),
    count("finished") > 0 && verdictOf(study, verdict),
    troubles.length > 0 && h("p", { class: "warning" }, troubles.join(" ")),
    h("p", { class: "aside" }, notes.join(" ")),
  ];
}

/** A learning curve's axis shows the rows asked for, so any other count must be told. @param {Study} study */
function otherRowCount({ cells }) {
  const asked = (/** @type {Study["cells"][0]} */ cell) => cell.settings["data.train_rows"];
  const cell = cells.find(
    (each) => asked(each) && each.train_rows && each.train_rows !== asked(each),
  );
  return (
    cell && t("study.other_row_count", { cell: names.cellName(cell), n: whole(cell.train_rows) })
  );
}

/** It comes first, because the best of useless models is no success. @param {Study} study @param {StudyVerdict} verdict */
function uselessness(study, { guessing }) {
  if (!guessing || guessing.beaten) return null;
  const { score, mean, guess } = guessing;
  const facts = {
    score: names.scoreName(score),
    value: names.scoreText(score, mean),
    guess: names.scoreText(score, guess),
  };
  const title = t(study.best === null ? "verdict.guessing" : "verdict.guessing.best");
  const sentence = finding(title, t("verdict.guessing.text", facts));
  sentence.className = "warning";
  return sentence;
}

/** @param {Study} study @param {StudyVerdict} verdict */
function verdictOf(study, { code, runner_up, wins, fields }) {
  const { cells, score } = study;
  const best = cells[study.best ?? 0];
  const spread = best.scores[score];
  const values = spread?.values.filter((value) => value !== null) ?? [];
  const facts = {
    cell: names.cellName(best),
    score: names.scoreName(score),
    value: names.spreadText(score, spread),
    low: names.scoreText(score, Math.min(...values)),
    high: names.scoreText(score, Math.max(...values)),
    repeats: names.repeatsText(study.request),
    scored: values.length,
    n: repeatsOf(study),
    wins,
    second: runner_up !== null && names.shortCellName(cells[runner_up]),
    rivals: cells.filter((cell) => cell.within_luck).length,
    fields: fields.map(settingName).join(t("list.items")),
  };
  const key = code === "single" ? singleKey(values.length, repeatsOf(study)) : code;
  const sentence = finding(t(`verdict.${key}`, facts), t(`verdict.${key}.text`, facts));
  if (study.best !== null && repeatsOf(study) > 1) {
    sentence.tabIndex = 0;
    sentence.dataset.tip = t("verdict.test.tip");
  }
  return sentence;
}

/** @param {number} scored Models that have the score. @param {number} models */
function singleKey(scored, models) {
  if (scored === 0) return "single_none";
  if (scored < models) return "single_partial";
  return models > 1 ? "single" : "single_once";
}
