// What a study found, in words that claim no more than its numbers show.

/** @import { Reading } from "./study.js" */
import { measured, whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { problemText } from "../../i18n/names.js";
import * as names from "../../i18n/study-names.js";
import { repeatsOf } from "../../state/study.js";
import { h } from "../dom.js";
import { finding } from "./parts.js";

/** @param {Reading} reading */
export function findingsOf(reading) {
  const { cells, models, state, seconds } = reading.study;
  /** @param {"finished" | "diverged"} what */
  const count = (what) => cells.reduce((sum, cell) => sum + cell[what], 0);
  const facts = {
    done: whole(count("finished")),
    models: whole(models),
    seconds: measured(seconds),
  };
  if (state === "running")
    return finding(
      t("study.running"),
      t("study.running.text", { ...facts, share: `${Math.floor(100 * reading.study.progress)}%` }),
    );
  const problem = cells.find((cell) => cell.error)?.error;
  const error = problem && problemText(problem);
  if (state === "failed") return finding(t("study.failed"), error ?? "");
  const troubles = [
    state === "cancelled" && t("study.cancelled", facts),
    count("diverged") > 0 && t("study.some_diverged", { ...facts, n: whole(count("diverged")) }),
    error && t("study.some_failed", { error }),
  ].filter(Boolean);
  const notes = [
    state === "finished" && t("study.took", facts),
    reading.best && t("study.flattering"),
  ].filter(Boolean);
  return [
    verdictOf(reading),
    troubles.length > 0 && h("p", { class: "warning" }, troubles.join(" ")),
    h("p", { class: "aside" }, notes.join(" ")),
  ];
}

/** @param {Reading} reading */
function verdictOf({ study, score, verdict }) {
  if (!verdict) return null;
  const { best = study.cells[0], second, close = [], wins } = verdict;
  const spread = best.scores[score];
  const values = spread?.values.filter((value) => value !== null) ?? [];
  const isWhole = values.length === repeatsOf(study);
  const ofOne = !isWhole ? "single_partial" : values.length > 1 ? "single" : "single_once";
  const kind = verdict.kind === "single" ? ofOne : verdict.kind;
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
    second: second && names.shortCellName(second),
    rivals: close.length,
  };
  const sentence = finding(t(`verdict.${kind}`, facts), t(`verdict.${kind}.text`, facts));
  if (wins !== undefined)
    Object.assign(sentence, { tabIndex: 0 }).dataset.tip = t("verdict.test.tip");
  return sentence;
}
