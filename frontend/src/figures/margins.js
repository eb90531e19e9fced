// An SVM's boundary and margins, as lines over the plane.

/** @import { Boundary, Scene } from "../../types/api" */
/** @import { Trace } from "./parts.js" */
/** @import { Setting } from "./predictions.js" */
import { t } from "../i18n/index.js";
import { sigmoid } from "../maths.js";
import { rowsOf } from "./grids.js";
import { SILENT } from "./parts.js";

/** @param {Scene | null} scene */
export const hasMargins = (scene) =>
  Boolean(scene?.fitted?.support) && scene?.class_names.length === 2 && scene.bounds.length === 2;

/** @param {Setting} setting @param {Boundary} boundary @param {number} threshold @returns {Trace[]} */
export function marginLines({ palette, scene }, { probability: grid }, threshold) {
  const [[left, right], [bottom, top]] = scene.bounds;
  const [dx, dy] = [(right - left) / grid.columns, (top - bottom) / grid.rows];
  const z = rowsOf(grid);
  /** @param {string} uid @param {number} start @param {number} end @param {string} dash */
  const lines = (uid, start, end, dash) => ({
    type: "contour",
    uid,
    name: t(`mark.${uid}`),
    z,
    x0: left + dx / 2,
    y0: bottom + dy / 2,
    dx,
    dy,
    autocontour: false,
    contours: { coloring: "none", start, end: end + 1e-6, size: end - start || 1 },
    line: { color: palette.ink, width: 1.2, dash },
    ...SILENT,
  });
  return [
    lines("boundary", threshold, threshold, "solid"),
    // The grid holds σ(score), and the margins lie at the scores −1 and 1.
    lines("margin", sigmoid(-1), sigmoid(1), "dash"),
  ];
}
