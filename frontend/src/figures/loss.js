// Training and validation loss above. Below, the gap between them, a score or the learning rate.

/** @import { Side } from "../../types/api" */
/** @import { State } from "../state/store.js" */
/** @import { History, Tracked } from "../state/tracked.js" */
/** @import { Figure, Trace } from "./parts.js" */
/** @import { Size } from "./turns.js" */
/** @import { Series } from "./steps.js" */
import { whole } from "../i18n/format.js";
import { t } from "../i18n/index.js";
import { drawnTwin } from "../state/selectors.js";
import { rowsBefore } from "../state/tracked.js";
import { faded } from "./palette.js";
import { axis, baseLayout, DOTTED, escaped, LOG_AXIS, labels, line, SILENT } from "./parts.js";
import { pinLetters, pinStyle } from "./pins.js";
import { series, stepAxis, stepLength, stepMarkers, twinHistory } from "./steps.js";

/**
 * @typedef {object} Curve
 * @property {string} column Of the history.
 * @property {string} readout The number above the chart that hides it.
 * @property {"train" | "validation" | "ink"} colour
 * @property {"y" | "y2"} yaxis
 * @property {number} width
 */

export const CURVES = /** @type {const} */ ({
  train_loss: { colour: "train", yaxis: "y", width: 1.5 },
  val_loss: { colour: "validation", yaxis: "y", width: 2.4 },
  gap: { colour: "ink", yaxis: "y2", width: 2 },
});
/** Past this multiple of a plain guess's loss, a linear axis would show only the spike. */
const HUGE_LOSS = 50;
const MARGIN = { t: 18, r: 22, b: 20 };
/** The share of the chart's height that lies between its two plots. */
const BETWEEN_PLOTS = 0.07;

/** The score that the history holds. @param {State} state */
export const scoreName = ({ run }) => (run?.scene?.task === "regression" ? "r2" : "accuracy");

/** @param {keyof typeof CURVES} column @returns {Curve} */
const curveOf = (column) => ({ column, readout: column, ...CURVES[column] });

/** What the lower plot holds, its share of the height, and its axis. @param {State} state @returns {{curves: Curve[], share: number, title: string, scale: object}} */
function lowerPlot(state) {
  if (state.view.lowerPlot === "score") {
    const score = scoreName(state);
    /** @param {"train" | "val"} split @returns {Curve} */
    const curve = (split) => ({
      ...curveOf(`${split}_loss`),
      column: `${split}_${score}`,
      yaxis: "y2",
    });
    // R² has no floor, and its first steps would flatten the rest.
    const scale =
      score === "r2"
        ? { autorangeoptions: { clipmin: -1, include: [0, 1] } }
        : { tickformat: "~%" };
    const curves = [curve("train"), curve("val")];
    return { curves, share: 0.46, title: t(`metric.${score}`), scale: { nticks: 5, ...scale } };
  }
  const fromZero = { rangemode: "tozero", exponentformat: "e" };
  if (state.view.lowerPlot === "learning_rate") {
    const curves = [{ ...curveOf("gap"), column: "learning_rate", readout: "learning_rate" }];
    const scale = { ...fromZero, nticks: 4, tickformat: "~g" };
    return { curves, share: 0.4, title: t("curve.learning_rate"), scale };
  }
  // Left to itself, the axis would blow rounding errors up into a gap.
  const autorangeoptions = { include: 0.2 * (state.run?.scene?.guess_loss ?? 0) };
  const scale = { ...fromZero, nticks: 3, autorangeoptions };
  return { curves: [curveOf("gap")], share: 0.25, title: t("curve.gap"), scale };
}

/** @param {History} history @param {State} state */
function isHuge(history, { run }) {
  const huge = HUGE_LOSS * (run?.scene?.guess_loss ?? Infinity);
  return [history.train_loss, history.val_loss].some((losses) =>
    losses?.some((loss) => Number(loss) > huge),
  );
}

/** A gap can be negative, so it has no log axis, and that of a run that blew up would flatten the others. @param {Curve} curve @param {History} history @param {State} state */
const wouldFlatten = ({ column }, history, state) => column === "gap" && isHuge(history, state);

