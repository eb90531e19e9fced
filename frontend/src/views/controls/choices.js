// Controls for settings with a few values to choose from.

/** @import { State } from "../../state/store.js" */
/** @import { Widget } from "./control.js" */
import { t } from "../../i18n/index.js";
import { choiceName, settingName } from "../../i18n/names.js";
import { changeSettings } from "../../state/changes.js";
import { state, watchValue } from "../../state/store.js";
import { bind, button, h } from "../dom.js";
import { reader, row } from "./inputs.js";

/** @param {string} field */
export const choicesOf = (field) => state.catalog.settings[field].choices ?? [];

/** @param {AbortSignal} life @param {string} field @param {string[]} choices @param {string} label */
export function select(life, field, choices, label) {
  const list = h(
    "select",
    { "aria-label": label, onchange: () => changeSettings({ [field]: list.value }) },
    choices.map((choice) => h("option", { value: choice }, choiceName(field, choice))),
  );
  watchValue(
    life,
    (state) => reader(field)(state),
    (value) => {
      list.value = value;
    },
  );
  return list;
}

/** @type {Widget} */
export const menu = (life, field) =>
  row(settingName(field), select(life, field, choicesOf(field), settingName(field)));

/** @type {Widget} */
export function checkbox(life, field) {
  const onchange = () => changeSettings({ [field]: box.checked });
  const box = h("input", { type: "checkbox", onchange });
  watchValue(
    life,
    (state) => reader(field)(state),
    (value) => {
      box.checked = Boolean(value);
    },
  );
  return h("label", { class: "row" }, h("span", {}, settingName(field)), box);
}

/** Any of the choices, but at least one. @type {Widget} */
export function chips(life, field) {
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
      isOn(choice, state) && reader(field)(state).length === 1;
    return bind(life, button(choiceName(field, choice), "", flip, { tip: null }), {
      "aria-pressed": (state) => isOn(choice, state),
      disabled: isLast,
      "data-tip": (state) => (isLast(state) ? t("control.keep_one") : null),
    });
  };
  return h("div", { class: "chips" }, h("span", {}, settingName(field)), choices.map(chip));
}
