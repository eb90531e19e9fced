// Whose turn it is to be drawn. A redraw costs 10 ms or more, so drawings take turns, one turn to
// an animation frame, and those out of sight are seldom drawn.

import { watchSight } from "../sight.js";

/** @typedef {{width: number, height: number}} Size */

/**
 * @typedef {object} Drawing
 * @property {(size: Size) => boolean} draw
 * @property {number} intervalMs
 * @property {number} dueAt
 * @property {number} drawnAt
 * @property {boolean} stale
 * @property {boolean} visible
 * @property {Size} size
 */

/** After a redraw, this share of its time is left free for clicks and messages. */
const REST = 0.15;
/** Often enough that scrolling to a drawing never shows a blank, or a run that has gone. */
const OUT_OF_SIGHT_MS = 2000;

/** @type {Set<Drawing>} */
const drawings = new Set();
let frameRequested = false;
let restUntil = 0;

/**
 * Gives `draw` a turn when the drawing has changed or `element` is resized, while `signal` lasts.
 * @param {AbortSignal} signal
 * @param {HTMLElement} element Its size is set by the style sheet.
 * @param {(size: Size) => boolean} draw Tells whether there was anything to draw.
 * @param {number} perSecond The most redraws that it needs.
 * @returns {() => void} Call it when the drawing has changed.
 */
export function takeTurns(signal, element, draw, perSecond) {
  /** @type {Drawing} */
  const drawing = {
    draw,
    intervalMs: 1000 / perSecond,
    dueAt: 0,
    drawnAt: -OUT_OF_SIGHT_MS,
    stale: true,
    visible: false,
    size: { width: 0, height: 0 },
  };
  const invalidate = () => {
    drawing.stale = true;
    requestFrame();
  };
  watchSight(signal, element, (visible) => {
    drawing.visible = visible;
  });
  const resize = new ResizeObserver(([{ contentRect }]) => {
    drawing.size = { width: contentRect.width, height: contentRect.height };
    invalidate();
  });
  resize.observe(element);
  drawings.add(drawing);
  signal.addEventListener("abort", () => {
    drawings.delete(drawing);
    resize.disconnect();
  });
  return invalidate;
}

/** Keeps the main thread free for this long. @param {number} milliseconds */
export function holdRedraws(milliseconds) {
  restUntil = performance.now() + milliseconds;
}

/** Ends any wait: every drawing is due now, and the liveliest go first. */
export function hurryRedraws() {
  restUntil = 0;
  for (const drawing of drawings) drawing.dueAt = drawing.intervalMs;
}

function requestFrame() {
  if (frameRequested) return;
  frameRequested = true;
  requestAnimationFrame(drawNext);
}

function drawNext() {
  frameRequested = false;
  /** @param {Drawing} drawing */
  const turnOf = ({ dueAt, drawnAt, visible }) => (visible ? dueAt : drawnAt + OUT_OF_SIGHT_MS);
  const waiting = [...drawings].filter((each) => each.stale && each.size.width > 0);
  if (waiting.length === 0) return;
  requestFrame();
  const turn = Math.min(...waiting.map(turnOf));
  const start = performance.now();
  if (start < Math.max(turn, restUntil)) return;
  // Drawings that are due together share the cost of one layout and one paint.
  for (const drawing of waiting.filter((each) => turnOf(each) === turn)) redraw(drawing, start);
  const end = performance.now();
  restUntil = end + REST * (end - start);
}

/** @param {Drawing} drawing @param {number} now */
function redraw(drawing, now) {
  drawing.stale = false;
  if (!drawing.draw(drawing.size)) return;
  // Counted from when it was due, since waiting for an animation frame always makes it late.
  drawing.dueAt = Math.max(drawing.dueAt + drawing.intervalMs, now);
  drawing.drawnAt = now;
}
