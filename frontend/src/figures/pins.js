// Pinned runs on the loss chart: dashed curves, each with its letter at its end.

/** @import { Palette } from "./palette.js" */
/** @import { Trace } from "./parts.js" */
/** @import { Series } from "./steps.js" */
import { escaped, labels } from "./parts.js";

const LETTER_PIXELS = 12;
/** Curves that end within this share of the axis of each other could hide each other's letters. */
const NEAR = 0.03;

/** @param {Palette} palette */
export const pinStyle = (palette) => ({ color: palette.pin, width: 1.4, dash: "7px,3px" });

/**
 * The letters of the pins in one plot. One that would cover another is moved up.
 * @param {Palette} palette
 * @param {(Series & {name: string})[]} curves
 * @param {{yaxis: string, isLog: boolean, fromZero: boolean, pixels: number, end: number, traces: Trace[]}} plot
 *   Its height, where its bottom axis ends, and all that is drawn in it.
 * @returns {Trace[]}
 */
export function pinLetters(palette, curves, { yaxis, isLog, fromZero, pixels, end, traces }) {
  if (!curves.length) return [];
  const heightOf = (/** @type {number | null} */ y) => (isLog ? Math.log10(y ?? 0) : (y ?? NaN));
  const heights = traces.flatMap((trace) => trace.y.map(heightOf)).filter(Number.isFinite);
  const span = Math.max(...heights) - Math.min(...heights, fromZero ? 0 : Infinity);
  const letters = curves
    .map(({ name, x, y }) => ({ name, x: x.at(-1) ?? 0, height: heightOf(y.at(-1) ?? null) }))
    .filter(({ height }) => Number.isFinite(height))
    .sort((a, b) => a.height - b.height);
  letters.forEach((letter, index) => {
    for (const lower of letters.slice(0, index)) {
      if (Math.abs(lower.x - letter.x) > NEAR * end) continue;
      letter.height = Math.max(letter.height, lower.height + (span * LETTER_PIXELS) / pixels);
    }
  });
  return [
    labels({
      uid: `pin_letters_${yaxis}`,
      yaxis,
      x: letters.map(({ x }) => x),
      y: letters.map(({ height }) => (isLog ? 10 ** height : height)),
      text: letters.map(({ name }) => ` ${escaped(name)}`),
      textfont: { color: palette.pin, weight: 700 },
    }),
  ];
}
