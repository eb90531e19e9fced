// The playground page: the settings at the side, and beside them the run.

/** @import { View } from "./dom.js" */
import { holdRedraws, hurryRedraws } from "../figures/plot.js";
import { watch, watchValue } from "../state/store.js";
import { bind, h } from "./dom.js";
import { notices } from "./notices.js";
import { layersPanel } from "./panels/layers.js";
import { lossPanel } from "./panels/loss.js";
import { networkPanel } from "./panels/network.js";
import { picturePanel } from "./panels/picture.js";
import { regularisers, sidebar } from "./sidebar.js";
import { transport } from "./transport.js";

/** The longest that the charts wait for the answer to a change. */
const ANSWER_MS = 100;

/** An answer would queue behind redraws of what it is about to replace. @param {AbortSignal} life */
function putAnswersFirst(life) {
  watchValue(
    life,
    ({ pending }) => Object.keys(pending).length > 0,
    (asking) => asking && holdRedraws(ANSWER_MS),
  );
  watch(life, ({ run }) => [run?.id, run?.edits.length], hurryRedraws);
}

/** @type {View} */
export function playground(life) {
  putAnswersFirst(life);
  const panels = [picturePanel, lossPanel, networkPanel, layersPanel].map((panel) => panel(life));
  return h(
    "main",
    { class: "playground" },
    h("div", { class: "sidebar" }, regularisers(life), sidebar(life)),
    h(
      "div",
      { class: "stage" },
      transport(life),
      notices(life),
      bind(life, h("div", { class: "panels" }, panels), {
        "aria-busy": ({ starting, run }) => starting || !run,
      }),
    ),
  );
}
