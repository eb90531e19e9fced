// The control for any setting, made from what the catalog says of it.

/** @import { Catalog } from "../../../types/api" */
/** @import { Child } from "../dom.js" */
import { t } from "../../i18n/index.js";
import { HOME } from "../../router.js";
import { shownSettings } from "../../state/selectors.js";
import { applies, canSweep, THRESHOLD } from "../../state/settings.js";
import { state } from "../../state/store.js";
import { bind, h } from "../dom.js";
import { checkbox, chips, menu } from "./choices.js";
import { byClass, foldsControl, splitControl } from "./data.js";
import { formulaOf } from "./formulas.js";
import { layerControls } from "./layers.js";
import { controlLinks } from "./links.js";
import { numberControl, switchedNumber, thresholdControl } from "./numbers.js";
import { activationTiles, sourceTiles } from "./tiles.js";

/** @typedef {(signal: AbortSignal, field: string) => Child | Child[]} Widget */

/** @type {Record<string, Widget>} Settings that deserve more than their type's widget. */
const BY_FIELD = {
  "model.dropout": switchedNumber,
  "training.weight_decay": switchedNumber,
  "model.activation": activationTiles,
  "data.source": sourceTiles,
  "model.hidden": layerControls,
  "model.threshold": thresholdControl,
  "data.means": byClass,
  "data.spreads": byClass,
  "data.split": splitControl,
  "data.folds": foldsControl,
};
/** @type {Record<string, Widget>} */
const BY_TYPE = {
  integer: numberControl,
  number: numberControl,
  boolean: checkbox,
  string: menu,
  array: chips,
};

/** Set in a table's preview, on the plot, or with the split. */
const SET_ELSEWHERE = [
  "table",
  "target",
  "columns",
  "task",
  "positive",
  "points",
  "split_column",
].map((name) => `data.${name}`);

/** Every setting that leaves something to choose. @param {Catalog} catalog */
export const controlledFields = ({ settings }) =>
  Object.keys(settings).filter(
    (field) => settings[field].choices?.length !== 1 && !SET_ELSEWHERE.includes(field),
  );

/** @param {AbortSignal} signal @param {string} field */
export function control(signal, field) {
  const { type, live } = state.catalog.settings[field];
  const widget = BY_FIELD[field] ?? BY_TYPE[type];
  const tip = `${t(`help.${field}`)}\n${t(field === THRESHOLD ? "help.no_training" : live ? "help.live" : "help.restarts")}`;
  const body = h("div", { class: "control", tip }, widget(signal, field), formulaOf(signal, field));
  bind(signal, body, { hidden: (state) => !applies(state.catalog, shownSettings(state), field) });
  if (state.route.page === HOME) {
    const name = body.querySelector(".row > :first-child, .chips");
    const links = controlLinks(field, canSweep(state.catalog, field));
    if (name instanceof HTMLButtonElement) name.after(links);
    else name?.append(links);
  }
  return restricted(signal, field, body);
}

/** Lets a share link hide or lock what is inside. @param {AbortSignal} signal @param {string} name @param {HTMLElement} inside */
export function restricted(signal, name, inside) {
  return bind(
    signal,
    h("fieldset", { "data-control": name, "data-locked": t("help.locked") }, inside),
    {
      hidden: ({ restrictions }) => restrictions[name] === "hidden",
      disabled: ({ restrictions }) => restrictions[name] === "locked",
    },
  );
}