/** @param {State} state */
const visibleTwin = (state) => (state.view.hiddenCurves.includes("twin") ? null : drawnTwin(state));

/** Those whose loss is of the run's kind. @param {State} state */
const drawnPins = ({ pins, run }) => pins.filter((pin) => pin.run.scene?.loss === run?.scene?.loss);

/** @param {State} state */
export function usesLogScale(state) {
  const twin = visibleTwin(state);
  const pinned = drawnPins(state).map((pin) => pin.run.history);
  const histories = [state.run?.history, twin && twinHistory(twin), ...pinned];
  return state.view.logLoss ?? histories.some((history) => history && isHuge(history, state));
}

/** @param {State} state @param {Size} size @returns {Figure | null} */
export function lossFigure(state, size) {
  const { run, palette, view } = state;
  if (!run?.scene) return null;
  const lower = lowerPlot(state);
  const curves = [curveOf("train_loss"), curveOf("val_loss"), ...lower.curves];
  const shown = curves.filter(({ readout }) => !view.hiddenCurves.includes(readout));
  const pinned = pinnedCurves(state, curves);
  const traces = [
    ...pinned.map(({ name, curve: { column, yaxis }, x, y }) =>
      line(`${escaped(name)}, ${t(`curve.${column}`)}`, x, y, pinStyle(palette), {
        yaxis,
        showlegend: yaxis === "y",
      }),
    ),
    ...shown.flatMap((curve) => bandTraces(state, curve)),
    ...shown.flatMap((curve) => twinTraces(state, curve)),
    ...shown.map((curve, index) => {
      const { column, colour, yaxis, width } = curve;
      const { x, y } = withTip(state, run, column);
      const shadesGap = column === "val_loss" && index > 0 && !state.comparison;
      const shade = shadesGap && { fill: "tonexty", fillcolor: faded(palette.validation, 0.11) };
      const style = { color: palette[colour], width };
      return line(t(`curve.${column}`), x, y, style, { yaxis, uid: column, ...shade });
    }),
  ];
  const ends = pinned.map(({ x }) => x.at(-1) ?? 0);
  const xaxis = stepAxis(state, run, visibleTwin(state), "y2", ends);
  const isLog = usesLogScale(state);
  const shares = { y: 1 - lower.share - BETWEEN_PLOTS, y2: lower.share };
  const letters = Object.entries(shares).flatMap(([yaxis, share]) =>
    pinLetters(
      palette,
      pinned.filter(({ curve }) => curve.yaxis === yaxis),
      {
        yaxis,
        isLog: isLog && yaxis === "y",
        fromZero: yaxis === "y" ? !isLog : view.lowerPlot !== "score",
        pixels: share * (size.height - MARGIN.t - MARGIN.b),
        end: xaxis.range[1],
        traces: traces.filter((trace) => trace.yaxis === yaxis),
      },
    ),
  );
  // A run that blew up at once has a single point, and its ticks would read 2.25×10¹⁴, 2.3×10¹⁴.
  const reach = run.divergence ? { autorangeoptions: { include: run.scene.guess_loss } } : {};
  const scale = isLog ? { ...LOG_AXIS, ...reach } : { rangemode: "tozero", nticks: 6 };
  // For a gap such as −2e+41, or a rate such as 0.00025.
  const room = run.divergence || view.lowerPlot === "learning_rate" ? { l: 66 } : {};
  // A zoom is forgotten when an axis changes its meaning.
  const meanings = [isLog && "log", view.inEpochs && "epochs", view.lowerPlot.replace("gap", "")];
  const identity = [run.id, ...meanings.filter(Boolean)].join(" ");
  return {
    data: [...traces, ...letters, ...bestStepTraces(state, run)],
    layout: {
      ...baseLayout(palette, identity, { ...MARGIN, ...room }),
      hovermode: "x",
      // On the page, the menu of units stands in for this axis's title.
      xaxis: { ...xaxis, title: { text: "" } },
      yaxis: axis(palette, t(`loss.${run.scene.loss}`), { domain: [1 - shares.y, 1], ...scale }),
      yaxis2: axis(palette, lower.title, { domain: [0, lower.share], ...lower.scale }),
      shapes: stepMarkers(state, run, xaxis.range[1]),
    },
    forExport: () => ({ xaxis }),
  };
}

