// The list under the loss chart: each pin, and what sets the run on show apart from it.

/** @import { Contrast } from "../../../types/api" */
/** @import { Pin, State } from "../../state/store.js" */
/** @import { View } from "../dom.js" */
import { api } from "../../api/client.js";
import { t } from "../../i18n/index.js";
import { differencesText } from "../../i18n/names.js";
import { problemOf } from "../../state/commands.js";
import { unpin } from "../../state/comparison.js";
import { own } from "../../state/own.js";
import { recipeOf } from "../../state/settings.js";
import { state, watch } from "../../state/store.js";
import { bind, button, h, liveText, slot } from "../dom.js";
import { swatch } from "./parts.js";

/** @type {View} */
export const pinList = (signal) =>
  slot(
    signal,
    h("ul", { class: "pins" }),
    ({ pins }) => [pins],
    (signal, pins) => pins.map((pin) => pinLine(signal, pin)),
  );

/** The server's answer, for the run as it is now. Null while it is awaited. @param {AbortSignal} signal @param {Pin["run"]} pinned */
function contrastWith(signal, pinned) {
  const contrast = own(/** @type {Contrast | null} */ (null));
  const other = { recipe: recipeOf(pinned), scoring: pinned.scoring };
  let asking = new AbortController();
  const ask = () => {
    asking.abort();
    asking = new AbortController();
    contrast.set(null);
    if (!state.run || !state.connected) return;
    api.differences(state.run.id, other, asking.signal).then(contrast.set, problemOf);
  };
  watch(signal, ({ run, connected }) => [run?.id, run?.edits.length, connected], ask);
  signal.addEventListener("abort", () => asking.abort());
  return contrast;
}

/** @param {AbortSignal} signal @param {Pin} pin */
function pinLine(signal, { name, run: pinned }) {
  const contrast = contrastWith(signal, pinned);
  /** @param {State} state */
  const describe = ({ run }) => {
    if (!contrast.value) return "";
    const { differences, obstacle } = contrast.value;
    const parts = [
      differences.length ? t("pin.from", { change: differencesText(differences) }) : t("pin.same"),
      obstacle && t(`pin.${obstacle}`),
      pinned.scene?.loss !== run?.scene?.loss && t("pin.not_drawn"),
    ];
    return parts.filter(Boolean).join(t("list.separator"));
  };
  const text = liveText(signal, describe, { tabindex: 0 });
  const remove = { class: "quiet small", "aria-label": t("pin.remove", { name }) };
  return h(
    "li",
    { "data-pin": name },
    swatch("dashed", "pin"),
    h("b", {}, pinned.name === null ? name : t("pin.named", { name, title: pinned.name })),
    bind(signal, text, { "data-tip": (state) => `${t("pin.tip")}\n${describe(state)}` }),
    button("✕", t("pin.remove", { name }), () => unpin(name), remove),
  );
}
