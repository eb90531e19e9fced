// The server sends codes and numbers; this picks the words.

/** @import { State } from "../state/store.js" */
import { state } from "../state/store.js";

/** The files that each language has. The first screen does not wait for the other pages' words. */
const PLAYGROUND = [
  "page",
  "settings",
  "remedies",
  "charts",
  "scores",
  "messages",
  "health",
  "problems",
  "own-data",
  "notes",
  "refusals",
];
const OTHER_PAGES = ["sweeps", "shattering", "landscapes", "lessons", "kept"];

/** @type {Record<State["language"], Record<string, string>>} */
const STRINGS = { en: {}, zh: {} };

/** @param {State["language"]} language @param {{playgroundOnly?: boolean}} [which] */
export async function loadWords(language, { playgroundOnly = false } = {}) {
  const names = playgroundOnly ? PLAYGROUND : [...PLAYGROUND, ...OTHER_PAGES];
  const files = await Promise.all(names.map((name) => import(`./${language}/${name}.js`)));
  for (const file of files) Object.assign(STRINGS[language], file.default);
  return STRINGS[language];
}

/** @param {string} key */
export const has = (key) => key in STRINGS[state.language];

/** The names of a text's blanks. @param {string} key @returns {string[]} */
export const blanksOf = (key) => STRINGS[state.language][key].match(/(?<=\{)\w+/g) ?? [];

/**
 * Makes a function that gives the text for a key, with each `{name}` filled in.
 * @param {Record<State["language"], Record<string, string>>} strings
 * @returns {(key: string, facts?: Record<string, unknown>) => string}
 */
export const translator =
  (strings) =>
  (key, facts = {}) => {
    const text = strings[state.language][key];
    if (text === undefined) console.error(`No ${state.language} text for ${key}`);
    return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
  };

export const t = translator(STRINGS);
