// Where each control goes. A setting that is not placed here appears in its section's fold.

/** @import { Settings } from "../state/settings.js" */
/** @import { View } from "./dom.js" */
import { whole } from "../i18n/format.js";
import { t } from "../i18n/index.js";
import { choiceName, settingName, valueText } from "../i18n/names.js";
import { shownSettings } from "../state/selectors.js";
import { applies, isNetwork, same } from "../state/settings.js";
import { state } from "../state/store.js";
import { openPreset } from "../state/transport.js";
import { control, controlledFields, restricted } from "./controls/control.js";
import { bind, h, liveText } from "./dom.js";

const LIVE = ["model.dropout", "training.weight_decay", "training.learning_rate"];
const IN_VIEW = ["model.activation", "model.init", "data.source"];

/** @param {string} section @param {string} names */
const fieldsOf = (section, names) => names.split(" ").map((name) => `${section}.${name}`);
const HARDER = fieldsOf(
  "data",
  "label_noise clean_validation extra_columns outliers rescale shift pixel_shuffle",
);
const SPLIT = fieldsOf("data", "split validation_rows test_rows folds fold");
const BALANCE = [...fieldsOf("data", "minority balance balance_jitter"), "model.threshold"];
const REMEDIES = [
  ...fieldsOf("training", "patience holdout l1 keep_largest jitter image_shift"),
  ...fieldsOf("model", "ensemble ensemble_rows"),
  "data.clean",
  ...fieldsOf("training", "decoupled_decay clip_norm"),
];
/** These only qualify another setting, so a summary leaves them out. */
const DETAILS = ["training.holdout", "model.ensemble_rows", "data.clean_validation"];
const LISTED = [...HARDER, ...SPLIT, ...BALANCE, ...REMEDIES];

/** The names of those that are switched on. @param {Settings} settings @param {string[]} fields */
function inUse(settings, fields) {
  const { catalog } = state;
  const isOn = (/** @type {string} */ field) => {
    const neutral =
      catalog.settings[field].default ??
      catalog.sources[settings["data.source"]].defaults[field.split(".")[1]];
    return applies(catalog, settings, field) && !same(settings[field] ?? neutral, neutral);
  };
  return fields
    .filter((field) => !DETAILS.includes(field) && isOn(field))
    .map(settingName)
    .join(t("list.items"));
}

/** @type {Record<string, {fields: string[] | RegExp, summary: (settings: Settings) => string}>} */
const FOLDS = {
  data: {
    fields: /^(data\.|seed)/,
    summary: (settings) => t("fold.data.summary", { rows: whole(settings["data.train_rows"]) }),
  },
  harder: { fields: HARDER, summary: (settings) => inUse(settings, HARDER) || t("fold.none") },
  split: {
    fields: SPLIT,
    summary: (settings) =>
      settings["data.folds"]
        ? t("fold.split.folds", { folds: settings["data.folds"] })
        : t("fold.split.summary", { rows: whole(settings["data.validation_rows"]) }),
  },
  balance: {
    fields: BALANCE,
    summary: ({ "data.balance": name }) =>
      name && name !== "none" ? choiceName("data.balance", name) : t("fold.balance.none"),
  },
  network: {
    fields: /^model\./,
    summary: (settings) => {
      if (!isNetwork(settings)) return choiceName("model.kind", settings["model.kind"]);
      const hidden = settings["model.hidden"];
      return hidden.length
        ? t("fold.network.summary", { shape: valueText("model.hidden", hidden) })
        : t("fold.network.linear");
    },
  },
  optimiser: {
    fields: /^training\./,
    summary: (settings) => {
      const size = settings["training.batch_size"];
      const batch =
        size >= settings["data.train_rows"] && !resamples(settings) ? "full_batch" : "batch";
      const name = choiceName("training.optimizer", settings["training.optimizer"]);
      return `${name} · ${t(`fold.optimiser.${batch}`, { size })}`;
    },
  },
  remedies: {
    fields: REMEDIES,
    summary: (settings) => inUse(settings, REMEDIES) || t("fold.none"),
  },
};

/** These make more rows than were asked for. @param {Settings} settings */
const resamples = (settings) =>
  settings["data.folds"] || ["duplicate", "jitter", "smote"].includes(settings["data.balance"]);

/** @param {string} name */
function fieldsInFold(name) {
  const { fields } = FOLDS[name];
  if (Array.isArray(fields)) return fields;
  const placed = [...LIVE, ...IN_VIEW, ...LISTED];
  // The seed comes first in the catalog, and matters least to a newcomer.
  return controlledFields(state.catalog)
    .filter((field) => !placed.includes(field) && fields.test(field))
    .toSorted((a, b) => Number(a === "seed") - Number(b === "seed"));
}

/** Every control, under its heading, from the top of the sidebar down. */
export const controlGroups = () => [
  { title: t("group.live"), fields: LIVE },
  { title: t("group.restart"), fields: IN_VIEW },
  ...Object.keys(FOLDS).map((name) => ({ title: t(`fold.${name}`), fields: fieldsInFold(name) })),
];

/** The folds that the user has opened, kept through a change of language. */
const openFolds = new Set();

/** The controls that act in mid-run. On a phone they stay beside the loss chart. @type {View} */
export function regularisers(signal) {
  const section = h(
    "section",
    { class: "settings live", "aria-label": t("group.live") },
    h("h2", { tip: t("group.live.tip") }, t("group.live")),
    LIVE.map((field) => control(signal, field)),
  );
  return bind(signal, section, { hidden: (state) => !isNetwork(shownSettings(state)) });
}

/** @type {View} */
export function sidebar(signal) {
  return h(
    "section",
    { class: "settings rest", "aria-label": t("group.restart") },
    h("h2", { tip: t("group.restart.tip") }, t("group.restart")),
    IN_VIEW.map((field) => control(signal, field)),
    h(
      "div",
      { class: "folds" },
      Object.keys(FOLDS).map((name) => fold(signal, name)),
    ),
    restricted(signal, "examples", examples()),
  );
}

/** @param {AbortSignal} signal @param {string} name */
function fold(signal, name) {
  const fields = fieldsInFold(name);
  const ontoggle = () => (details.open ? openFolds.add(name) : openFolds.delete(name));
  const summary = liveText(signal, (state) =>
    fields.some((field) => state.restrictions[field] === "hidden")
      ? ""
      : FOLDS[name].summary(shownSettings(state)),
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

function examples() {
  const onchange = () => {
    openPreset(menu.value);
    menu.value = "";
  };
  const menu = h(
    "select",
    { "aria-label": t("examples.name"), tip: t("examples.tip"), onchange },
    h("option", { value: "", hidden: true }, t("examples.prompt")),
    Object.keys(state.catalog.presets).map((name) =>
      h("option", { value: name }, t(`preset.${name}`)),
    ),
  );
  return menu;
}
