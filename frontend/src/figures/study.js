// A study's results: a curve over one setting, a heatmap over two, or each repeat's own score.

import { repeatsOf, scoreNames, variedFields } from "../api/studies.js";
/** @import { Cell, Study } from "../../types/api" */
/** @import { Palette } from "./palette.js" */
/** @import { Figure, Trace } from "./parts.js" */
import { whole } from "../i18n/format.js";
import { t } from "../i18n/index.js";
import { isShare, settingName } from "../i18n/names.js";
import * as names from "../i18n/study-names.js";
import { faded } from "./palette.js";
import {
  axis,
  BLANK,
  baseLayout,
  escaped,
  LOG_AXIS,
  labels,
  line,
  SILENT,
  spread,
} from "./parts.js";
import { settingAxis } from "./setting-axis.js";

/** @typedef {{palette: Palette, study: Study, width: number}} Shown */

/** @type {Record<string, string>} */
const ON_TRAINING_ROWS = { val_loss: "train_loss", accuracy: "train_accuracy", r2: "train_r2" };
const MARGIN = { l: 62, r: 20, t: 22, b: 46, autoexpand: true };

/** @param {Shown} shown @param {(number | null)[]} values */
function scoreAxis({ palette, study: { score } }, values) {
  const finite = values.filter((value) => value !== null);
  const isLog = /loss$|rmse|mae/.test(score) && Math.max(...finite) > 100 * Math.min(...finite);
  if (isLog && Math.min(...finite) > 0) {
    return axis(palette, t("study.log_axis", { name: names.scoreName(score) }), LOG_AXIS);
  }
  return axis(palette, names.scoreName(score), isShare(score) ? { tickformat: ".1~%" } : {});
}

/** The scores that share the chart, each with the theme's name for its colour. @param {Study} study @returns {[string, "train" | "validation" | "ink"][]} */
export function drawnScores(study) {
  const { score } = study;
  if (!study.better) return [[score, score.startsWith("train_") ? "train" : "ink"]];
  const partner = ON_TRAINING_ROWS[score];
  const isDrawn = variedFields(study).length === 1 && scoreNames(study).includes(partner);
  return [
    [score, "validation"],
    ...(isDrawn ? [/** @type {[string, "train"]} */ ([partner, "train"])] : []),
  ];
}

/** @param {Study} study @param {Cell} cell @param {string} score */
const hoverText = (study, cell, score) =>
  [
    names.cellName(cell),
    `${names.scoreName(score)}: ${names.spreadText(score, cell.scores[score])}`,
    cell.train_rows && t("study.trained_on", { n: whole(cell.train_rows) }),
    names.troubleText(cell, repeatsOf(study)),
  ]
    .filter(Boolean)
    .map((text) => escaped(String(text)))
    .join("<br>");

const OWN_HOVER = { hovertemplate: null, hoverinfo: "text" };

/** The band between two edges. @param {number[]} x @param {number[]} low @param {number[]} high @param {string} colour @returns {Trace} */
const band = (x, low, high, colour) =>
  line(
    "",
    [...x, ...x.toReversed()],
    [...high, ...low.toReversed()],
    { width: 0 },
    {
      ...SILENT,
      fill: "toself",
      fillcolor: faded(colour, 0.16),
    },
  );

