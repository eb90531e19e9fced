// The controls, under the headings and in the folds that the catalog gives them.

import { applies, fieldsIn } from "../catalog.js";
/** @import { Settings } from "../state/settings.js" */
/** @import { State } from "../state/store.js" */
/** @import { View } from "./dom.js" */
import { whole } from "../i18n/format.js";
import { t } from "../i18n/index.js";
import { choiceName, settingName, valueText } from "../i18n/names.js";
import { shownSettings } from "../state/selectors.js";
import { flatten, isNetwork, same } from "../state/settings.js";
import { state } from "../state/store.js";
import { openPreset } from "../state/transport.js";
import { control, restricted } from "./controls/control.js";
import { bind, h, liveText } from "./dom.js";

/** Whether a setting only qualifies another in its fold. @param {string} field */
function isDetail(field) {
  const { settings } = state.catalog;
  const { applies_if, group } = settings[field];
  return applies_if !== null && settings[applies_if.of]?.group === group;
}

/** The names of a fold's settings that are switched on. @param {Settings} settings @param {string} fold */
function inUse(settings, fold) {
  const { catalog } = state;
  const isOn = (/** @type {string} */ field) => {
    const neutral =
      catalog.settings[field].default ??
      catalog.sources[settings["data.source"]].defaults[field.split(".")[1]];
    return applies(catalog, settings, field) && !same(settings[field] ?? neutral, neutral);
  };
  const fields = fieldsIn(catalog, fold).filter((field) => !isDetail(field) && isOn(field));
  return fields.map(settingName).join(t("list.items")) || t("fold.none");
}

/** @type {Record<string, (settings: Settings) => string>} From the top down, with what each says while it is closed. */
const FOLDS = {
  data: (settings) => t("fold.data.summary", { rows: whole(settings["data.train_rows"]) }),
  harder: (settings) => inUse(settings, "harder"),
  split: (settings) =>
    settings["data.folds"]
      ? t("fold.split.folds", { folds: settings["data.folds"] })
      : t("fold.split.summary", { rows: whole(settings["data.validation_rows"]) }),
  balance: ({ "data.balance": name }) =>
    name && name !== "none" ? choiceName("data.balance", name) : t("fold.balance.none"),
  network: (settings) => {
    if (!isNetwork(settings)) return choiceName("model.kind", settings["model.kind"]);
    const hidden = settings["model.hidden"];
    /** @type {{channels: number}[]} */
    const convolutions = settings["model.conv"] ?? [];
    if (convolutions.length) {
      const widths = [...convolutions.map((each) => each.channels), ...hidden];
      return t("fold.network.convolutional", { shape: widths.join(", ") });
    }
    return hidden.length
      ? t("fold.network.summary", { shape: valueText("model.hidden", hidden) })
      : t("fold.network.linear");
  },
  optimiser: (settings) => {
    const size = settings["training.batch_size"];
    const batch =
      size >= settings["data.train_rows"] && !resamples(settings) ? "full_batch" : "batch";
    const name = choiceName("training.optimizer", settings["training.optimizer"]);
    return `${name} · ${t(`fold.optimiser.${batch}`, { size })}`;
  },
  remedies: (settings) => inUse(settings, "remedies"),
};

/** These make more rows than were asked for. @param {Settings} settings */
const resamples = (settings) =>
  settings["data.folds"] || ["duplicate", "jitter", "smote"].includes(settings["data.balance"]);

/** Every control, under its heading, from the top of the sidebar down. */
export const controlGroups = () => [
  { title: t("group.live"), fields: fieldsIn(state.catalog, "live") },
  { title: t("group.restart"), fields: fieldsIn(state.catalog, "restart") },
  ...Object.keys(FOLDS).map((name) => ({
    title: t(`fold.${name}`),
    fields: fieldsIn(state.catalog, name),
  })),
];

/** The folds that the user has opened, kept through a change of language. */
const openFolds = new Set();

/** The controls that act in mid-run. On a phone they stay beside the loss chart. @type {View} */
export function regularisers(signal) {
  const section = h(
    "section",
    { class: "settings live", "aria-label": t("group.live") },
    h("h2", { tip: t("group.live.tip") }, t("group.live")),
    fieldsIn(state.catalog, "live").map((field) => control(signal, field)),
  );
  return bind(signal, section, { hidden: (state) => !isNetwork(shownSettings(state)) });
}

/** @type {View} */
export function sidebar(signal) {
  return h(
    "section",
    { class: "settings rest", "aria-label": t("group.restart") },
    h("h2", { tip: t("group.restart.tip") }, t("group.restart")),
    fieldsIn(state.catalog, "restart").map((field) => control(signal, field)),
    h(
      "div",
      { class: "folds" },
      Object.keys(FOLDS).map((name) => fold(signal, name)),
    ),
    restricted(signal, "examples", examples(signal)),
  );
}

/** @param {AbortSignal} signal @param {string} name */
function fold(signal, name) {
  const fields = fieldsIn(state.catalog, name);
  const ontoggle = () => (details.open ? openFolds.add(name) : openFolds.delete(name));
  const summary = liveText(signal, (state) =>
    fields.some((field) => state.restrictions[field] === "hidden")
      ? ""
      : FOLDS[name](shownSettings(state)),
  );
  /** @type {HTMLDetailsElement} */
  const details = h(
    "details",
    { class: "fold", "data-fold": name, open: openFolds.has(name), ontoggle },
    h("summary", {}, h("b", {}, t(`fold.${name}`)), summary),
    fields.map((field) => control(signal, field)),
  );
  return details;
}

/** An example sets everything, so it is offered only if it agrees with a link's locks. @param {State} state @param {string} name */
function breaksLock(state, name) {
  const locked = Object.keys(state.restrictions);
  if (locked.length === 0) return false;
  const [example, settings] = [flatten(state.catalog.presets[name]), shownSettings(state)];
  return locked.some((field) => !same(example[field], settings[field]));
}

/** @param {AbortSignal} signal */
function examples(signal) {
  const onchange = () => {
    openPreset(menu.value);
    menu.value = "";
    // On a phone this menu is at the foot of the page, and the run at its head.
    scrollTo(0, 0);
  };
  const menu = h(
    "select",
    { "aria-label": t("examples.name"), tip: t("examples.tip"), onchange },
    h("option", { value: "", hidden: true }, t("examples.prompt")),
    Object.keys(state.catalog.presets).map((name) =>
      bind(signal, h("option", { value: name }, t(`preset.${name}`)), {
        disabled: (state) => breaksLock(state, name),
      }),
    ),
  );
  return menu;
}
