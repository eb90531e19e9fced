// The shape of the network: how deep, how wide, and then each layer by itself.

/** @import { State } from "../../state/store.js" */
/** @import { Widget } from "./control.js" */
import { t } from "../../i18n/index.js";
import { changeSettings } from "../../state/changes.js";
import { isFree } from "../../state/selectors.js";
import { state } from "../../state/store.js";
import { bind, h, slot } from "../dom.js";
import { numberBox, reader, row, sliderAndBox } from "./inputs.js";

const HIDDEN = "model.hidden";
const DROPOUT = "model.dropout";
const FIRST_WIDTH = 8;
const DEPTHS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30, 40, 50];

/** Cuts a list, or repeats its last item. @param {number[]} list @param {number} length @param {number} ifEmpty */
const resized = (list, length, ifEmpty) =>
  Array.from({ length }, (_, index) => list[index] ?? list.at(-1) ?? ifEmpty);

/** @type {(state: State) => number[]} */
const widths = reader(HIDDEN);

/** @param {State} state @returns {number[]} */
const dropouts = (state) => resized([reader(DROPOUT)(state)].flat(), widths(state).length, 0);

/** @type {Widget} */
export function layerControls(signal) {
  /** @param {string} name @param {number[]} stops @param {(state: State) => number | null} read @param {(value: number) => number[]} shape */
  const shaper = (name, stops, read, shape) => {
    const label = t(name);
    const { slider, box } = sliderAndBox(signal, {
      label,
      boxLabel: t("control.exact", { name: label }),
      read,
      write: (value, continues) => changeSettings({ [HIDDEN]: shape(value) }, { continues }),
      stops,
      live: false,
    });
    return h("div", {}, row(label, box), slider);
  };
  // One layer too many is enough for the server to refuse it, and to say what it allows.
  const tooMany = Number(state.catalog.settings[HIDDEN].max_items) + 1;
  const depth = shaper(
    "layers.depth",
    DEPTHS,
    (state) => widths(state).length,
    (count) => resized(widths(state), Math.min(count, tooMany), FIRST_WIDTH),
  );
  const width = shaper(
    "layers.width",
    state.catalog.settings[HIDDEN].stops,
    (state) => (widths(state).length ? Math.max(...widths(state)) : null),
    (units) => widths(state).map(() => units),
  );
  const table = slot(
    signal,
    h("div", { class: "layer-table" }),
    (state) => [widths(state).length],
    layerRows,
  );
  const ofLayers = h("div", {}, width, table);
  return [depth, bind(signal, ofLayers, { hidden: (state) => widths(state).length === 0 })];
}

/** @param {AbortSignal} signal @param {number} count */
function layerRows(signal, count) {
  /** @param {number} layer @param {string} field @param {(state: State) => number[]} list @param {string} label */
  const cell = (layer, field, list, label) => {
    const box = numberBox(signal, {
      label: t(label, { n: layer + 1 }),
      read: (state) => list(state)[layer] ?? null,
      write: (value) => changeSettings({ [field]: list(state).with(layer, value) }),
    });
    return bind(signal, box, { disabled: (state) => !isFree(state, field) });
  };
  const rows = Array.from({ length: count }, (_, layer) => [
    h("span", {}, t("layer.hidden", { n: layer + 1 })),
    cell(layer, HIDDEN, widths, "layers.width_of"),
    cell(layer, DROPOUT, dropouts, "layers.dropout_of"),
  ]);
  const headings = ["layers.each", "layers.units", "layers.dropout"].map((key) =>
    h("small", {}, t(key)),
  );
  return [...headings, ...rows.flat()];
}
