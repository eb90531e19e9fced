// Controls for settings with a few values to choose from.

import { isOffered } from "../../catalog.js";
/** @import { State } from "../../state/store.js" */
/** @import { Widget } from "./control.js" */
import { t } from "../../i18n/index.js";
import { choiceName, settingName } from "../../i18n/names.js";
import { changeSettings } from "../../state/changes.js";
import { shownSettings } from "../../state/selectors.js";
import { state, watch, watchValue } from "../../state/store.js";
import { bind, button, h } from "../dom.js";
import { reader, row } from "./inputs.js";

/** @param {string} field */
export const choicesOf = (field) => state.catalog.settings[field].choices ?? [];

/** @param {State} state @param {string} field @param {string} choice */
const unfit = (state, field, choice) =>
  !isOffered(state.catalog, shownSettings(state), field, choice);

/**
 * @param {AbortSignal} signal @param {string} field @param {string[]} choices @param {string} label
 * @param {{choose?: (choice: string) => void, read?: (state: State) => string}} [instead]
 */
export function select(signal, field, choices, label, instead = {}) {
  const { choose = (choice) => changeSettings({ [field]: choice }), read = reader(field) } =
    instead;
  const show = () => {
    list.value = read(state);
  };
  const onchange = () => {
    choose(list.value);
    show();
  };
  /** @type {HTMLSelectElement} */
  const list = h(
    "select",
    { "aria-label": label, onchange },
    choices.map((choice) =>
      bind(signal, h("option", { value: choice }, choiceName(field, choice)), {
        disabled: (state) => unfit(state, field, choice),
      }),
    ),
  );
  watch(signal, (state) => [read(state)], show);
  return list;
}

/** @type {Widget} */
export const menu = (signal, field) =>
  row(settingName(field), select(signal, field, choicesOf(field), settingName(field)));

/** @type {Widget} */
export function checkbox(signal, field) {
  const onchange = () => changeSettings({ [field]: box.checked });
  const box = h("input", { type: "checkbox", "aria-label": settingName(field), onchange });
  watchValue(
    signal,
    (state) => reader(field)(state),
    (value) => {
      box.checked = Boolean(value);
    },
  );
  return h("label", { class: "row" }, h("span", {}, settingName(field)), box);
}

/** Any of the choices. Of the inputs, at least one. @type {Widget} */
export function chips(signal, field) {
  const choices = choicesOf(field);
  /** @param {string} choice @param {State} state */
  const isOn = (choice, state) => Boolean(reader(field)(state)?.includes(choice));
  /** @param {string} choice */
  const chip = (choice) => {
    const flip = () => {
      changeSettings({
        [field]: choices.filter((each) => isOn(each, state) !== (each === choice)),
      });
    };
    const isLast = (/** @type {State} */ state) =>
      field === "data.inputs" && isOn(choice, state) && reader(field)(state).length === 1;
    return bind(signal, button(choiceName(field, choice), "", flip, { tip: null }), {
      "aria-pressed": (state) => isOn(choice, state),
      disabled: isLast,
      hidden: (state) => unfit(state, field, choice),
      "data-tip": (state) => (isLast(state) ? t("control.keep_one") : null),
    });
  };
  return h("div", { class: "chips" }, h("span", {}, settingName(field)), choices.map(chip));
}
