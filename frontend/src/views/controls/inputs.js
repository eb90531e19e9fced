// The plain inputs that controls are made of. Each reads a value from the state, and reports one.

/** @import { State } from "../../state/store.js" */
import { plain } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { shownSettings } from "../../state/selectors.js";
import { state, watch, watchValue } from "../../state/store.js";
import { bind, button, h } from "../dom.js";

/** Key presses this close together are one change, as a drag is. */
const SAME_GESTURE_MS = 1000;

/**
 * @typedef {object} NumberSource
 * @property {string} label
 * @property {(state: State) => number | null} read
 * @property {(value: number, continues: boolean) => void} write
 */

/** @param {string} field @returns {(state: State) => any} */
export const reader = (field) => (state) => shownSettings(state)[field];

/** Tells whether an input continues the gesture of the one before. @param {HTMLElement} input */
function gestureOf(input) {
  let dragging = false;
  let lastAt = -Infinity;
  input.addEventListener("pointerdown", () => {
    dragging = true;
    lastAt = -Infinity;
  });
  input.addEventListener("keydown", () => {
    dragging = false;
  });
  return () => {
    const pause = performance.now() - lastAt;
    lastAt = performance.now();
    return dragging ? pause < Infinity : pause < SAME_GESTURE_MS;
  };
}

/**
 * A box to type an exact value in. The server judges the range, and says what it allows.
 * @param {AbortSignal} signal @param {NumberSource} source @param {Record<string, any>} [attributes]
 */
export function numberBox(signal, { label, read, write }, attributes) {
  const box = h("input", { type: "number", step: "any", "aria-label": label, ...attributes });
  // From the moment a person turns to the box until they enter a value or leave, its text is
  // theirs. Rewriting it would drop their selection, and their digits would join the new value.
  let isHeld = false;
  let isTyped = false;
  const show = () => {
    const awaitsFirstValue = box.value === "" && !isTyped;
    if (isHeld && !awaitsFirstValue) return;
    box.value = String(read(state) ?? "");
    if (isHeld) box.select();
  };
  box.onfocus =
    box.onpointerdown =
    box.onkeydown =
      () => {
        isHeld = true;
      };
  box.oninput = () => {
    isHeld = true;
    isTyped = true;
  };
  box.onchange = box.onblur = () => {
    const hasNewValue = isTyped && Number.isFinite(box.valueAsNumber);
    isHeld = false;
    isTyped = false;
    if (hasNewValue) write(box.valueAsNumber, false);
    else show();
  };
  watch(signal, (state) => [read(state), state.pending, state.problem], show);
  return box;
}

/**
 * A slider over round values, and a box with the exact one.
 * @param {AbortSignal} signal
 * @param {NumberSource & {boxLabel: string, stops: number[], live: boolean}} source
 *   Unless it is `live`, a value is reported only when the slider is let go.
 */
export function sliderAndBox(signal, source) {
  const { label, boxLabel, read, write, stops, live } = source;
  const box = numberBox(signal, { ...source, label: boxLabel });
  const slider = h("input", { type: "range", min: 0, max: stops.length - 1, "aria-label": label });
  const continues = gestureOf(slider);
  /** @param {number | null} value */
  const show = (value) => {
    const distances = stops.map((stop) => Math.abs(stop - (value ?? 0)));
    slider.valueAsNumber = distances.indexOf(Math.min(...distances));
    slider.style.setProperty("--filled", String(slider.valueAsNumber / (stops.length - 1)));
    slider.ariaValueText = plain(value);
  };
  slider.addEventListener("input", () => {
    box.value = String(stops[slider.valueAsNumber]);
    show(stops[slider.valueAsNumber]);
  });
  slider.addEventListener(live ? "input" : "change", () => {
    write(stops[slider.valueAsNumber], continues());
  });
  watchValue(signal, read, show);
  return { slider, box };
}

/** @param {string} name @param {HTMLElement[]} inputs */
export const row = (name, ...inputs) => h("div", { class: "row" }, h("span", {}, name), inputs);

/**
 * A menu of any values. "" stands for null; while `read` gives undefined, the menu is left alone.
 * @param {AbortSignal} signal @param {string} label @param {string[][]} options Each a value and its text.
 * @param {(state: State) => unknown} read @param {(value: string) => void} write
 */
export function plainMenu(signal, label, options, read, write) {
  /** @type {HTMLSelectElement} */
  const menu = h(
    "select",
    { "aria-label": label, onchange: () => write(menu.value) },
    options.map(([value, text]) => h("option", { value }, text)),
  );
  watchValue(signal, read, (value) => {
    if (value !== undefined) menu.value = String(value ?? "");
  });
  return menu;
}

/**
 * Buttons of which one is pressed.
 * @param {AbortSignal} signal
 * @param {{value: string, label: string, [attribute: string]: string}[]} options
 * @param {(state: State) => unknown} read @param {(value: string) => void} write
 */
export function oneOf(signal, options, read, write) {
  const buttons = options.map(({ value, label, ...attributes }) =>
    bind(
      signal,
      button(label, "", () => write(value), attributes),
      {
        "aria-pressed": (state) => read(state) === value,
      },
    ),
  );
  return h("div", { class: "choice" }, buttons);
}

/** Options for `oneOf`. @param {string} words The prefix of their texts. @param {string[]} values */
export const worded = (words, values) =>
  values.map((value) => ({
    value,
    label: t(`${words}.${value}`),
    tip: t(`${words}.${value}.tip`),
  }));
