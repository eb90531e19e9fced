// The only module that calls Plotly.

/** @import { Figure } from "./parts.js" */
/** @import { Size } from "./turns.js" */
import { takeTurns } from "./turns.js";

/**
 * @typedef {object} Chart
 * @property {any} element Plotly adds `layout` and `on` to it.
 * @property {(size: Size) => Figure | null} figure
 * @property {() => void} invalidate Asks for a redraw.
 * @property {{of: string, ranges: Record<string, number[]>} | null} zoom What the user zoomed to.
 */

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
};
const EXPORT_SIZE = { width: 900, height: 600 };

/** @type {Set<Chart>} */
const charts = new Set();
/** @type {any} */
let Plotly;

function takePlotly() {
  Plotly = /** @type {any} */ (window).Plotly;
  for (const chart of charts) chart.invalidate();
}

// Nothing waits for its script, which may arrive before this file or long after the run has begun.
document.getElementById("plotly")?.addEventListener("load", takePlotly);
takePlotly();

/**
 * Draws a figure in `element` for as long as `signal` lasts.
 * @param {AbortSignal} signal
 * @param {HTMLElement} element Its size is set by the style sheet.
 * @param {(size: Size) => Figure | null} figure Called when the chart's turn comes. Null keeps what is there.
 * @param {number} perSecond The most redraws that it needs.
 * @returns {() => void} Call it when the figure has changed.
 */
export function mountChart(signal, element, figure, perSecond) {
  const invalidate = takeTurns(signal, element, (size) => draw(chart, size), perSecond);
  /** @type {Chart} */
  const chart = { element, figure, invalidate, zoom: null };
  charts.add(chart);
  signal.addEventListener("abort", () => {
    charts.delete(chart);
    // Plotly finishes a redraw in later tasks, and fails if the chart has gone by then.
    setTimeout(() => Plotly?.purge(element), 500);
  });
  return invalidate;
}

/** @param {Chart} chart @param {Size} size @returns {boolean} */
function draw(chart, size) {
  const figure = Plotly && chart.figure(size);
  if (!figure) return false;
  const first = !chart.element.layout;
  Plotly.react(chart.element, figure.data, { ...zoomed(chart, figure.layout), ...size }, CONFIG);
  if (first) followZoom(chart);
  if (first) announcePicks(chart);
  return true;
}

/** A click on a point or a cell bubbles up as a `pick` event, with its `x` and `y`. @param {Chart} chart */
function announcePicks({ element }) {
  element.on("plotly_click", (/** @type {{points: object[]}} */ { points: [detail] }) =>
    element.dispatchEvent(new CustomEvent("pick", { detail, bubbles: true })),
  );
}

/** Plotly forgets a zoom when the figure's own range moves, and ours move. @param {Chart} chart */
function followZoom(chart) {
  const { element } = chart;
  element.on("plotly_relayout", (/** @type {object} */ changed) => {
    const axes = Object.keys(changed).flatMap((key) => key.match(/^\w+(?=\.range)/) ?? []);
    const ranges = Object.fromEntries(axes.map((axis) => [axis, [...element.layout[axis].range]]));
    chart.zoom = { of: element.layout.uirevision, ranges: { ...chart.zoom?.ranges, ...ranges } };
    chart.invalidate();
  });
  element.on("plotly_doubleclick", () => {
    chart.zoom = null;
    chart.invalidate();
  });
}

/** @param {Chart} chart @param {Figure["layout"]} layout */
function zoomed(chart, layout) {
  if (chart.zoom?.of !== layout.uirevision) chart.zoom = null;
  const axes = Object.entries(chart.zoom?.ranges ?? {}).map(([axis, range]) => [
    axis,
    { ...layout[axis], range, autorange: false },
  ]);
  return { ...layout, ...Object.fromEntries(axes) };
}

/** The `data-chart` names of the charts on the page. */
export const chartNames = () => [...charts].map((chart) => String(chart.element.dataset.chart));

/**
 * A chart as a picture that stands alone: on a solid ground, with a legend of its own.
 * @param {string} name @param {"png" | "svg"} format @param {string} ground
 * @returns {Promise<string | null>} A data URL.
 */
export async function chartImage(name, format, ground) {
  const figure = [...charts]
    .find((chart) => chart.element.dataset.chart === name)
    ?.figure(EXPORT_SIZE);
  if (!figure || !Plotly) return null;
  const layout = {
    ...figure.layout,
    ...figure.forExport?.(),
    paper_bgcolor: ground,
    showlegend: true,
    // It stands clear of the labels above the plot, and the margin grows to hold all its lines.
    legend: { orientation: "h", x: 0, y: 1.06, yanchor: "bottom" },
    margin: { ...figure.layout.margin, t: 28, b: 48, autoexpand: true },
  };
  const scale = format === "png" ? 2 : 1;
  return Plotly.toImage({ data: figure.data, layout }, { format, scale, ...EXPORT_SIZE });
}
