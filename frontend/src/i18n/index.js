// The server sends codes and numbers; this picks the words.

import { state } from "../state/store.js";
import en from "./en/index.js";
import zh from "./zh/index.js";

/** @type {Record<"en" | "zh", Record<string, string>>} */
export const STRINGS = { en, zh };

/** @param {string} key */
export const has = (key) => key in STRINGS[state.language];

/** The text for a key, with each `{name}` filled in. @param {string} key @param {Record<string, unknown>} [facts] */
export function t(key, facts = {}) {
  const text = STRINGS[state.language][key];
  if (text === undefined) console.error(`No ${state.language} text for ${key}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
}
