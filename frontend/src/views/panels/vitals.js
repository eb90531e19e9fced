// Each layer's vital signs, as a table.

/** @import { LayerDetails } from "../../../types/api" */
import { measured, roughPercent, scientific } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { inspectedExamples, layerName } from "../../i18n/names.js";
import { wantPart } from "../../state/parts.js";
import { shownFrame, shownTwinFrame } from "../../state/selectors.js";
import { bind, h, liveText, slot } from "../dom.js";

/** @type {Record<string, (layer: LayerDetails) => string>} */
const COLUMNS = {
  dead: (layer) => roughPercent(layer.dead_share),
  saturated: (layer) => roughPercent(layer.saturated_share),
  update: (layer) => scientific(layer.update_ratio),
  mean: (layer) => measured(layer.activations.mean),
  variance: (layer) => measured(layer.activations.variance),
};

/** @param {AbortSignal} signal */
export function vitalsTab(signal) {
  const headings = Object.keys(COLUMNS).map((name) =>
    bind(signal, h("th", { scope: "col", tabindex: 0 }, t(`vitals.${name}`)), {
      "data-tip": ({ run }) => t(`vitals.${name}.tip`, { examples: inspectedExamples(run?.scene) }),
    }),
  );
  const rows = slot(
    signal,
    h("tbody"),
    (state) => [shownFrame(state)?.details, shownTwinFrame(state)?.details],
    (_, details, twinDetails) =>
      details?.map((layer, index) => {
        const twin = twinDetails?.length === details.length ? twinDetails[index] : null;
        const cells = Object.values(COLUMNS).map((text) =>
          h("td", {}, text(layer), twin && text(twin) !== "–" && h("small", {}, `(${text(twin)})`)),
        );
        return h("tr", {}, h("th", { scope: "row" }, layerName(index, details.length)), cells);
      }),
  );
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("vitals.layer")), headings));
  const table = h("div", { class: "scroll" }, h("table", { class: "vitals" }, head, rows));
  wantPart(signal, table, "details");
  wantPart(signal, table, "details", "twin");
  const note = liveText(signal, (state) =>
    t(shownTwinFrame(state) ? "vitals.note_twin" : "vitals.note"),
  );
  return [table, h("footer", {}, note)];
}
