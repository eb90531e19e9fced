// A watched run's losses above. Below, the gap, the learning rate or something that it logged.

/** @import { Loop, Session } from "../state/watched.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Figure } from "./parts.js" */
/** @import { Size } from "./turns.js" */
import { t } from "../i18n/index.js";
import { columnName, markText } from "../i18n/watch-names.js";
import { PIN_NAMES } from "../state/comparison.js";
import { watchView } from "../state/watched.js";
import { axis, baseLayout, clipped, escaped, LOG_AXIS, line } from "./parts.js";
import { pinLetters, pinStyle } from "./pins.js";

const MARGIN = { l: 62, t: 20, r: 24, b: 36 };
const DOMAINS = { y: [0.36, 1], y2: [0, 0.28] };
/** Past this multiple of the first loss, a linear axis would show only the spike. */
const HUGE_LOSS = 20;
/** A curve with fewer points than this shows each of them. */
const FEW_POINTS = 25;
const MOST_MARKS = 24;

/** The rows that have a value: most columns have one at only some steps. @param {Loop} run @param {string} column */
function points({ history, frame }, column) {
  const values = Object.hasOwn(history, column) ? history[column] : [];
  const rows = [...values.keys()].filter((row) => values[row] !== null);
  const [x, y] = [rows.map((row) => Number(history.step[row])), rows.map((row) => values[row])];
  // History is recorded at only some steps, so the newest frame is the tip.
  const tip = column === "train_loss" || column === "learning_rate" ? frame[column] : null;
  const hasTip = tip !== null && frame.step > (x.at(-1) ?? 0);
  return hasTip ? { x: [...x, frame.step], y: [...y, tip] } : { x, y };
}

/** A pin shows its validation loss if both runs have one. @param {Loop | null} run @param {Loop} pin */
export const pinnedLoss = (run, pin) =>
  run?.frame.val_loss === null || pin.frame.val_loss === null ? "train_loss" : "val_loss";

/** What the lower plot can show of this run. @param {Loop | null} run */
export const lowerPlots = (run) => [
  ...(run?.history.gap.some((gap) => gap !== null) ? ["gap"] : []),
  ...Object.keys(run?.frame.metrics ?? {}),
  "learning_rate",
];

/** @param {Loop | null} run */
export const lowerPlot = (run) =>
  lowerPlots(run).find((name) => name === watchView.value.lowerPlot) ?? lowerPlots(run)[0];

/** @param {Session} session */
export function usesLogScale(session) {
  const isHuge = (/** @type {Loop | null} */ run) => {
    const losses = run ? points(run, "train_loss").y.map(Number) : [];
    return losses[0] > 0 && losses.some((loss) => loss > HUGE_LOSS * losses[0]);
  };
  const runs = [session.run(), ...session.pins.map(({ followed }) => followed.value.run)];
  return watchView.value.logLoss ?? runs.some(isHuge);
}

/** While the loop runs, the axis doubles now and then, or it would never keep still. @param {Loop} run */
export function axisEnd({ state, step }) {
  const isOpen = state === "running" || state === "paused";
  return isOpen ? 100 * 2 ** Math.ceil(Math.log2(Math.max(1, step / 100))) : Math.max(1, step);
}

/** @param {Palette} palette @param {Session} session @param {Size} size @returns {Figure | null} */
export function watchedLossFigure(palette, session, size) {
  const run = session.run();
  if (!run) return null;
  const lower = lowerPlot(run);
  const curves = [
    { column: "train_loss", yaxis: "y", color: palette.train, width: 1.5 },
    { column: "val_loss", yaxis: "y", color: palette.validation, width: 2.4 },
    { column: lower, yaxis: "y2", color: palette.ink, width: 2 },
  ];
  const pinned = session.pins.flatMap(({ followed: { value } }, number) => {
    const pin = value.run;
    if (!pin) return [];
    const loss = pinnedLoss(run, pin);
    const name = PIN_NAMES[number];
    return [
      { name, column: loss, yaxis: "y", ...points(pin, loss) },
      { name, column: lower, yaxis: "y2", ...points(pin, lower) },
    ];
  });
  const traces = [
    ...pinned.map(({ name, column, yaxis, x, y }) => {
      const more = { yaxis, uid: `pin_${name}_${yaxis}` };
      return line(`${name}, ${escaped(columnName(column))}`, x, y, pinStyle(palette), more);
    }),
    ...curves.map(({ column, yaxis, color, width }) => {
      const { x, y } = points(run, column);
      const mode = x.length < FEW_POINTS ? "lines+markers" : "lines";
      const more = { yaxis, mode, uid: yaxis === "y" ? column : "lower", cliponaxis: false };
      return line(escaped(columnName(column)), x, y, { color, width }, more);
    }),
  ];
  const end = Math.max(axisEnd(run), ...pinned.map(({ x }) => x.at(-1) ?? 0));
  const isLog = usesLogScale(session);
  const letters = Object.entries(DOMAINS).flatMap(([yaxis, [low, high]]) =>
    pinLetters(
      palette,
      pinned.filter((curve) => curve.yaxis === yaxis),
      {
        yaxis,
        isLog: isLog && yaxis === "y",
        fromZero: !isLog,
        pixels: (high - low) * (size.height - MARGIN.t - MARGIN.b),
        end,
        traces: traces.filter((trace) => trace.yaxis === yaxis),
      },
    ),
  );
  const fromZero = { rangemode: "tozero", exponentformat: "e" };
  const lowerTitle = escaped(clipped(columnName(lower), 16));
  return {
    data: [...traces, ...letters],
    layout: {
      ...baseLayout(palette, `${run.id} ${isLog} ${lower}`, MARGIN),
      hovermode: "x",
      xaxis: axis(palette, t("axis.step"), { range: [0, end], tickformat: ",~f", anchor: "y2" }),
      yaxis: axis(palette, t("watch.axis.loss"), {
        domain: DOMAINS.y,
        ...(isLog ? LOG_AXIS : fromZero),
      }),
      yaxis2: axis(palette, lowerTitle, { domain: DOMAINS.y2, nticks: 4, ...fromZero }),
      shapes: markers(palette, session, end),
    },
  };
}

/**
 * Upright lines at the changes and pauses, the latest one named, and at the step that is looked at.
 * @param {Palette} palette @param {Session} session @param {number} end
 */
export function markers(palette, session, end) {
  /** @param {number} step @param {string} color @param {string} [dash] */
  const upright = (step, color, dash) => ({
    type: "line",
    x0: step,
    x1: step,
    yref: "paper",
    y0: 0,
    y1: 1,
    line: { color, dash, width: 1.2 },
  });
  const marks = session.run()?.marks.slice(-MOST_MARKS) ?? [];
  const shapes = marks.map((mark, number) => ({
    ...upright(mark.step, palette.change, mark.field === "pause" ? "dot" : "solid"),
    label: {
      text: number === marks.length - 1 ? escaped(markText(mark)) : "",
      textposition: "end",
      textangle: 0,
      xanchor: mark.step > end / 2 ? "right" : "left",
      yanchor: "bottom",
      font: { color: palette.change, size: 11 },
    },
  }));
  const shown = session.pastStep() === null ? null : session.frame();
  return shown ? [...shapes, upright(shown.step, palette.ink)] : shapes;
}
