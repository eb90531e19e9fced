// What the charts with steps along the bottom have in common.

/** @import { Change } from "../../types/api" */
/** @import { Twin } from "../state/store.js" */
/** @import { History, Tracked } from "../state/tracked.js" */
/** @import { Palette } from "./palette.js" */
import { t } from "../i18n/index.js";
import { changeText } from "../i18n/names.js";
import { rowsBefore } from "../state/tracked.js";
import { axis, escaped } from "./parts.js";

/** @typedef {{x: (number | null)[], y: (number | null)[]}} Series */

const SHORTEST_AXIS = 3000;
const MOST_MARKERS = 12;

/** One column, from a step onwards. @param {History} history @param {string} column @param {number} [from] @returns {Series} */
export function series(history, column, from = 0) {
  const first = Math.max(0, rowsBefore(history, from + 1) - 1);
  return { x: history.step.slice(first), y: (history[column] ?? []).slice(first) };
}

/** After a restart the old curve stays, until the twin has gone further. @param {Twin} twin */
export function twinHistory({ run, earlier }) {
  return earlier && earlier.step.length > run.history.step.length ? earlier : run.history;
}

/** Ends at the last step; a very long run's axis doubles as the run grows. @param {Palette} palette @param {Tracked} run @param {string} anchor The lowest y axis. */
export function stepAxis(palette, run, anchor) {
  let end = SHORTEST_AXIS;
  while (end < 1.5 * run.step) end *= 2;
  end = Math.min(2 * end, run.last_step);
  if (run.divergence) end = Math.min(end, 2 * run.divergence.step + 10);
  return axis(palette, t("axis.step"), { range: [0, Math.max(end, 1)], tickformat: ",~f", anchor });
}

/**
 * Upright lines at the changes, the latest one named, and at the step that is being looked at.
 * @param {Palette} palette @param {Change[]} changes @param {number | undefined} pastStep @param {number} axisEnd
 */
export function stepMarkers(palette, changes, pastStep, axisEnd) {
  /** @param {number} x @param {string} color */
  const upright = (x, color) => ({
    type: "line",
    x0: x,
    x1: x,
    yref: "paper",
    y0: 0,
    y1: 1,
    line: { color, width: 1.2 },
  });
  const shapes = changes.slice(-MOST_MARKERS).map((change) => upright(change.step, palette.change));
  const latest = changes.at(-1);
  if (latest) {
    const label = {
      text: escaped(changeText(latest)),
      textposition: "end",
      textangle: 0,
      xanchor: latest.step > axisEnd / 2 ? "right" : "left",
      yanchor: "bottom",
      padding: 2,
      font: { color: palette.change, size: 11 },
    };
    Object.assign(shapes[shapes.length - 1], { label });
  }
  return pastStep === undefined ? shapes : [...shapes, upright(pastStep, palette.ink)];
}
