// What the network has learned, drawn in the way that suits the data.

/** @import { Confusion, Curve, Points, Scatter, Scene } from "../../types/api" */
/** @import { Palette } from "./palette.js" */
/** @import { Figure, Trace } from "./parts.js" */
import { t } from "../i18n/index.js";
import { className } from "../i18n/names.js";
import { faded } from "./palette.js";
import { axis, baseLayout, escaped, line, SILENT } from "./parts.js";

/** @typedef {{palette: Palette, runId: string, scene: Scene, validation: boolean}} Setting */

/** A class has a shape as well as a colour. */
export const CLASS_SHAPES = [
  { symbol: "circle", sign: "●" },
  { symbol: "diamond", sign: "◆" },
  { symbol: "square", sign: "■" },
  { symbol: "triangle-up", sign: "▲" },
  { symbol: "triangle-down", sign: "▼" },
  { symbol: "cross", sign: "✚" },
  { symbol: "x", sign: "✖" },
  { symbol: "star", sign: "★" },
];
/** The canvas with the boundary lies under the chart, exactly inside these margins. */
export const PLANE_MARGIN = { l: 42, r: 4, t: 4, b: 36 };

/** @param {string} name @param {unknown[]} x @param {unknown[]} y @param {Trace} marker @param {Trace} [more] @returns {Trace} */
function dots(name, x, y, marker, more) {
  const hovertemplate = `${name}<br>%{x:.3~g}, %{y:.3~g}<extra></extra>`;
  return { type: "scatter", mode: "markers", name, x, y, marker, hovertemplate, ...more };
}

/** @param {number} count */
const dotSize = (count) => (count > 600 ? 4.5 : count > 200 ? 6 : 7.5);

/** The points alone, so that it is redrawn only when they change. @param {Setting} setting @returns {Figure} */
export function planeFigure(setting) {
  const { palette, runId, scene, validation } = setting;
  const draw = scene.task === "classification" ? classPoints : targetPoints;
  /** @param {number} column @param {string} title */
  const edge = (column, title) =>
    axis(palette, title, {
      range: scene.bounds[column],
      fixedrange: true,
      showgrid: false,
      nticks: 7,
    });
  return {
    data: [...(validation ? draw(setting, "validation") : []), ...draw(setting, "train")],
    layout: {
      ...baseLayout(palette, runId, PLANE_MARGIN),
      dragmode: false,
      xaxis: edge(0, "x₁"),
      yaxis: edge(1, "x₂"),
    },
  };
}

/** Training points are solid, validation points hollow. @param {Setting} setting @param {"train" | "validation"} split */
function classPoints({ palette, scene }, split) {
  const { x, y, wrong } = scene[split];
  const solid = split === "train";
  const size = dotSize(y.length);
  /** @param {number[]} rows @returns {[number[], number[]]} */
  const at = (rows) => [rows.map((row) => x[0][row]), rows.map((row) => x[1][row])];
  const classes = scene.class_names.map((name, index) => {
    const rows = [...y.keys()].filter((row) => y[row] === index);
    const label = t(`points.${split}_class`, { name: escaped(className(name)) });
    return dots(label, ...at(rows), {
      symbol: CLASS_SHAPES[index].symbol + (solid ? "" : "-open"),
      color: palette.classes[index],
      size,
      line: { color: palette.card, width: solid ? 0.8 : 1 },
    });
  });
  const ring = {
    symbol: "circle-open",
    size: size + 6,
    color: faded(palette.ink, solid ? 0.9 : 0.4),
  };
  const rings = dots(t("points.wrong"), ...at(wrong), ring, { ...SILENT, showlegend: solid });
  return wrong.length ? [...classes, rings] : classes;
}

/** Coloured on the backdrop's scale: a point that is fitted well blends in. @param {Setting} setting @param {"train" | "validation"} split */
function targetPoints({ palette, scene }, split) {
  const { x, y } = scene[split];
  const [cmin, cmax] = scene.target_range ?? [];
  const colours = [palette.classes[0], palette.card, palette.classes[1]];
  const marker = {
    symbol: split === "train" ? "circle" : "square",
    size: dotSize(y.length),
    color: y,
    colorscale: colours.map((colour, index) => [index / 2, colour]),
    cmin,
    cmax,
    line: { color: faded(palette.ink, 0.7), width: 0.8 },
  };
  const name = t(`points.${split}`);
  const hovertemplate = `${name}<br>y = %{marker.color:.3~g}<extra></extra>`;
  return [dots(name, x[0], x[1], marker, { hovertemplate })];
}

