// The loss, the penalty or their sum over two weights: as contours, or as a surface.

/** @import { Descent, Landscape, LowestPoint } from "../../types/api" */
/** @import { Look } from "./descents.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Figure, Trace } from "./parts.js" */
/** @import { Size } from "./turns.js" */
import { t } from "../i18n/index.js";
import { descentsOf } from "./descents.js";
import { channels, faded } from "./palette.js";
import { axis, baseLayout, line, SILENT } from "./parts.js";

/** @typedef {"loss" | "penalty" | "sum"} Layer */
/** @typedef {{palette: Palette, landscape: Landscape, layer: Layer, step: number}} Shown */

/** @type {Record<Layer, "train" | "change" | "muted">} */
const COLOURS = { loss: "train", penalty: "change", sum: "muted" };
const LEVELS = 12;
const MARGIN = { l: 42, r: 9, t: 9, b: 38 };
const MOST_DOTS = 60;

/** @param {Layer} layer @param {number} loss @param {number} penalty */
const heightOf = (layer, loss, penalty) => ({ loss, penalty, sum: loss + penalty })[layer];

/** [w₂][w₁]. @param {Landscape} landscape @param {Layer} layer */
const heights = ({ loss, penalty }, layer) =>
  loss.map((row, up) => row.map((value, across) => heightOf(layer, value, penalty[up][across])));

/** @param {Landscape} landscape */
export const hasPenalty = ({ penalty }) => penalty[0][0] > 0;

/** @param {Landscape} landscape */
export const reachOf = ({ weights }) => weights[weights.length - 1];

/** The plot is square, or a circle would not look round nor a right angle right. @param {Size} size */
export function squareMargin({ width, height }) {
  const [across, up] = [width - MARGIN.l - MARGIN.r, height - MARGIN.t - MARGIN.b];
  const side = Math.min(across, up);
  const [beside, above] = [Math.floor((across - side) / 2), Math.floor((up - side) / 2)];
  return {
    l: MARGIN.l + beside,
    r: MARGIN.r + beside,
    t: MARGIN.t + above,
    b: MARGIN.b + above,
    side,
  };
}

/** @param {Palette} palette @param {Look} look */
const colourOf = ({ ink, classes }, { colour }) =>
  colour === "ink" ? ink : classes[Number(colour.replace("class-", ""))];

/** The steps up to `step`. A path that is blowing up is cut where it is far out of sight. @param {Shown} shown @param {Descent} path @param {number} reaches How far out it may go. */
function pathOf({ landscape, layer, step }, { w1, w2, loss, penalty }, reaches) {
  const isNear = (/** @type {number} */ n) =>
    Math.max(Math.abs(w1[n]), Math.abs(w2[n])) <= reaches * reachOf(landscape);
  const steps = [...w1.keys()].slice(0, step + 1);
  return {
    x: steps.map((n) => (isNear(n) ? w1[n] : null)),
    y: steps.map((n) => (isNear(n) ? w2[n] : null)),
    z: steps.map((n) => (isNear(n) ? heightOf(layer, loss[n], penalty[n]) : null)),
  };
}

/** @param {Shown} shown @returns {LowestPoint | null} */
function lowestOf({ landscape, layer }) {
  const point = { loss: landscape.lowest_loss, penalty: null, sum: landscape.lowest }[layer];
  return point?.on_edge ? null : point;
}

