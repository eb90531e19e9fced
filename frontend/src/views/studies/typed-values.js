// The values of a sweep, as people type them: with any kind of comma, or with spaces.

/** @typedef {"layers" | "integer" | "number"} Kind */
/** @typedef {{values: unknown[]} | {fault: string, word: string}} Reading */

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const LAYERS = /^(0|[1-9]\d*(-[1-9]\d*)*)$/;
/** The tail of 1,000 or of 10 000, once it has been cut off. */
const LEADING_ZERO = /^0\d/;
/** A number such as 2,500 or 1,000,000. */
const WITH_THOUSANDS = /(?<![\d.])[1-9]\d{0,2}(,\d{3})+(?!\d)/g;
const DECIMAL_COMMA = /^\d+,\d+$/;

/** Layers are written 64-64, and 0 is none. @param {unknown[]} values */
export const writeValues = (values) =>
  values.map((value) => (Array.isArray(value) ? value.join("-") || "0" : value)).join(", ");

/** @param {string} typed @param {Kind} kind @returns {Reading} A fault names its words. */
export function readValues(typed, kind) {
  // After this a comma is left only where it has no space beside it, and so may be inside a number.
  const text = typed
    .replace(/[，、]/g, " ")
    .normalize("NFKC")
    .replaceAll("。", ".")
    .replace(/[−–]/g, "-")
    .replace(/(^|\s),+|,+(\s|$)|;/g, " ")
    .trim();
  if (!text) return { fault: "empty", word: "" };
  return kind === "layers" ? readLayers(text) : readNumbers(text, kind);
}

/** @param {string} text */
const wordsOf = (text) => text.split(/[\s,]+/);

/** @param {string} text @returns {Reading} */
function readLayers(text) {
  const words = wordsOf(text.replace(/\s*-\s*/g, "-"));
  const word = words.find((each) => !LAYERS.test(each));
  if (word) return { fault: "not_layers", word };
  const shapes = [...new Set(words)];
  return { values: shapes.map((shape) => (shape === "0" ? [] : shape.split("-").map(Number))) };
}

/** @param {string} text @param {Kind} kind @returns {Reading} */
function readNumbers(text, kind) {
  const onlyCommasSeparate = !/\s/.test(text);
  const decimal = text
    .split(/\s+/)
    .find((part) => DECIMAL_COMMA.test(part) && !part.match(WITH_THOUSANDS));
  if (decimal && kind === "number" && !onlyCommasSeparate) {
    return { fault: "unclear_comma", word: decimal };
  }
  const split = wordsOf(text);
  const [doubtful] = text.match(WITH_THOUSANDS) ?? [];
  if (!doubtful) return numbersOf(split, kind);

  // "2,500" is one number or two. Values are nearly always typed in rising order, and that decides.
  const joined = wordsOf(text.replace(WITH_THOUSANDS, (number) => number.replaceAll(",", "")));
  if (rises(split) && (onlyCommasSeparate || !rises(joined))) return numbersOf(split, kind);
  if (rises(joined) && !rises(split)) return numbersOf(joined, kind);
  return { fault: "unclear_comma", word: doubtful };
}

/** @param {string[]} words */
const rises = (words) =>
  words.every((word, n) => !LEADING_ZERO.test(word) && !(Number(word) <= Number(words[n - 1])));

/** @param {string[]} words @param {Kind} kind @returns {Reading} */
function numbersOf(words, kind) {
  for (const word of words) {
    if (!NUMBER.test(word) || !Number.isFinite(Number(word)))
      return { fault: "not_a_number", word };
    if (LEADING_ZERO.test(word)) return { fault: "leading_zero", word };
    if (kind === "integer" && !Number.isInteger(Number(word))) return { fault: "not_whole", word };
  }
  return { values: [...new Set(words.map(Number))] };
}
