// The one store. State is replaced, never changed in place, so `!==` tells what is new.

/** @import * as Api from "../../types/api" */
/** @import { Palette } from "../figures/palette.js" */
/** @import { Settings } from "./settings.js" */
/** @import { History, Tracked } from "./tracked.js" */

/**
 * The run without the latest change.
 * @typedef {object} Twin
 * @property {Tracked} run
 * @property {number | null} since The step at which the two part. Null is the start.
 * @property {History | null} earlier Its whole curve, if that was on screen before the change.
 */

/** @typedef {{name: string, run: Tracked}} Pin */
/** @typedef {{step: number, frame: Api.Frame | null, twinFrame: Api.Frame | null}} Past */
/** @typedef {Record<string, "hidden" | "locked">} Restrictions By the control's name. */
/** @typedef {"picture" | "network" | "details" | "variance" | "evaluation" | "importance"} Part */

/**
 * @typedef {object} State
 * @property {"loading" | "needs_key" | "unavailable" | "ready"} phase
 * @property {"en" | "zh"} language
 * @property {Palette} palette
 * @property {{page: string, query: URLSearchParams}} route
 * @property {Api.Catalog} catalog
 * @property {Api.Health | null} health
 * @property {Record<string, Api.Points>} thumbnails
 * @property {Tracked | null} run
 * @property {Twin | null} twin
 * @property {boolean} isBorrowed Whether the run is not the page's to discard.
 * @property {{twin: string, history: History} | null} replaced The curve that a new twin will retrace.
 * @property {Api.RunOutcome | null} outcome
 * @property {((settings: Settings) => Promise<void>) | null} changeInLesson Set while a lesson
 *   decides what its controls do. Reset calls it with no settings.
 * @property {Pin[]} pins
 * @property {Past | null} past The earlier step on show, while the timeline is rewound.
 * @property {Api.Comparison | null} comparison
 * @property {import("./fixing.js").Fixing | null} fixing
 * @property {Api.Variance | null} firstVariance
 * @property {Api.Neuron | null} closeUp
 * @property {Settings} pending Values that the user has chosen and the server not yet taken.
 * @property {boolean} starting Whether a new run is on its way.
 * @property {boolean} slowStart Whether it has kept the user waiting.
 * @property {number | null} pace
 * @property {Api.Problem | null} problem
 * @property {boolean} connected
 * @property {Restrictions} restrictions
 * @property {Restrictions} sharing Those chosen under Share, for the links that are made here.
 * @property {{run: Part[], twin: Part[]}} wanted The parts of a frame that are on screen.
 * @property {typeof FIRST_VIEW} view
 */

const FIRST_VIEW = {
  pictureOf: /** @type {"run" | "twin"} */ ("run"),
  validationPoints: false,
  trainingPoints: false,
  /** For data too wide to draw as it is. Null leaves it, like the two below, to the kind of run. */
  widePicture: /** @type {string | null} */ (null),
  leftPanel: /** @type {string | null} */ (null),
  rightPanel: /** @type {string | null} */ (null),
  scoreChart: "confusion",
  /** The class that the pen draws, or "erase". */
  pen: "0",
  hiddenCurves: /** @type {string[]} */ ([]),
  /** Null leaves it to the size of the losses. */
  logLoss: /** @type {boolean | null} */ (null),
  /** Under the losses: "gap", "score" or "learning_rate". */
  lowerPlot: "gap",
  inEpochs: false,
  layerTab: "gradients",
  signed: false,
  overTime: "gradient_rms",
  /** The first of the layers that are followed over time. Null spreads them evenly. */
  overTimeFrom: /** @type {number | null} */ (null),
  varianceAt: "start",
  neuron: /** @type {{layer: number, unit: number, source?: number} | null} */ (null),
};

/** Filled in by main.js before any view that reads it is mounted. */
const SET_AT_START = /** @type {never} */ (null);

/** @type {State} */
export let state = {
  phase: "loading",
  language: "en",
  palette: SET_AT_START,
  route: SET_AT_START,
  catalog: SET_AT_START,
  health: null,
  thumbnails: {},
  run: null,
  twin: null,
  isBorrowed: false,
  replaced: null,
  outcome: null,
  changeInLesson: null,
  pins: [],
  past: null,
  comparison: null,
  fixing: null,
  firstVariance: null,
  closeUp: null,
  pending: {},
  starting: false,
  slowStart: false,
  pace: 200,
  problem: null,
  connected: true,
  restrictions: {},
  sharing: {},
  wanted: { run: [], twin: [] },
  view: FIRST_VIEW,
};

/** @type {Set<() => void>} */
const watchers = new Set();
let notifying = false;

/** Watchers hear of it once, after the code that is running now. @param {Partial<State>} patch */
export function update(patch) {
  state = { ...state, ...patch };
  if (notifying) return;
  notifying = true;
  queueMicrotask(() => {
    notifying = false;
    for (const watcher of watchers) watcher();
  });
}

/** Once this is over, the page shows what was just updated. */
export const watchersDone = () => Promise.resolve();

/** @param {Partial<State["view"]>} patch */
export function updateView(patch) {
  update({ view: { ...state.view, ...patch } });
}

/**
 * Calls `render` now, and again whenever one of the selected values is replaced.
 * @template {unknown[] | []} Values
 * @template {(...values: Values) => void} Render
 * @param {AbortSignal} signal Watching ends when it aborts.
 * @param {(state: State) => Values} select
 * @param {Render} render
 */
export function watch(signal, select, render) {
  let shown = select(state);
  const check = () => {
    const values = select(state);
    if (values.every((value, index) => Object.is(value, shown[index]))) return;
    shown = values;
    render(...values);
  };
  watchers.add(check);
  signal.addEventListener("abort", () => watchers.delete(check));
  render(...shown);
}

/**
 * `watch`, for a single value.
 * @template Value
 * @param {AbortSignal} signal @param {(state: State) => Value} select @param {(value: Value) => void} render
 */
export function watchValue(signal, select, render) {
  watch(
    signal,
    (state) => [select(state)],
    (value) => render(value),
  );
}
