// One measure of each layer, step by step, beside the twin's.

/** @import { State } from "../state/store.js" */
/** @import { Figure, Trace } from "./parts.js" */
/** @import { Size } from "./turns.js" */
import { t } from "../i18n/index.js";
import { layerName } from "../i18n/names.js";
import { clamped, mean } from "../maths.js";
import { drawnTwin } from "../state/selectors.js";
import { axis, baseLayout, DOTTED, line, spread } from "./parts.js";
import { series, stepAxis, stepMarkers, twinHistory } from "./steps.js";
import { brief, evenTicks, logTicks } from "./ticks.js";

export const MEASURES = [
  "gradient_rms",
  "weight_rms",
  "update_ratio",
  "activation_mean",
  "activation_variance",
];
/** More rows than this would be too thin to read. */
export const MOST_ROWS = 4;
const MARGIN = { l: 60, t: 18, r: 66, b: 36 };
/** The height of a tick's label, which is also the space between two rows. */
const TICK_PIXELS = 12;

/** The layers that get a row: neighbours from `first` on, or with null, evenly spread. @param {number} count @param {number | null} first */
export function layersShown(count, first) {
  if (first === null || count <= MOST_ROWS) return spread(count, MOST_ROWS);
  return Array.from({ length: MOST_ROWS }, (_, row) => Math.min(first, count - MOST_ROWS) + row);
}

/** In so low a row Plotly would put one tick, from which no size can be read. @param {Trace[]} traces @param {boolean} isLog @param {number} pixels */
function sharedScale(traces, isLog, pixels) {
  const drawn = traces.flatMap((trace) => trace.y).filter((y) => y !== null && (y > 0 || !isLog));
  const values = drawn.length ? drawn : [1];
  const most = clamped(Math.floor(pixels / TICK_PIXELS) + 1, 3, 7);
  const ticks = (isLog ? logTicks : evenTicks)(Math.min(...values), Math.max(...values), most);
  const ends = [ticks[0], ticks[ticks.length - 1]];
  return {
    type: isLog ? "log" : "linear",
    range: isLog ? ends.map(Math.log10) : ends,
    fixedrange: true,
    tickvals: ticks,
    ticktext: ticks.map(brief),
  };
}

/** A row for each layer, all on one scale. @param {State} state @param {Size} size @returns {Figure | null} */
export function overTimeFigure(state, size) {
  const { run, palette, view } = state;
  if (!run?.scene) return null;
  const count = run.scene.widths.length - 1;
  const layers = layersShown(count, view.overTimeFrom);
  const drawn = drawnTwin(state);
  const twin = drawn?.run.scene?.widths.length === count + 1 ? drawn : null;
  const data = layers.flatMap((layer, row) => {
    const column = `layers.${layer}.${view.overTime}`;
    const name = layerName(layer, count);
    const place = { yaxis: `y${row ? row + 1 : ""}`, showlegend: false };
    const own = series(state, run.history, column);
    const traces = [line(name, own.x, own.y, { color: palette.ink, width: 1.5 }, place)];
    if (!twin || twin.run.step < (twin.since ?? 0)) return traces;
    const other = series(state, twinHistory(twin), column, twin.since ?? 0);
    const style = { color: palette.muted, ...DOTTED };
    return [line(t("twin.name"), other.x, other.y, style, place), ...traces];
  });
  const height = Math.max(size.height - MARGIN.t - MARGIN.b, 2 * TICK_PIXELS * layers.length);
  const pitch = (height + TICK_PIXELS) / layers.length;
  const scale = sharedScale(data, view.overTime !== "activation_mean", pitch - TICK_PIXELS);
  const domainOf = (/** @type {number} */ row) =>
    [(row + 1) * pitch - TICK_PIXELS, row * pitch].map((down) => Math.max(0, 1 - down / height));
  const rows = layers.map((_, row) => [
    `yaxis${row ? row + 1 : ""}`,
    axis(palette, "", {
      ...scale,
      domain: domainOf(row),
      tickfont: { size: 9 },
      matches: row ? "y" : undefined,
    }),
  ]);
  // A row is too low for a title of its own, so the rows share one and are named on the right.
  const onPaper = { xref: "paper", yref: "paper", showarrow: false, yanchor: "middle" };
  const annotations = [
    {
      ...onPaper,
      text: t(`measure.${view.overTime}`),
      x: 0,
      y: 0.5,
      xanchor: "center",
      xshift: -48,
      textangle: -90,
      font: { size: 12 },
    },
    ...layers.map((layer, row) => ({
      ...onPaper,
      text: layerName(layer, count),
      x: 1,
      y: mean(domainOf(row)),
      xanchor: "left",
    })),
  ];
  const xaxis = stepAxis(state, run, twin, data.at(-1)?.yaxis);
  return {
    data,
    layout: {
      ...baseLayout(palette, `${run.id} ${layers} ${view.inEpochs} ${view.overTime}`, MARGIN),
      hovermode: "x",
      xaxis,
      ...Object.fromEntries(rows),
      annotations,
      shapes: stepMarkers(state, run, xaxis.range[1]),
    },
  };
}
