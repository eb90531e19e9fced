// A data set drawn by hand: x₁, x₂ and a class for each point.

import { ownProblem } from "../api/client.js";
import { changeSettings } from "./changes.js";
import { shownSettings } from "./selectors.js";
import { state, update } from "./store.js";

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

/** What was drawn last in this tab, so that a look at other data does not lose it. */
let lastDrawn = FIRST_POINTS;

export function startDrawing() {
  if (shownSettings(state)["data.source"] !== "drawn") setPoints(lastDrawn);
}

export const startDrawingAfresh = () => setPoints(FIRST_POINTS);

/** @param {number[][]} points */
export function setPoints(points) {
  const classes = new Set(points.map((point) => point[2]));
  if (points.length < FEWEST_POINTS || classes.size < 2) {
    return update({ problem: ownProblem("too_few_points", { limit: FEWEST_POINTS }) });
  }
  lastDrawn = points;
  // Other data may have been chosen a moment ago, and points go with this source alone.
  changeSettings({ "data.source": "drawn", "data.points": points }, { continues: true });
}
