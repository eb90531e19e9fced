// What the charts with steps or epochs along the bottom have in common.

/** @import { State, Twin } from "../state/store.js" */
/** @import { History, Tracked } from "../state/tracked.js" */
import { t } from "../i18n/index.js";
import { changeText } from "../i18n/names.js";
import { shownOutcome } from "../state/outcome.js";
import { changesOf } from "../state/selectors.js";
import { rowsBefore } from "../state/tracked.js";
import { axis, escaped } from "./parts.js";

/** @typedef {{x: number[], y: (number | null)[]}} Series */

const SHORTEST_AXIS = 3000;
const MOST_MARKERS = 12;

/** How far a step goes along the bottom: 1, or its share of that run's own epoch. @param {State} state @param {History} history */
export function stepLength({ view }, { step, epoch }) {
  const row = view.inEpochs ? (epoch?.findLastIndex(Boolean) ?? -1) : -1;
  return row < 0 ? 1 : Number(epoch[row]) / Number(step[row]);
}

/** One column, from a step onwards. @param {State} state @param {History} history @param {string} column @param {number} [from] @returns {Series} */
export function series(state, history, column, from = 0) {
  const first = Math.max(0, rowsBefore(history, from + 1) - 1);
  const length = stepLength(state, history);
  return {
    x: history.step.slice(first).map((step) => Number(step) * length),
    y: (history[column] ?? []).slice(first),
  };
}

/** After a restart the old curve stays, until the twin has gone further. @param {Twin} twin */
export function twinHistory({ run, earlier }) {
  return earlier && earlier.step.length > run.history.step.length ? earlier : run.history;
}

/** The last step; of a very long run, a step that doubles as the run grows. @param {Tracked} run */
function lastStepShown(run) {
  let end = SHORTEST_AXIS;
  while (end < 1.5 * run.step) end *= 2;
  end = Math.min(2 * end, run.last_step);
  if (run.divergence) end = Math.min(end, 2 * run.divergence.step + 10);
  return Math.max(end, 1);
}

/**
 * Long enough for the run, for its twin, and for any other curves' `ends`.
 * @param {State} state @param {Tracked} run @param {Twin | null} twin
 * @param {string} anchor The lowest y axis. @param {number[]} [ends]
 */
export function stepAxis(state, run, twin, anchor, ends = []) {
  const lastStep = lastStepShown(run);
  const all = [...ends, lastStep * stepLength(state, run.history)];
  // Beside a run that blew up, a twin's whole length would leave no room to see how.
  if (twin && !run.divergence) {
    const history = twinHistory(twin);
    all.push(Math.max(lastStep, history.step.at(-1) ?? 0) * stepLength(state, history));
  }
  const title = t(state.view.inEpochs ? "axis.epoch" : "axis.step");
  return axis(state.palette, title, { range: [0, Math.max(...all)], tickformat: ",~f", anchor });
}

/**
 * Upright lines at the changes, the latest one named, and at the step that is being looked at.
 * @param {State} state @param {Tracked} run @param {number} axisEnd
 */
export function stepMarkers(state, run, axisEnd) {
  const { palette, past } = state;
  // The change that the twin lacks need not be the last along the axis.
  const all = changesOf(state);
  const lacking = shownOutcome(state)?.differences[0];
  const latest = all.findLast((change) => change.step === lacking?.step) ?? all.at(-1);
  const others = all.filter((change) => change !== latest).slice(1 - MOST_MARKERS);
  const changes = latest ? [...others, latest] : [];
  const length = stepLength(state, run.history);
  /** @param {number} step @param {string} color */
  const upright = (step, color) => ({
    type: "line",
    x0: step * length,
    x1: step * length,
    yref: "paper",
    y0: 0,
    y1: 1,
    line: { color, width: 1.2 },
  });
  const shapes = changes.map((change) => upright(change.step, palette.change));
  if (latest) {
    const label = {
      text: escaped(changeText(latest)),
      textposition: "end",
      textangle: 0,
      xanchor: latest.step * length > axisEnd / 2 ? "right" : "left",
      yanchor: "bottom",
      padding: 2,
      font: { color: palette.change, size: 11 },
    };
    Object.assign(shapes[shapes.length - 1], { label });
  }
  return past ? [...shapes, upright(past.step, palette.ink)] : shapes;
}
