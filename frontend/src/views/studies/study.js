// A study's results, filling in as its models finish. It needs no page around it.

/** @import { Study, StudyRequest } from "../../../types/api" */
/** @import { Own } from "../../state/own.js" */
/** @import { Followed } from "../../state/study.js" */
import { urlOf } from "../../api/client.js";
import { canSketch } from "../../figures/sketch.js";
import { drawnScores, studyFigure } from "../../figures/study.js";
import { weightPathsFigure } from "../../figures/weight-paths.js";
import { t } from "../../i18n/index.js";
import { repeatsText, scoreName } from "../../i18n/study-names.js";
import { own } from "../../state/own.js";
import { remembered } from "../../state/selectors.js";
import { state } from "../../state/store.js";
import { followOwnStudy, repeatsOf, scoreNames, variedFields } from "../../state/study.js";
import { directionOf, scoreToShow, verdictOn } from "../../state/verdict.js";
import { plainMenu } from "../controls/inputs.js";
import { bind, button, h, slot } from "../dom.js";
import { chart, entry, legendEntry, panel, swatch } from "../panels/parts.js";
import { cellPictures, cellTable, foldsDrawn } from "./cells.js";
import { findingsOf } from "./findings.js";
import { refusal } from "./parts.js";

/** @typedef {{score?: string | null, show?: string[] | null}} Options `show` names the parts to draw. */

/** A study as it stands, read by one score. @typedef {ReturnType<typeof readingOf>} Reading */
/** @typedef {Followed & {reading: () => Reading, wanted: Own<string | null>}} Results */

/** Along these, a linear model's weights trace a path. */
const PENALTIES = ["training.l1", "training.weight_decay", "training.keep_largest", "model.c"];

/** @param {Study} study @param {string | null} wanted */
function readingOf(study, wanted) {
  const score = scoreToShow(study, wanted);
  const verdict = study.state === "running" ? null : verdictOn(study, score, state.catalog);
  return { study, score, verdict, best: verdict?.best };
}

/** @param {AbortSignal} signal @param {StudyRequest} request @param {Options} [options] */
export const studyView = (signal, request, options) =>
  studyResults(signal, followOwnStudy(signal, request), options);

/** @param {AbortSignal} signal @param {Followed} followed @param {Options} [options] */
export function studyResults(signal, followed, { score = null, show } = {}) {
  const { study, details, folds, problem, retry } = followed;
  const wanted = own(score);
  const read = remembered(readingOf);
  const reading = () => read(/** @type {Study} */ (study.value), wanted.value);
  const results = { ...followed, reading, wanted };
  const isPenaltyPath = () => PENALTIES.includes(variedFields(reading().study).join());
  /** @type {[string, () => unknown, (signal: AbortSignal, results: Results) => HTMLElement][]} */
  const parts = [
    ["chart", () => reading().study.state !== "failed", scoreChart],
    ["folds", () => folds.value, foldsDrawn],
    ["weights", () => isPenaltyPath() && details.value.some((each) => each?.weights), weightPaths],
    [
      "pictures",
      () =>
        (show || reading().study.cells.length > 1) &&
        details.value.some((each) => canSketch(each?.picture)),
      cellPictures,
    ],
    ["table", () => true, cellTable],
  ];
  /** @param {AbortSignal} signal */
  const panels = (signal) =>
    parts
      .filter(([name]) => !show || show.includes(name))
      .map(([, isThere, view]) =>
        slot(
          signal,
          h("div"),
          () => [Boolean(isThere())],
          (signal, there) => there && view(signal, results),
        ),
      );
  const body = slot(
    signal,
    h("div", { class: "study-parts" }),
    () => [Boolean(study.value), !study.value && !problem.value],
    (signal, begun, waiting) => {
      if (begun) return [headline(signal, results), ...panels(signal)];
      return waiting && h("p", { class: "aside", role: "status" }, t("study.starting"));
    },
  );
  return h("div", { class: "study" }, refusal(signal, problem, retry), body);
}

