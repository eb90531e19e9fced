// A view is a function from a lifetime (an AbortSignal) to an element. Whatever it starts ends
// when that signal aborts. Text only ever enters the page as text.

/** @import { State } from "../state/store.js" */
import { watch, watchValue } from "../state/store.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {(signal: AbortSignal) => HTMLElement} View */

/** How far each key moves, across and up. @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/**
 * Makes an element. `onclick` and the like are listeners; `tip` is its explanation.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} [attributes] @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else setAttribute(element, name === "tip" ? "data-tip" : name, value);
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(isPresent));
}

/** @param {Child} child @returns {child is Node | string} */
const isPresent = (child) => Boolean(child);

/** @param {Element} element @param {string} name @param {unknown} value */
export function setAttribute(element, name, value) {
  const absent =
    value === undefined || value === null || (value === false && !name.startsWith("aria-"));
  if (absent) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** Leaves the page alone if the text is the same, so that a selection survives. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {string} label @param {string} tip @param {() => unknown} onclick @param {Record<string, any>} [more] */
export const button = (label, tip, onclick, more) =>
  h("button", { type: "button", tip, onclick, ...more }, label);

/** A form that the page deals with itself. @param {() => unknown} submit @param {Record<string, any>} attributes @param {(Child | Child[])[]} children */
export function form(submit, attributes, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit, ...attributes }, ...children);
}

/** A line drawing. @param {string} path @param {string} [viewBox] */
export function drawing(path, viewBox = "0 0 16 16") {
  const space = "http://www.w3.org/2000/svg";
  const [svg, stroke] = ["svg", "path"].map((tag) => document.createElementNS(space, tag));
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  stroke.setAttribute("d", path);
  svg.append(stroke);
  return svg;
}

/**
 * Keeps in `parent` the views that suit the state, mounting them anew when `select` changes.
 * @template {unknown[] | []} Values
 * @template {HTMLElement} Parent
 * @param {AbortSignal} signal
 * @param {Parent} parent
 * @param {(state: State) => Values} select
 * @param {(signal: AbortSignal, ...values: Values) => Child | Child[]} build
 */
export function slot(signal, parent, select, build) {
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());
  watch(signal, select, (...values) => {
    current.abort();
    current = new AbortController();
    fill(parent, build(current.signal, ...values));
  });
  return parent;
}

/** A span whose text follows the state. @param {AbortSignal} signal @param {(state: State) => string} text @param {Record<string, any>} [attributes] */
export function liveText(signal, text, attributes) {
  const span = h("span", attributes);
  watchValue(
    signal,
    (state) => text(state),
    (value) => setText(span, value),
  );
  return span;
}

/** Keeps attributes in step with the state. @template {Element} E @param {AbortSignal} signal @param {E} element @param {Record<string, (state: State) => unknown>} attributes */
export function bind(signal, element, attributes) {
  for (const [name, select] of Object.entries(attributes)) {
    watchValue(
      signal,
      (state) => select(state),
      (value) => setAttribute(element, name, value),
    );
  }
  return element;
}