/** @param {Setting} setting @param {(points: Points, split: "train" | "validation") => [unknown[], unknown[]]} place */
function splitDots({ palette, scene, validation }, place) {
  const splits = /** @type {const} */ (["validation", "train"]).slice(validation ? 0 : 1);
  return splits.map((split) => {
    const symbol = split === "train" ? "circle" : "circle-open";
    const marker = { symbol, size: 5, color: faded(palette[split], 0.75) };
    return dots(t(`points.${split}`), ...place(scene[split], split), marker);
  });
}

/** The targets' range, with room around it. @param {Scene} scene */
function targetAxisRange({ target_range }) {
  const [low, high] = target_range ?? [0, 1];
  return [low - 0.08 * (high - low), high + 0.08 * (high - low)];
}

/** @param {Setting} setting @param {Curve} curve @returns {Figure} */
export function curveFigure(setting, curve) {
  const { palette, runId, scene } = setting;
  return {
    data: [
      ...splitDots(setting, ({ x, y }) => [x[0], y]),
      line(t("axis.predicted"), curve.x, curve.y, { color: palette.ink, width: 2.2 }),
    ],
    layout: {
      ...baseLayout(palette, runId, PLANE_MARGIN),
      xaxis: axis(palette, "x", { range: scene.bounds[0] }),
      yaxis: axis(palette, "y", { range: targetAxisRange(scene) }),
    },
  };
}

/** @param {Setting} setting @param {Scatter} predicted @returns {Figure} */
export function scatterFigure(setting, predicted) {
  const { palette, runId, scene } = setting;
  const range = targetAxisRange(scene);
  return {
    data: [
      line(t("points.perfect"), range, range, { color: palette.ink, width: 1 }, SILENT),
      ...splitDots(setting, ({ y }, split) => [y, predicted[split]]),
    ],
    layout: {
      ...baseLayout(palette, runId, { ...PLANE_MARGIN, l: 48 }),
      xaxis: axis(palette, t("axis.true"), { range: [...range] }),
      yaxis: axis(palette, t("axis.predicted")),
    },
  };
}

/** @param {Setting} setting @param {Confusion} confusion @returns {Figure} */
export function confusionFigure({ palette, runId, scene }, { counts }) {
  const names = scene.class_names.map((name) => escaped(className(name)));
  const ticks = { tickvals: [...names.keys()], ticktext: names, showgrid: false, fixedrange: true };
  const long = names.some((name) => name.length > 2);
  const cells = counts.flatMap((row, y) => row.map((count, x) => ({ x, y, count })));
  const filled = cells.filter((cell) => cell.count > 0);
  const hover = (/** @type {(typeof cells)[0]} */ { x, y, count }) =>
    t("confusion.cell", { count, truth: names[y], predicted: names[x] });
  return {
    data: [
      {
        type: "heatmap",
        // By the square root, so that a few mistakes still show beside the diagonal.
        z: counts.map((row) => row.map(Math.sqrt)),
        zmin: 0,
        colorscale: [0, 1].map((end) => [end, faded(palette.validation, 0.04 + 0.5 * end)]),
        showscale: false,
        xgap: 1,
        ygap: 1,
        ...SILENT,
      },
      {
        type: "scatter",
        mode: "text",
        x: filled.map((cell) => cell.x),
        y: filled.map((cell) => cell.y),
        text: filled.map((cell) => String(cell.count)),
        textfont: { color: palette.ink, size: names.length > 5 ? 10 : 14 },
        hoverinfo: "text",
        hovertext: filled.map(hover),
        showlegend: false,
      },
    ],
    layout: {
      ...baseLayout(palette, runId, PLANE_MARGIN),
      xaxis: axis(palette, t("axis.predicted_class"), {
        ...ticks,
        range: [-0.5, names.length - 0.5],
      }),
      yaxis: axis(palette, t("axis.true_class"), {
        ...ticks,
        range: [names.length - 0.5, -0.5],
        tickangle: long ? -90 : 0,
      }),
    },
  };
}