/** @param {Shown} shown @returns {Figure} */
function curveFigure(shown) {
  const { palette, study, width } = shown;
  const { score } = study;
  const [field] = variedFields(study);
  const values = study.cells.map((cell) => cell.settings[field]);
  const { places, order, isNumeric, layout: xaxis } = settingAxis(palette, field, values, width);
  const [x, cells] = [order.map((n) => places[n]), order.map((n) => study.cells[n])];
  const meansOf = (/** @type {string} */ name) =>
    cells.map((each) => each.scores[name]?.mean ?? null);
  const yaxis = scoreAxis(shown, meansOf(score));

  const curves = drawnScores(study).flatMap(([name, role]) => {
    const [colour, means] = [palette[role], meansOf(name)];
    const spreads = cells.map((cell) => cell.scores[name]?.std ?? 0);
    const known = [...means.keys()].filter((n) => means[n] !== null);
    // On a log scale, a band that reaches 0 would have no lower edge.
    const floor = (/** @type {number} */ n) =>
      yaxis.type === "log" ? Number(means[n]) / 10 : -Infinity;
    const low = known.map((n) => Math.max(floor(n), Number(means[n]) - spreads[n]));
    const high = known.map((n) => Number(means[n]) + spreads[n]);
    const isPartner = name !== score;
    const curve = line(
      names.scoreName(name),
      x.map((place) => (isPartner && !isNumeric ? place + 0.12 : place)),
      means,
      { color: colour, dash: isPartner ? "dash" : "solid" },
      {
        uid: name,
        mode: isNumeric ? "lines+markers" : "markers",
        marker: {
          color: colour,
          size: isNumeric ? 7 : 9,
          symbol: isPartner ? "square-open" : "circle",
        },
        error_y: { visible: !isNumeric, array: spreads, color: colour, thickness: 1.5, width: 5 },
        hovertext: cells.map((cell) => hoverText(study, cell, name)),
        ...OWN_HOVER,
      },
    );
    return isNumeric
      ? [
          band(
            known.map((n) => x[n]),
            low,
            high,
            colour,
          ),
          curve,
        ]
      : [curve];
  });
  const marks = labels({
    x,
    y: meansOf(score),
    text: cells.map((cell) => names.rankMark(study, cell).trim() || BLANK),
    textposition: isNumeric ? "top center" : "middle left",
    textfont: { color: palette.ink, size: 15 },
    mode: "markers+text",
    marker: { size: 12, opacity: 0 }, // It keeps the mark clear of the point.
  });
  const troubled = [...cells.keys()].filter((n) => cells[n].diverged || cells[n].error);
  const annotations = troubled.map((n) => ({
    x: x[n],
    y: 1,
    yref: "paper",
    yanchor: "bottom",
    showarrow: false,
    text: "✕",
    hovertext: hoverText(study, cells[n], score),
    font: { color: palette.trouble, size: 13 },
  }));
  return {
    data: [...curves, marks],
    layout: { ...frame(shown), xaxis, yaxis, annotations },
  };
}

/** @param {Shown} shown */
const frame = ({ palette, study }) => baseLayout(palette, study.id + study.score, MARGIN);

/** @param {Shown} shown @returns {Figure} */
function heatmapFigure(shown) {
  const { palette, study, width } = shown;
  const { score } = study;
  const [across, up] = Object.entries(study.request.vary ?? {}).map(([field, values]) => ({
    count: values.length,
    axis: axis(palette, settingName(field), {
      range: [-0.5, values.length - 0.5],
      tickvals: spread(values.length, 16),
      ticktext: spread(values.length, 16).map((n) => escaped(names.valueLabel(field, values[n]))),
      showgrid: false,
      fixedrange: true,
      automargin: true,
    }),
  }));
  const { cells } = study;
  const means = cells.map((cell) => cell.scores[score]?.mean ?? null);
  const [x, y] = [cells.map((_, n) => Math.floor(n / up.count)), cells.map((_, n) => n % up.count)];
  // Shaded by rank, or one wild cell would leave all the others the same colour.
  const merit = (/** @type {number} */ mean) => (study.better === "lower" ? -mean : mean);
  const ranked = means
    .filter((mean) => mean !== null)
    .map(merit)
    .sort((a, b) => a - b);
  const ranks = means.map((mean) => (mean === null ? null : ranked.indexOf(merit(mean))));
  const hasRoom = (width - 110) / across.count > 40 && up.count <= 16;
  const text = cells.map((cell, n) => {
    const mark = cell.diverged || cell.error ? "✕ " : names.rankMark(study, cell);
    return `${mark}${hasRoom && means[n] !== null ? names.scoreText(score, means[n]) : BLANK}`;
  });
  const [[, role]] = drawnScores(study);
  const shades = {
    type: "heatmap",
    uid: score,
    x: [...Array(across.count).keys()],
    y: [...Array(up.count).keys()],
    z: [...Array(up.count).keys()].map((row) => ranks.filter((_, n) => y[n] === row)),
    zmin: 0,
    zmax: Math.max(1, ranked.length - 1),
    colorscale: [0, 1].map((end) => [end, faded(palette[role], 0.05 + 0.5 * end)]),
    showscale: false,
    xgap: 2,
    ygap: 2,
    ...SILENT,
  };
  const colours = cells.map((cell) =>
    cell.diverged || cell.error ? palette.trouble : palette.ink,
  );
  const hovertext = cells.map((cell) => hoverText(study, cell, score));
  const numbers = { uid: "numbers", x, y, text, textposition: "middle center", hovertext };
  return {
    data: [shades, labels({ ...numbers, textfont: { color: colours }, ...OWN_HOVER })],
    layout: { ...frame(shown), xaxis: across.axis, yaxis: up.axis, hoverdistance: -1 },
  };
}