/** @param {Shown} shown @param {Size} size @returns {Figure} */
export function contourFigure(shown, size) {
  const { palette, landscape, layer } = shown;
  const { weights, lowest } = landscape;
  const values = heights(landscape, layer);
  const floor = Math.min(...values.flat());
  const span = Math.max(...values.flat()) - floor;
  const colour = palette[COLOURS[layer]];
  const grid = { type: "contour", x: weights, y: weights, showscale: false, autocontour: false };
  const name = t(`landscape.layer.${layer}`);
  const ground = {
    ...grid,
    // By the square root, a bowl's rings are evenly spaced and the bottom of a valley shows.
    z: values.map((row) => row.map((value) => Math.sqrt((value - floor) / (span || 1)))),
    customdata: values,
    contours: { start: 0.5 / LEVELS, end: 1, size: 1 / LEVELS },
    colorscale: [0, 1].map((end) => [end, blend(palette.card, colour, 0.03 + 0.42 * end)]),
    line: { color: faded(colour, 0.55), width: 0.7, smoothing: 0 },
    hovertemplate: `w₁ %{x:.3~g}, w₂ %{y:.3~g}<br>${name} %{customdata:.3~g}<extra></extra>`,
  };
  // L0 is flat but for its grooves, where every contour line would fall on the same spot.
  const isTerraced = layer === "penalty" && values[0][0] === values[1][1];
  /** @type {Trace[]} */
  const data = span > 0 ? [isTerraced ? { ...ground, type: "heatmap" } : ground] : [];
  if (layer === "loss" && hasPenalty(landscape) && !lowest.on_edge)
    data.push(touchingRing(shown, grid));

  /** @param {string} uid @param {unknown} across @param {unknown} up @param {Trace} marker */
  const mark = (uid, across, up, marker) => ({
    type: "scatter",
    uid,
    x: [across],
    y: [up],
    marker,
    ...SILENT,
  });
  const rim = { color: palette.ink, width: 1.5 };
  // Several paths are told apart by the shapes of their markers, which need the room.
  const [small, large] = landscape.other_paths.length ? [6, 12] : [4, 8];
  const ends = descentsOf(landscape).map(({ path, look }, index) => {
    const { x, y } = pathOf(shown, path, 1000);
    const [color, { dash, symbol }] = [colourOf(palette, look), look];
    const size = x.map((_, n) => (n < MOST_DOTS ? small : 0));
    const marker = { symbol, size, opacity: 1, line: { width: 0 } };
    const more = { uid: `path${index || ""}`, mode: "lines+markers", marker, ...SILENT };
    data.push(line("", x, y, { color, dash, width: 1.4, simplify: false }, more));
    return mark(`now${index || ""}`, x.at(-1), y.at(-1), { symbol, size: large, color });
  });
  const { w1, w2 } = landscape.path;
  data.push(mark("start", w1[0], w2[0], { size: 11, color: palette.card, line: rim }));
  const star = lowestOf(shown);
  if (star)
    data.push(
      mark("lowest", star.w1, star.w2, {
        symbol: "star-open",
        size: 17,
        color: palette.pin,
        line: { width: 1.5 },
      }),
    );
  data.push(...ends);

  const reach = reachOf(landscape);
  /** @param {string} title */
  const edge = (title) =>
    axis(palette, title, { range: [-reach, reach], fixedrange: true, showgrid: false, nticks: 6 });
  const zeroLines = [
    ["x", "y"],
    ["y", "x"],
  ].map(([along, at]) => ({
    type: "line",
    layer: "between",
    [`${along}0`]: -reach,
    [`${along}1`]: reach,
    [`${at}0`]: 0,
    [`${at}1`]: 0,
    line: { color: faded(palette.ink, 0.25), width: 1 },
  }));
  const { side: _, ...margin } = squareMargin(size);
  return {
    data,
    layout: {
      ...baseLayout(palette, layer, margin),
      dragmode: false,
      xaxis: edge("w₁"),
      yaxis: edge("w₂"),
      shapes: zeroLines,
    },
  };
}

/** The penalty's contour through the lowest point. A contour of the loss touches it there. @param {Shown} shown @param {Trace} grid @returns {Trace} */
function touchingRing({ palette, landscape }, grid) {
  const level = landscape.lowest.penalty;
  return {
    ...grid,
    uid: "ring",
    z: landscape.penalty,
    contours: { start: level, end: level, size: 1, coloring: "none" },
    line: { color: palette.change, width: 2, dash: "dash", smoothing: 0 },
    ...SILENT,
  };
}

/** @param {Shown} shown @returns {Figure} */
export function surfaceFigure(shown) {
  const { palette, landscape, layer } = shown;
  const name = t(`landscape.layer.${layer}`);
  const colour = palette[COLOURS[layer]];
  const z = heights(landscape, layer);
  const ground = {
    type: "surface",
    x: landscape.weights,
    y: landscape.weights,
    z,
    colorscale: [0, 1].map((end) => [end, blend(palette.card, colour, 0.2 + 0.7 * end)]),
    showscale: false,
    opacity: 0.8,
    contours: {
      x: { highlight: false },
      y: { highlight: false },
      z: { show: true, color: colour, highlight: false },
    },
    hovertemplate: `w₁ %{x:.3~g}, w₂ %{y:.3~g}<br>${name} %{z:.3~g}<extra></extra>`,
  };
  const descents = descentsOf(landscape).map(({ path, look }, index) => {
    const points = pathOf(shown, path, 1);
    const [color, { dash, symbol }] = [colourOf(palette, look), look];
    // In 3D, Plotly draws an x about twice as large as the other symbols.
    const scale = symbol === "x" ? 0.5 : 1;
    const last = points.x.length - 1;
    const size = points.x.map((_, n) => {
      if (n === last) return scale * 12;
      return n < MOST_DOTS ? scale * 5 : 0;
    });
    return {
      type: "scatter3d",
      uid: `path${index || ""}`,
      ...points,
      line: { color, dash, width: 4 },
      marker: { color, symbol, size, opacity: 1, line: { width: 0 } },
      mode: "lines+markers",
      hoverinfo: "skip",
    };
  });
  const edge = (/** @type {string} */ text) => ({
    title: { text },
    gridcolor: blend(palette.card, palette.muted, 0.4),
    zeroline: false,
    showspikes: false,
  });
  const scene = {
    xaxis: edge("w₁"),
    yaxis: edge("w₂"),
    zaxis: edge(name),
    aspectmode: "manual",
    aspectratio: { x: 1, y: 1, z: 0.6 },
    camera: { eye: { x: 0.9, y: -1.05, z: 0.95 }, center: { x: 0, y: 0, z: -0.15 } },
    dragmode: "turntable",
  };
  return {
    data: [ground, ...descents],
    layout: { ...baseLayout(palette, "surface", { l: 0, r: 0, t: 0, b: 0 }), scene },
  };
}

/** Filled contours lie on top of one another, so their colours must be solid. @param {string} ground @param {string} colour @param {number} share */
function blend(ground, colour, share) {
  const [from, to] = [ground, colour].map(channels);
  return `rgb(${from.map((value, index) => Math.round(value + share * (to[index] - value)))})`;
}
