// Round numbers for the ends and the ticks of an axis.

import { plain } from "../i18n/format.js";

/** Binary fractions must not show as 0.30000000000000004. @param {number} value */
const tidy = (value) => Number(value.toPrecision(12));

/** The n-th of … 0.5, 1, 2, 5, 10 …, where the 0th is 1. @param {number} n */
function oneTwoFive(n) {
  const power = Math.floor(n / 3);
  return tidy([1, 2, 5][n - 3 * power] * 10 ** power);
}

/** The least n for which `oneTwoFive(n)` reaches `size`. @param {number} size Over 0. */
function placeOf(size) {
  let n = 3 * Math.floor(Math.log10(size));
  while (oneTwoFive(n) < size) n += 1;
  return n;
}

/** The least of … 0.5, 1, 2, 5, 10 … that is not under `size`. @param {number} size Over 0. */
export const roundedUp = (size) => oneTwoFive(placeOf(size));

/** From `first` to `last`, and on if that makes fewer than three. @param {number} first @param {number} last */
const counting = (first, last) =>
  Array.from({ length: Math.max(3, last - first + 1) }, (_, index) => first + index);

/** From 3 to `most` evenly spaced round numbers, that enclose `low` and `high`. @param {number} low @param {number} high @param {number} most */
export function evenTicks(low, high, most) {
  const span = high - low || Math.abs(high) || 1;
  for (let place = placeOf(span / most); ; place += 1) {
    const gap = oneTwoFive(place);
    const multiples = counting(Math.floor(low / gap), Math.ceil(high / gap));
    if (multiples.length <= most) return multiples.map((multiple) => tidy(multiple * gap));
  }
}

/** The same for a log axis: 1, 2, 5 where there is room, or else powers of ten. @param {number} low Over 0. @param {number} high @param {number} most */
export function logTicks(low, high, most) {
  const below = roundedUp(low) === low ? placeOf(low) : placeOf(low) - 1;
  const places = counting(below, placeOf(high));
  if (places.length <= most) return places.map(oneTwoFive);
  const [bottom, top] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const decades = Math.ceil((top - bottom) / (most - 1));
  return counting(0, Math.ceil((top - bottom) / decades)).map((n) =>
    tidy(10 ** (bottom + n * decades)),
  );
}

/** A round number in few characters: 0.02, but 2e−5. @param {number} value */
export function brief(value) {
  const isShort = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e4);
  return isShort ? plain(value) : value.toExponential().replace("+", "").replaceAll("-", "−");
}
