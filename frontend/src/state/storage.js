// The browser's storage, which may be switched off. The page then works, and forgets.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @param {Place} place @param {string} name @returns {any} */
export function recall(place, name) {
  try {
    return JSON.parse(window[place].getItem(`gradarium.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Place} place @param {string} name @param {unknown} value */
export function remember(place, name, value) {
  try {
    // If the new value does not fit, the old one must not pass for it.
    window[place].removeItem(`gradarium.${name}`);
    window[place].setItem(`gradarium.${name}`, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}
