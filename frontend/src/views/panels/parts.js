// What the panels are made of.

/** @import { Figure } from "../../figures/parts.js" */
/** @import { Size } from "../../figures/turns.js" */
/** @import { State } from "../../state/store.js" */
/** @import { Child } from "../dom.js" */
import { mountChart } from "../../figures/plot.js";
import { t } from "../../i18n/index.js";
import { state, updateView, watch, watchersDone } from "../../state/store.js";
import { oneOf, worded } from "../controls/inputs.js";
import { bind, button, h, slot } from "../dom.js";

/** @param {string} name @param {Child[]} tools Beside the title. @param {(Child | Child[])[]} body */
export function panel(name, tools, ...body) {
  const title = h("h2", { tabindex: 0, tip: t(`panel.${name}.tip`) }, t(`panel.${name}`));
  const attributes = { class: "panel", "data-panel": name, "aria-label": t(`panel.${name}`) };
  return h("section", attributes, h("header", {}, title, tools), ...body);
}

/**
 * A Plotly chart that follows the state.
 * @param {AbortSignal} signal
 * @param {string} name
 * @param {{inputs: (state: State) => unknown[], figure: (state: State, size: Size) => Figure | null, perSecond: number}} how
 *   It is redrawn when one of its `inputs` is replaced, at most `perSecond` times a second.
 */
export function chart(signal, name, { inputs, figure, perSecond }) {
  const label = t(`chart.${name}`);
  const element = h("div", {
    class: "chart",
    "data-chart": name,
    role: "img",
    "aria-label": label,
  });
  const invalidate = mountChart(signal, element, (size) => figure(state, size), perSecond);
  watch(signal, (state) => [state.palette, ...inputs(state)], invalidate);
  return h("div", { class: "chart-room" }, element);
}

/**
 * Buttons of which one is pressed, for a choice in `state.view`.
 * @param {AbortSignal} signal @param {keyof State["view"]} key @param {string} words The prefix of their texts.
 * @param {string[]} values @param {(state: State) => unknown} [chosen]
 */
export const viewChoice = (signal, key, words, values, chosen = ({ view }) => view[key]) =>
  oneOf(signal, worded(words, values), chosen, (value) => updateView({ [key]: value }));

/** A button that stays pressed. @param {AbortSignal} signal @param {string} words @param {keyof State["view"]} key @param {(state: State) => boolean} [isOn] */
export function viewToggle(signal, words, key, isOn = ({ view }) => Boolean(view[key])) {
  const flip = () => updateView({ [key]: !isOn(state) });
  const toggle = button(t(words), t(`${words}.tip`), flip, { class: "small" });
  return bind(signal, toggle, { "aria-pressed": isOn });
}

/** A sample of a line or a point. @param {string} mark @param {string} colour A variable of the theme. @param {string} [sign] */
export const swatch = (mark, colour, sign) =>
  h("i", { class: `swatch ${mark}`, style: `color: var(--${colour})`, "aria-hidden": true }, sign);

/** An entry of a legend. @param {HTMLElement | null} sample @param {string} text @param {string} tip */
export const legendEntry = (sample, text, tip) =>
  h("span", { class: "entry", tabindex: 0, tip }, sample, text);

/** The same, with the texts `key` and `key.tip`. @param {HTMLElement | null} sample @param {string} key @param {Record<string, unknown>} [facts] */
export const entry = (sample, key, facts) =>
  legendEntry(sample, t(key, facts), t(`${key}.tip`, facts));

/** Says that a view of an ensemble's insides shows one member. @param {AbortSignal} signal */
export const memberNote = (signal) =>
  slot(
    signal,
    h("span", { class: "entries" }),
    ({ run }) => [run?.scene?.members ?? 1],
    (_, n) => n > 1 && entry(null, "ensemble.first", { n }),
  );

/**
 * One place for several panels. The titles of those not on show are buttons beside the other's.
 * @param {AbortSignal} signal @param {"leftPanel" | "rightPanel"} key
 * @param {Record<string, (signal: AbortSignal) => HTMLElement>} panels
 * @param {(state: State) => string[]} fitting Those that suit the run, in the order of their titles.
 * @param {(state: State) => string} usual The one to show until the user chooses.
 */
export function deck(signal, key, panels, fitting, usual) {
  /** @param {State} state */
  const shown = (state) => fitting(state).find((name) => name === state.view[key]) ?? usual(state);
  const place = h("div", { class: "deck" });
  /** @param {string} name */
  const tab = (name) => {
    const open = async () => {
      updateView({ [key]: name });
      await watchersDone();
      place.querySelector("h2")?.focus();
    };
    return button(t(`panel.${name}`), t(`panel.${name}.tip`), open);
  };
  return slot(
    signal,
    place,
    (state) => [shown(state), fitting(state).join()],
    (signal, name, names) => {
      const element = panels[name](signal);
      const [title, titles] = [element.querySelector("h2"), h("div", { class: "titles" })];
      title?.replaceWith(titles);
      titles.append(
        ...names.split(",").map((each) => (each === name && title ? title : tab(each))),
      );
      return element;
    },
  );
}
