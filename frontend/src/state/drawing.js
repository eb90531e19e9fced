// A data set drawn by hand: x₁, x₂ and a class for each point.

/** @import { State } from "./store.js" */
import { ownProblem } from "../api/client.js";
import { changeSettings } from "./changes.js";
import { own } from "./own.js";
import { shownSettings } from "./selectors.js";
import { same } from "./settings.js";
import { recall, remember } from "./storage.js";
import { state, update, watchValue } from "./store.js";

/** @typedef {[number, number, number]} DrawnPoint */

const FEWEST_POINTS = 4;

/** Two arcs of six to begin with, since a model needs two classes before there is a plot. */
const FIRST_POINTS = [0, 1].flatMap((label) =>
  [0, 1, 2, 3, 4, 5].map((place) => {
    const angle = Math.PI * (1 - label) + 0.3 * place;
    return [2 * Math.cos(angle), 2 * Math.sin(angle), label].map((value) =>
      Number(value.toFixed(2)),
    );
  }),
);

/** @returns {DrawnPoint[]} */
export const drawnPoints = (from = state) => shownSettings(from)["data.points"] ?? [];

const MOST_UNDONE = 20;

/** The drawings of this browser, the latest last. Neither other data nor a reload loses them. */
const drawings = own(/** @type {number[][][]} */ (recall("localStorage", "drawings") ?? []));

/** @param {number[][][]} list */
function keep(list) {
  drawings.set(list.slice(-MOST_UNDONE));
  remember("localStorage", "drawings", drawings.value);
}

/** Notes each drawing that is trained on, whether it was drawn here or came with a link. @param {AbortSignal} signal */
export function keepDrawings(signal) {
  watchValue(
    signal,
    ({ run }) => run?.experiment.data?.points,
    (points) => points && !same(points, drawings.value.at(-1)) && keep([...drawings.value, points]),
  );
}

export function startDrawing() {
  const isDrawing = shownSettings(state)["data.source"] === "drawn";
  if (!isDrawing) setPoints(drawings.value.at(-1) ?? FIRST_POINTS);
}

export const startDrawingAfresh = () => setPoints(FIRST_POINTS);

/** @param {State} state */
export const canUndoDrawing = ({ pending }) => drawings.value.length > 1 && !pending["data.points"];

export function undoDrawing() {
  keep(drawings.value.slice(0, -1));
  setPoints(drawings.value.at(-1) ?? FIRST_POINTS);
}

/** @param {number[][]} points */
export function setPoints(points) {
  const classes = new Set(points.map((point) => point[2]));
  if (points.length < FEWEST_POINTS || classes.size < 2) {
    return update({ problem: ownProblem("too_few_points", { limit: FEWEST_POINTS }) });
  }
  // Other data may have been chosen a moment ago, and points go with this source alone.
  changeSettings({ "data.source": "drawn", "data.points": points });
}
