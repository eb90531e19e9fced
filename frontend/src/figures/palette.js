// The font and colours of styles/theme.css, for what is drawn by script.

const NAMES = /** @type {const} */ ([
  "font",
  "ink",
  "muted",
  "grid",
  "card",
  "train",
  "validation",
  "change",
  "pin",
  "trouble",
]);
const CLASS_COLOURS = 8;

/** @typedef {Record<(typeof NAMES)[number], string> & {dark: boolean, classes: string[]}} Palette */

/** @param {boolean} dark @returns {Palette} */
export function readPalette(dark) {
  const style = getComputedStyle(document.documentElement);
  const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const named = /** @type {any} */ (Object.fromEntries(NAMES.map((name) => [name, read(name)])));
  const classes = Array.from({ length: CLASS_COLOURS }, (_, index) => read(`class-${index}`));
  return { ...named, classes, dark };
}

/** @param {string} hex As in "#1b2230". */
export const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** @param {string} hex @param {number} opacity */
export const faded = (hex, opacity) => `rgba(${channels(hex).join(",")},${opacity})`;

/** Blue is class 0, low or negative; orange is class 1, high or positive. @param {Palette} palette @param {number} value */
export const signColour = (palette, value) => palette.classes[value < 0 ? 0 : 1];
