// Held-out scores, each with its interval and beside those of guessing and a linear model.

/** @import { Evaluation, Scene } from "../../../types/api" */
import { whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { className, metricText } from "../../i18n/names.js";
import { h, setText } from "../dom.js";

const AT_THRESHOLD = ["balanced_accuracy", "recall", "precision", "f1"];

/** With a rare class, accuracy goes last. @param {Scene} scene */
function orderOf({ task, has_rare_class: rare }) {
  if (task === "regression") return ["r2", "rmse", "mae"];
  return rare
    ? [...AT_THRESHOLD, "pr_auc", "roc_auc", "accuracy"]
    : ["accuracy", "roc_auc", ...AT_THRESHOLD, "pr_auc"];
}

/** How many rows, and how many positives, the scores come from. @param {Scene} scene @param {Evaluation} evaluation @param {"validation" | "test"} split */
export function restsOn(scene, { rows, class_rows: counts }, split) {
  const facts = { rows: whole(rows), split: t(`scores.${split}`) };
  if (counts.length !== 2) return t("scores.rows", facts);
  const label = className(scene.class_names[1], scene);
  return t("scores.rows_and_positives", { ...facts, positives: whole(counts[1]), label });
}

/** @param {Scene} scene @param {Evaluation} evaluation */
export function scoreTable(scene, { scores }) {
  const hasLinear = Object.values(scores).some(({ linear }) => typeof linear === "number");
  const columns = ["value", "interval", ...(hasLinear ? ["linear"] : []), "guess"];
  const headings = columns.map((name) =>
    h("th", { scope: "col", tabindex: 0, tip: t(`scores.${name}.tip`) }, t(`scores.${name}`)),
  );
  const rows = orderOf(scene)
    .filter((name) => name in scores)
    .map((name) => {
      const averaged = scene.class_names.length > 2 && !name.includes("accuracy");
      const tip = t(`metric.${name}.tip`) + (averaged ? ` ${t("scores.averaged")}` : "");
      return h(
        "tr",
        { "data-score": name },
        h("th", { scope: "row", tabindex: 0, tip }, t(`metric.${name}`)),
        columns.map((column) => h("td", { "data-column": column })),
      );
    });
  const table = h(
    "table",
    { class: "scores" },
    h("thead", {}, h("tr", {}, h("td"), headings)),
    h("tbody", {}, rows),
  );
  return showScores(table, scores);
}

/** Only the numbers change, so that a tooltip or the focus survives training. @param {HTMLTableElement} table @param {Evaluation["scores"]} scores */
export function showScores(table, scores) {
  for (const row of table.tBodies[0].rows) {
    const name = String(row.dataset.score);
    const score = scores[name];
    const [from, to] = [score.low, score.high].map((each) => metricText(name, each));
    /** @type {Record<string, string>} */
    const texts = {
      value: metricText(name, score.value),
      interval: score.low === null ? from : t("scores.range", { from, to }),
      linear: metricText(name, score.linear),
      guess: metricText(name, score.guess),
    };
    for (const cell of row.querySelectorAll("td"))
      setText(cell, texts[String(cell.dataset.column)]);
  }
  return table;
}
