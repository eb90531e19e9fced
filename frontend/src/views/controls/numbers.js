// Controls for numeric settings.

/** @import { State } from "../../state/store.js" */
/** @import { Widget } from "./control.js" */
import { t } from "../../i18n/index.js";
import { settingName } from "../../i18n/names.js";
import { changeSettings } from "../../state/changes.js";
import { shownThreshold } from "../../state/selectors.js";
import { strongest } from "../../state/settings.js";
import { state } from "../../state/store.js";
import { bind, h } from "../dom.js";
import { numberBox, reader, row, sliderAndBox } from "./inputs.js";

/** @type {Record<string, number>} A switch turns on to the strength that it was turned off at. */
const lastStrengths = {};

/** @param {string} field @param {string} label */
function sourceOf(field, label) {
  return {
    label,
    boxLabel: t("control.exact", { name: label }),
    read: reader(field),
    /** @param {number} value @param {boolean} continues */
    write: (value, continues) => changeSettings({ [field]: value }, { continues }),
    stops: state.catalog.settings[field].stops,
    live: state.catalog.settings[field].live,
  };
}

/** @type {Widget} */
export function numberControl(signal, field) {
  const source = sourceOf(field, settingName(field));
  if (source.stops.length === 0) {
    return row(
      source.label,
      numberBox(signal, source, { class: "wide", placeholder: t("value.default") }),
    );
  }
  const { slider, box } = sliderAndBox(signal, source);
  box.placeholder = t("value.auto");
  return [row(source.label, box), slider];
}

/** A strength with a switch. Off is 0. @type {Widget} */
export function switchedNumber(signal, field) {
  const source = sourceOf(field, t(`strength.${field}`));
  /** @param {State} state */
  const strength = (state) => strongest(source.read(state));
  const isOn = (/** @type {State} */ state) => strength(state) > 0;
  const whenOn = () => lastStrengths[field] ?? state.catalog.settings[field].when_on;
  const onclick = () => {
    if (isOn(state)) lastStrengths[field] = strength(state);
    source.write(isOn(state) ? 0 : whenOn(), false);
  };
  const toggle = h("button", { type: "button", role: "switch", onclick }, settingName(field));
  const read = (/** @type {State} */ state) => strength(state) || whenOn();
  const { slider, box } = sliderAndBox(signal, { ...source, read });
  bind(signal, toggle, { "aria-checked": isOn });
  const all = h("div", {}, h("div", { class: "row" }, toggle, box), slider);
  return bind(signal, all, { class: (state) => (isOn(state) ? "on" : "off") });
}

/** It shows the threshold in force, which a remedy may have set. @type {Widget} */
export function thresholdControl(signal, field) {
  const read = (/** @type {State} */ state) =>
    reader(field)(state) ?? Number(shownThreshold(state).toPrecision(3));
  const { slider, box } = sliderAndBox(signal, { ...sourceOf(field, settingName(field)), read });
  return [row(settingName(field), box), slider];
}
