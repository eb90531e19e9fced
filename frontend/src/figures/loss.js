// Training and validation loss above, the gap between them below.

/** @import { Side } from "../../types/api" */
/** @import { State } from "../state/store.js" */
/** @import { History, Tracked } from "../state/tracked.js" */
/** @import { Figure, Trace } from "./parts.js" */
/** @import { Series } from "./steps.js" */
import { whole } from "../i18n/format.js";
import { t } from "../i18n/index.js";
import { changesOf, drawnTwin } from "../state/selectors.js";
import { rowsBefore } from "../state/tracked.js";
import { faded } from "./palette.js";
import { axis, baseLayout, DOTTED, LOG_AXIS, labels, line, SILENT } from "./parts.js";
import { series, stepAxis, stepMarkers, twinHistory } from "./steps.js";

/** @typedef {"train_loss" | "val_loss" | "gap"} Column */

export const CURVES = /** @type {const} */ ({
  train_loss: { colour: "train", yaxis: "y", width: 1.5 },
  val_loss: { colour: "validation", yaxis: "y", width: 2.4 },
  gap: { colour: "ink", yaxis: "y2", width: 2 },
});
/** Past this multiple of a plain guess's loss, a linear axis would show only the spike. */
const HUGE_LOSS = 50;

/** @param {History} history @param {State} state */
function isHuge(history, { run }) {
  const huge = HUGE_LOSS * (run?.scene?.guess_loss ?? Infinity);
  return [history.train_loss, history.val_loss].some((losses) =>
    losses?.some((loss) => Number(loss) > huge),
  );
}

/** @param {State} state */
const visibleTwin = (state) => (state.view.hiddenCurves.includes("twin") ? null : drawnTwin(state));

/** @param {State} state */
export function usesLogScale(state) {
  const twin = visibleTwin(state);
  const histories = [state.run?.history, twin && twinHistory(twin)];
  return state.view.logLoss ?? histories.some((history) => history && isHuge(history, state));
}

/** @param {State} state @returns {Figure | null} */
export function lossFigure(state) {
  const { run, palette, view, past } = state;
  if (!run?.scene) return null;
  const columns = /** @type {Column[]} */ (Object.keys(CURVES)).filter(
    (column) => !view.hiddenCurves.includes(column),
  );
  const data = [
    ...pinTraces(state),
    ...columns.flatMap((column) => bandTraces(state, column)),
    ...columns.flatMap((column) => twinTraces(state, column)),
    ...columns.map((column, index) => {
      const { x, y } = withTip(run, column);
      const { colour, yaxis, width } = CURVES[column];
      const shadesGap = column === "val_loss" && index > 0 && !state.comparison;
      const shade = shadesGap && { fill: "tonexty", fillcolor: faded(palette.validation, 0.11) };
      const style = { color: palette[colour], width };
      return line(t(`curve.${column}`), x, y, style, { yaxis, uid: column, ...shade });
    }),
    ...bestStepTraces(run, palette),
  ];
  const xaxis = stepAxis(palette, run, "y2");
  const log = usesLogScale(state);
  const scale = log ? LOG_AXIS : { rangemode: "tozero", nticks: 6 };
  const room = run.divergence ? { l: 66 } : {}; // For a gap such as −2e+41.
  return {
    data,
    layout: {
      ...baseLayout(palette, log ? `${run.id} log` : run.id, { t: 18, r: 22, ...room }),
      hovermode: "x",
      xaxis,
      yaxis: axis(palette, t(`loss.${run.scene.loss}`), { domain: [0.32, 1], ...scale }),
      yaxis2: axis(palette, t("curve.gap"), {
        domain: [0, 0.25],
        rangemode: "tozero",
        nticks: 3,
        exponentformat: "e",
        // Left to itself, the axis would blow rounding errors up into a gap.
        autorangeoptions: { include: 0.2 * run.scene.guess_loss },
      }),
      shapes: stepMarkers(palette, changesOf(state), past?.step, xaxis.range[1]),
    },
  };
}