/** With nothing varied, each fold's or seed's own score. @param {Shown} shown @returns {Figure} */
function repeatsFigure(shown) {
  const { palette, study } = shown;
  const { score } = study;
  const { folds, seeds = 1, experiment } = study.request;
  const { values = [], mean = null, std = null } = study.cells[0].scores[score] ?? {};
  const firstSeed = experiment?.seed ?? 0;
  const seedOf = (/** @type {number} */ n) => firstSeed + Math.floor(n / (folds ?? 1));
  const foldOf = (/** @type {number} */ n) => (n % (folds ?? 1)) + 1;
  const byFold = folds && seeds === 1;
  const [first, count] = byFold ? [1, folds] : [firstSeed, seeds];
  const ends = [first - 0.5, first + count - 0.5];
  const [[, role]] = drawnScores(study);
  const hovertext = values.map((value, n) => {
    const repeat = t(folds ? "study.seed_and_fold" : "study.seed", {
      seed: seedOf(n),
      fold: foldOf(n),
    });
    return `${repeat}: ${names.scoreText(score, value)}`;
  });
  const dots = line(
    names.scoreName(score),
    values.map((_, n) => (byFold ? foldOf : seedOf)(n)),
    values,
    {},
    {
      uid: score,
      mode: "markers",
      marker: { color: palette[role], size: 9 },
      hovertext,
      ...OWN_HOVER,
    },
  );
  const level = (/** @type {number} */ shift) => ends.map(() => Number(mean) + shift);
  const summary = [
    band(ends, level(-Number(std)), level(Number(std)), palette[role]),
    line("", ends, level(0), { color: palette[role] }, SILENT),
  ];
  const title = t(byFold ? "study.fold_axis" : "setting.seed");
  const tickvals = spread(count, 20).map((n) => first + n);
  return {
    data: mean === null ? [dots] : [...summary, dots],
    layout: {
      ...frame(shown),
      xaxis: axis(palette, title, { range: ends, tickvals, showgrid: false }),
      yaxis: scoreAxis(shown, values),
    },
  };
}

/** @param {Shown} shown @returns {Figure} */
export function studyFigure(shown) {
  const { study } = shown;
  if (scoreNames(study).length) {
    return [repeatsFigure, curveFigure, heatmapFigure][variedFields(study).length](shown);
  }
  const text = t(study.state === "running" ? "study.no_scores_yet" : "study.no_scores");
  const annotations = [{ text, xref: "paper", yref: "paper", x: 0.5, y: 0.5, showarrow: false }];
  const hidden = () => ({ visible: false, fixedrange: true });
  return { data: [], layout: { ...frame(shown), xaxis: hidden(), yaxis: hidden(), annotations } };
}
