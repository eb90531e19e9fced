// Numbers as people read them. Both languages write them alike. Null is a number that is not finite.

/** @typedef {number | null | undefined} Measured */

const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** @param {(value: number) => string} write @returns {(value: Measured) => string} */
const orDash = (write) => (value) =>
  value === null || value === undefined ? "–" : write(value).replaceAll("-", "−");

/** @param {number} value @param {number} decimals */
const exponential = (value, decimals) => value.toExponential(decimals).replace("e+", "e");

/** @param {number} value */
const isExtreme = (value) => Math.abs(value) < 1e-3 || Math.abs(value) >= 1e5;

export const whole = orDash((value) => GROUPED.format(value));

export const scientific = orDash((value) => (value === 0 ? "0" : exponential(value, 1)));

/** Three significant digits, trailing zeros kept, so that a changing number keeps its width. */
export const measured = orDash((value) => {
  // An exact 0 must not look like a rounded one.
  if (value === 0) return "0";
  if (isExtreme(value)) return exponential(value, 1);
  return Math.abs(value) >= 100 ? GROUPED.format(value) : value.toPrecision(3);
});

/** In a target's own units, such as a price, where 103,310 is no extreme. */
export const amount = orDash((value) =>
  Math.abs(value) >= 100 && Math.abs(value) < 1e12 ? GROUPED.format(value) : measured(value),
);

/** A setting, as someone would type it. */
export const plain = orDash((value) =>
  Number.isInteger(value) ? GROUPED.format(value) : String(Number(value.toPrecision(6))),
);

export const percent = orDash((share) => `${(100 * share).toFixed(1)}%`);

export const roughPercent = orDash((share) => `${Number((100 * share).toPrecision(3))}%`);
