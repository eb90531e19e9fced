// Where each control goes. A setting that is not placed here appears in its section's fold.

/** @import { Settings } from "../state/settings.js" */
/** @import { View } from "./dom.js" */
import { whole } from "../i18n/format.js";
import { t } from "../i18n/index.js";
import { choiceName, valueText } from "../i18n/names.js";
import { shownSettings } from "../state/selectors.js";
import { state } from "../state/store.js";
import { openPreset } from "../state/transport.js";
import { control, controlledFields, restricted } from "./controls/control.js";
import { h, liveText } from "./dom.js";

const LIVE = ["model.dropout", "training.weight_decay", "training.learning_rate"];
const IN_VIEW = ["model.activation", "model.init", "data.source"];
/** In the network panel. */
const ELSEWHERE = ["data.inputs"];
const PENALTIES = ["training.l1", "training.decoupled_decay", "training.clip_norm"];

/** @type {Record<string, {holds: (field: string) => boolean, summary: (settings: Settings) => string}>} */
const FOLDS = {
  data: {
    holds: (field) => field.startsWith("data.") || field === "seed",
    summary: (settings) => t("fold.data.summary", { rows: whole(settings["data.train_rows"]) }),
  },
  network: {
    holds: (field) => field.startsWith("model."),
    summary: (settings) =>
      settings["model.hidden"].length
        ? valueText("model.hidden", settings["model.hidden"])
        : t("fold.network.linear"),
  },
  optimiser: {
    holds: (field) => field.startsWith("training.") && !PENALTIES.includes(field),
    summary: (settings) => {
      const size = settings["training.batch_size"];
      const batch = size >= settings["data.train_rows"] ? "full_batch" : "batch";
      const name = choiceName("training.optimizer", settings["training.optimizer"]);
      return `${name} · ${t(`fold.optimiser.${batch}`, { size })}`;
    },
  },
  remedies: {
    holds: (field) => PENALTIES.includes(field),
    summary: () => t("fold.remedies.summary"),
  },
};

/** The folds that the user has opened, kept through a change of language. */
const openFolds = new Set();

/** The controls that act in mid-run. On a phone they stay beside the loss chart. @type {View} */
export function regularisers(life) {
  return h(
    "section",
    { class: "settings live", "aria-label": t("group.live") },
    h("h2", { tip: t("group.live.tip") }, t("group.live")),
    LIVE.map((field) => control(life, field)),
  );
}

/** @type {View} */
export function sidebar(life) {
  const placed = [...LIVE, ...IN_VIEW, ...ELSEWHERE];
  const rest = controlledFields(state.catalog)
    .filter((field) => !placed.includes(field))
    // The seed comes first in the catalog, and matters least to a newcomer.
    .toSorted((a, b) => Number(a === "seed") - Number(b === "seed"));
  return h(
    "section",
    { class: "settings rest", "aria-label": t("group.restart") },
    h("h2", { tip: t("group.restart.tip") }, t("group.restart")),
    IN_VIEW.map((field) => control(life, field)),
    h(
      "div",
      { class: "folds" },
      Object.entries(FOLDS).map(([name, { holds }]) => fold(life, name, rest.filter(holds))),
    ),
    restricted(life, "examples", examples()),
  );
}

/** @param {AbortSignal} life @param {string} name @param {string[]} fields */
function fold(life, name, fields) {
  const ontoggle = () => (details.open ? openFolds.add(name) : openFolds.delete(name));
  const summary = liveText(life, (state) =>
    fields.some((field) => state.restrictions[field] === "hidden")
      ? ""
      : FOLDS[name].summary(shownSettings(state)),
  );
  /** @type {HTMLDetailsElement} */
  const details = h(
    "details",
    { class: "fold", "data-fold": name, open: openFolds.has(name), ontoggle },
    h("summary", {}, h("b", {}, t(`fold.${name}`)), summary),
    fields.map((field) => control(life, field)),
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