/** Where early stopping's held-out rows did best. @param {Tracked} run @param {State["palette"]} palette @returns {Trace[]} */
function bestStepTraces({ frame, history }, palette) {
  const best = frame?.early_stopping?.best_step;
  if (best === undefined) return [];
  const loss = history.val_loss?.[Math.min(rowsBefore(history, best), history.step.length - 1)];
  const mark = {
    mode: "markers+text",
    marker: { symbol: "triangle-down", size: 9, color: palette.ink },
    textposition: "top right",
    textfont: { color: palette.ink },
  };
  return [
    labels({
      uid: "best_step",
      x: [best],
      y: [loss],
      text: [`${t("loss.best_step", { step: whole(best) })}<br> `],
      ...mark,
    }),
  ];
}

/** History is recorded at only some steps, so the newest frame is the tip. @param {Tracked} run @param {Column} column @param {number} [from] @returns {Series} */
function withTip({ history, frame }, column, from) {
  const { x, y } = series(history, column, from);
  if (!frame || frame.step <= (x.at(-1) ?? -1)) return { x, y };
  return { x: [...x, frame.step], y: [...y, frame[column]] };
}

/** @param {State} state @param {Column} column @returns {Trace[]} */
function twinTraces(state, column) {
  const twin = visibleTwin(state);
  // A gap can be negative, so it has no log axis, and a twin that blew up would flatten the run's.
  if (!twin || (column === "gap" && isHuge(twinHistory(twin), state))) return [];
  const since = twin.since ?? 0;
  if (twin.run.step < since) return [];
  const { x, y } = withTip({ ...twin.run, history: twinHistory(twin) }, column, since);
  const { colour, yaxis } = CURVES[column];
  const name = t("curve.of_twin", { curve: t(`curve.${column}`) });
  const style = { color: state.palette[colour], ...DOTTED };
  return [line(name, x, y, style, { yaxis, uid: `twin_${column}`, mode: "lines" })];
}

/** From the lowest seed to the highest: filled for the run, hatched for its twin. @param {State} state @param {Column} column @returns {Trace[]} */
function bandTraces({ comparison, palette }, column) {
  if (!comparison) return [];
  const { colour, yaxis } = CURVES[column];
  /** @param {Side} side @param {Trace} more */
  const band = (side, more) => {
    const { low, high } = side[column];
    const x = [...side.step, ...side.step.toReversed()];
    const look = { fill: "toself", connectgaps: true, mode: "lines", yaxis, ...SILENT, ...more };
    return line("", x, [...high, ...low.toReversed()], { width: 0 }, look);
  };
  const hatched = { shape: "/", size: 6, solidity: 0.12, fgcolor: faded(palette[colour], 0.7) };
  return [
    band(comparison.against, { fillcolor: "rgba(0,0,0,0)", fillpattern: hatched }),
    band(comparison.run, { fillcolor: faded(palette[colour], 0.2) }),
  ];
}

/** A pin shows its validation loss and gap, if its loss is of the same kind. @param {State} state @returns {Trace[]} */
function pinTraces({ pins, run, palette }) {
  const style = { color: palette.pin, width: 1.4, dash: "7px,3px" };
  return pins
    .filter((pin) => pin.run.scene?.loss === run?.scene?.loss)
    .flatMap(({ name, run: pinned }) => {
      const [loss, gap] = [withTip(pinned, "val_loss"), withTip(pinned, "gap")];
      const title = (/** @type {Column} */ column) => `${name}, ${t(`curve.${column}`)}`;
      const tip = { x: loss.x.slice(-1), y: loss.y.slice(-1), text: [` ${name}`] };
      return [
        line(title("val_loss"), loss.x, loss.y, style),
        line(title("gap"), gap.x, gap.y, style, { yaxis: "y2", showlegend: false }),
        labels({ ...tip, textfont: { color: palette.pin } }),
      ];
    });
}
