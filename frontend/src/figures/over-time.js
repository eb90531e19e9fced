// One measure of each layer, step by step, beside the twin's.

/** @import { State } from "../state/store.js" */
/** @import { Figure } from "./parts.js" */
import { t } from "../i18n/index.js";
import { layerName } from "../i18n/names.js";
import { mean } from "../maths.js";
import { changesOf, drawnTwin } from "../state/selectors.js";
import { axis, baseLayout, DOTTED, LOG_AXIS, line, spread } from "./parts.js";
import { series, stepAxis, stepMarkers, twinHistory } from "./steps.js";

export const MEASURES = ["gradient_rms", "weight_rms", "activation_mean", "activation_variance"];
/** More rows than this would be too thin to read. */
export const MOST_ROWS = 4;

/** The layers that get a row: neighbours from `first` on, or with null, evenly spread. @param {number} count @param {number | null} first */
export function layersShown(count, first) {
  if (first === null || count <= MOST_ROWS) return spread(count, MOST_ROWS);
  return Array.from({ length: MOST_ROWS }, (_, row) => Math.min(first, count - MOST_ROWS) + row);
}

/** A row for each layer, all on one scale. @param {State} state @returns {Figure | null} */
export function overTimeFigure(state) {
  const { run, palette, view, past } = state;
  if (!run?.scene) return null;
  const count = run.scene.widths.length - 1;
  const layers = layersShown(count, view.overTimeFrom);
  const drawn = drawnTwin(state);
  const twin = drawn?.run.scene?.widths.length === count + 1 ? drawn : null;
  const data = layers.flatMap((layer, row) => {
    const column = `layers.${layer}.${view.overTime}`;
    const name = layerName(layer, count);
    const place = { yaxis: `y${row ? row + 1 : ""}`, showlegend: false };
    const own = series(run.history, column);
    const traces = [line(name, own.x, own.y, { color: palette.ink, width: 1.5 }, place)];
    if (!twin || twin.run.step < (twin.since ?? 0)) return traces;
    const other = series(twinHistory(twin), column, twin.since ?? 0);
    const style = { color: palette.muted, ...DOTTED };
    return [line(t("twin.name"), other.x, other.y, style, place), ...traces];
  });
  const scale = view.overTime === "activation_mean" ? {} : LOG_AXIS;
  const domainOf = (/** @type {number} */ row) => [
    1 - (row + 0.84) / layers.length,
    1 - row / layers.length,
  ];
  const rows = layers.map((_, row) => [
    `yaxis${row ? row + 1 : ""}`,
    axis(palette, "", {
      ...scale,
      domain: domainOf(row),
      nticks: 2,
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
  const xaxis = stepAxis(palette, run, data.at(-1)?.yaxis);
  return {
    data,
    layout: {
      ...baseLayout(palette, `${run.id} ${layers} ${view.overTime}`, { l: 60, t: 18, r: 66 }),
      hovermode: "x",
      xaxis,
      ...Object.fromEntries(rows),
      annotations,
      shapes: stepMarkers(palette, changesOf(state), past?.step, xaxis.range[1]),
    },
  };
}
