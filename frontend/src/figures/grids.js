// Grids of bytes from the server, as pixels: the decision boundary and the neurons' tiles.

/** @import { Boundary, Grid, Surface } from "../../types/api" */
/** @import { Palette } from "./palette.js" */
import { channels } from "./palette.js";

const HIGHEST = 254;
const NOT_FINITE = 255;
/** Behind the points the colours are kept pale, so that the points stand out. */
const BACKDROP_STRENGTH = 0.42;

/** @param {string} base64 */
function bytesOf(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/**
 * @param {Grid} grid
 * @param {Palette} palette
 * @param {(value: number, cell: number) => [number, number]} shade A class's colour, and how much of it.
 */
function paint({ columns, rows, values, low, high }, palette, shade) {
  const ground = channels(palette.card);
  const colours = palette.classes.map(channels);
  const grey = channels(palette.muted);
  const image = new ImageData(columns, rows);
  const [bytes, pixels] = [bytesOf(values), image.data];
  for (let cell = 0; cell < bytes.length; cell++) {
    const [index, strength] = shade(low + ((high - low) * bytes[cell]) / HIGHEST, cell);
    const isNumber = bytes[cell] !== NOT_FINITE;
    const colour = isNumber ? colours[index] : grey;
    const share = isNumber ? strength : 0.6;
    // The grid's first row is the bottom one; an image's is the top one.
    const pixel = 4 * ((rows - 1 - Math.floor(cell / columns)) * columns + (cell % columns));
    for (let c = 0; c < 3; c++) pixels[pixel + c] = ground[c] + share * (colour[c] - ground[c]);
    pixels[pixel + 3] = 255;
  }
  return image;
}

/** Blue below the middle, orange above. @param {number} middle @param {number} reach @param {number} strength @returns {(value: number) => [number, number]} */
const twoSided = (middle, reach, strength) => (value) => [
  value < middle ? 0 : 1,
  reach > 0 ? strength * Math.min(1, Math.abs(value - middle) / reach) : 0,
];

/** Each tile has a scale of its own, with 0 always blank. @param {Grid} tile @param {Palette} palette */
export function tileImage(tile, palette) {
  const reach = Math.max(Math.abs(tile.low), Math.abs(tile.high));
  return paint(tile, palette, twoSided(0, reach, 0.9));
}

/**
 * @param {Boundary | Surface} picture @param {Palette} palette
 * @param {number} classCount @param {[number, number] | null} targetRange
 * @param {number} [threshold] Of two classes: the probability at which the colour changes.
 */
export function backdropImage(picture, palette, classCount, targetRange, threshold = 0.5) {
  if (picture.kind === "surface") {
    const [low, high] = targetRange ?? [picture.prediction.low, picture.prediction.high];
    return paint(picture.prediction, palette, twoSided((low + high) / 2, (high - low) / 2, 1));
  }
  if (!picture.classes) {
    // Dividing the odds by the threshold's puts the blank band where the answer changes.
    const shade = twoSided(0.5, 0.5, BACKDROP_STRENGTH);
    const moved = (/** @type {number} */ p) =>
      (p * (1 - threshold)) / (p * (1 - threshold) + (1 - p) * threshold);
    return paint(picture.probability, palette, (p) => shade(moved(p)));
  }
  const likeliest = bytesOf(picture.classes);
  const chance = 1 / classCount;
  return paint(picture.probability, palette, (probability, cell) => [
    likeliest[cell] % palette.classes.length,
    (BACKDROP_STRENGTH * Math.max(0, probability - chance)) / (1 - chance),
  ]);
}

/** A grid's values by row, the bottom one first. @param {Grid} grid */
export function rowsOf({ columns, rows, values, low, high }) {
  const numbers = Array.from(bytesOf(values), (byte) =>
    byte === NOT_FINITE ? null : low + ((high - low) * byte) / HIGHEST,
  );
  return Array.from({ length: rows }, (_, row) =>
    numbers.slice(row * columns, (row + 1) * columns),
  );
}

/** The style sheet stretches the canvas, which smooths it. @param {HTMLCanvasElement} canvas @param {ImageData} image */
export function showImage(canvas, image) {
  if (canvas.width !== image.width) canvas.width = image.width;
  if (canvas.height !== image.height) canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
