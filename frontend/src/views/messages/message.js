// A message is a line above the charts: a title, a sentence, and perhaps a button.

import { t } from "../../i18n/index.js";

/**
 * @typedef {object} Message
 * @property {string} kind Names the message, for styles and tests.
 * @property {"plain" | "change" | "trouble"} tone
 * @property {string} title
 * @property {string} text
 * @property {string} [lesson] The id of the lesson that explains it.
 * @property {{label: string, tip: string, act: () => void} | null} [action]
 */

/**
 * @param {string} kind @param {Message["tone"]} tone @param {Record<string, unknown>} [facts]
 * @param {string} [text] The key of a text that several kinds share.
 * @returns {Message}
 */
export const say = (kind, tone, facts, text = `${kind}.text`) => ({
  kind,
  tone,
  title: t(`${kind}.title`, facts),
  text: t(text, facts),
});

/** @param {string} name @param {() => void} act @param {Record<string, unknown>} [facts] */
export const action = (name, act, facts) => ({
  label: t(`action.${name}`, facts),
  tip: t(`action.${name}.tip`, facts),
  act,
});