/** Progress while it runs, and then what it found. @param {AbortSignal} signal @param {Results} results */
function headline(signal, { reading, cancel }) {
  const { id } = reading().study;
  const hasEnded = () => reading().study.state !== "running";
  const words = slot(
    signal,
    h("div"),
    () => [reading()],
    (_signal, now) => findingsOf(now),
  );
  const progress = bind(signal, h("progress", { "aria-label": t("study.progress") }), {
    value: () => reading().study.progress,
    hidden: hasEnded,
  });
  const stop = bind(signal, button(t("study.cancel"), t("study.cancel.tip"), cancel), {
    hidden: hasEnded,
  });
  const link = { href: urlOf(`studies/${id}/results.csv`), download: "results.csv" };
  const csv = h("a", { ...link, class: "as-button", tip: t("study.csv.tip") }, t("study.csv"));
  bind(signal, csv, { hidden: () => !hasEnded() });
  return bind(signal, h("section", { class: "finding" }, words, progress, stop, csv), {
    "data-state": () => reading().study.state,
    "data-verdict": () => reading().verdict?.kind,
    "aria-live": () => (hasEnded() ? "polite" : "off"),
  });
}

/** @param {AbortSignal} signal @param {Results} results */
function scoreChart(signal, { reading, wanted }) {
  const menu = slot(
    signal,
    h("div", { tip: t("study.score.tip") }),
    () => [scoreNames(reading().study).join()],
    (signal, names) => {
      const options = names.split(",").map((name) => [name, scoreName(name)]);
      return (
        names && plainMenu(signal, t("study.score"), options, () => reading().score, wanted.set)
      );
    },
  );
  const plot = chart(signal, "study", {
    inputs: () => [reading()],
    figure: ({ palette }, { width }) => studyFigure({ ...reading(), palette, width }),
    perSecond: 4,
  });
  const legend = slot(
    signal,
    h("footer"),
    () => [[reading().score, reading().study.state, scoreNames(reading().study)].join()],
    (_signal, _key) => legendOf(reading()),
  );
  return panel("study", [menu], plot, legend);
}

/** @param {Reading} reading */
function legendOf({ study, score, verdict }) {
  if (!scoreNames(study).length) return null;
  const facts = { repeats: repeatsText(study.request) };
  const drawn = drawnScores(study, score);
  const troubled =
    study.cells.length > 1 && study.cells.some((cell) => cell.diverged || cell.error);
  const marks = [
    verdict?.best && entry(swatch("sign", "ink", "★"), "study.legend.best", facts),
    Boolean(verdict?.close?.length) &&
      entry(swatch("sign", "ink", "≈"), "study.legend.close", facts),
    troubled && entry(swatch("sign", "trouble", "✕"), "study.legend.trouble", facts),
  ];
  if (variedFields(study).length === 2) {
    const shade = directionOf(score) ? "study.legend.better" : "study.legend.larger";
    return [
      entry(swatch("band", drawn[0][1]), shade, facts),
      entry(null, "study.legend.means", facts),
      ...marks,
    ];
  }
  return [
    ...drawn.map(([name, role]) =>
      legendEntry(
        swatch(name === score ? "solid" : "dashed", role),
        scoreName(name),
        t("study.legend.means", facts),
      ),
    ),
    repeatsOf(study) > 1 && entry(swatch("band", drawn[0][1]), "study.legend.band", facts),
    ...marks,
  ];
}

/** @param {AbortSignal} signal @param {Results} results */
function weightPaths(signal, { reading, details }) {
  const plot = chart(signal, "weight_paths", {
    inputs: () => [details.value],
    figure: ({ palette }, { width }) =>
      weightPathsFigure(palette, reading().study, details.value, width),
    perSecond: 3,
  });
  return panel("weight_paths", [h("span", {}, t("study.first_model"))], plot);
}
