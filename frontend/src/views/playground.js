// The playground page: the settings at the side, and beside them the run.

/** @import { View } from "./dom.js" */
import { bind, h } from "./dom.js";
import { notices } from "./notices.js";
import { layersPanel } from "./panels/layers.js";
import { lossPanel } from "./panels/loss.js";
import { networkPanel } from "./panels/network.js";
import { picturePanel } from "./panels/picture.js";
import { regularisers, sidebar } from "./sidebar.js";
import { transport } from "./transport.js";

/** @type {View} */
export function playground(life) {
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