/** Where early stopping's held-out rows did best. @param {State} state @param {Tracked} run @returns {Trace[]} */
function bestStepTraces(state, { frame, history }) {
  const best = frame?.early_stopping?.best_step;
  if (best === undefined) return [];
  const loss = history.val_loss?.[Math.min(rowsBefore(history, best), history.step.length - 1)];
  return [
    labels({
      uid: "best_step",
      x: [best * stepLength(state, history)],
      y: [loss],
      text: [`${t("loss.best_step", { step: whole(best) })}<br> `],
      mode: "markers+text",
      marker: { symbol: "triangle-down", size: 9, color: state.palette.ink },
      textposition: "top right",
      textfont: { color: state.palette.ink },
    }),
  ];
}

/** History is recorded at only some steps, so the newest frame is the tip. @param {State} state @param {Tracked} run @param {string} column @param {number} [from] @returns {Series} */
function withTip(state, { history, frame }, column, from) {
  const { x, y } = series(state, history, column, from);
  if (!frame || frame.step <= (history.step.at(-1) ?? -1)) return { x, y };
  const { train_loss, val_loss, gap, learning_rate, metrics } = frame;
  const scores = { val_accuracy: metrics.accuracy, val_r2: metrics.r2 };
  /** @type {Record<string, number | null | undefined>} */
  const newest = { train_loss, val_loss, gap, learning_rate, ...scores };
  const tip = newest[column];
  if (tip === undefined) return { x, y };
  return { x: [...x, frame.step * stepLength(state, history)], y: [...y, tip] };
}

/** @param {State} state @param {Curve} curve @returns {Trace[]} */
function twinTraces(state, curve) {
  const twin = visibleTwin(state);
  if (!twin || wouldFlatten(curve, twinHistory(twin), state)) return [];
  const since = twin.since ?? 0;
  if (twin.run.step < since) return [];
  const { column, colour, yaxis } = curve;
  const { x, y } = withTip(state, { ...twin.run, history: twinHistory(twin) }, column, since);
  const name = t("curve.of_twin", { curve: t(`curve.${column}`) });
  const style = { color: state.palette[colour], ...DOTTED };
  return [line(name, x, y, style, { yaxis, uid: `twin_${column}`, mode: "lines" })];
}

/** From the lowest seed to the highest: filled for the run, hatched for its twin. @param {State} state @param {Curve} curve @returns {Trace[]} */
function bandTraces(state, { column, colour, yaxis }) {
  const { comparison, palette, run, twin } = state;
  if (!comparison || !run || !twin || !(column in CURVES)) return [];
  /** @param {Side} side @param {History} history @param {Trace} more */
  const band = (side, history, more) => {
    const { low, high } = side[/** @type {keyof typeof CURVES} */ (column)];
    const length = stepLength(state, history);
    const x = [...side.step, ...side.step.toReversed()].map((step) => step * length);
    const look = { fill: "toself", connectgaps: true, mode: "lines", yaxis, ...SILENT, ...more };
    return line("", x, [...high, ...low.toReversed()], { width: 0 }, look);
  };
  const fillpattern = { shape: "/", size: 6, solidity: 0.12, fgcolor: faded(palette[colour], 0.7) };
  return [
    band(comparison.against, twinHistory(twin), { fillcolor: "rgba(0,0,0,0)", fillpattern }),
    band(comparison.run, run.history, { fillcolor: faded(palette[colour], 0.2) }),
  ];
}

/** A pin shows all but its training curves. @param {State} state @param {Curve[]} curves */
function pinnedCurves(state, curves) {
  return drawnPins(state).flatMap(({ name, run }) =>
    curves
      .filter((curve) => curve.colour !== "train" && !wouldFlatten(curve, run.history, state))
      .map((curve) => ({ name, curve, ...withTip(state, run, curve.column) })),
  );
}
