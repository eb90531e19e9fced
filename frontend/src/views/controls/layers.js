// The shape of the network: how deep, how wide, and then each layer by itself.

/** @import { State } from "../../state/store.js" */
/** @import { Widget } from "./control.js" */
import { ownProblem } from "../../api/client.js";
import { t } from "../../i18n/index.js";
import { changeSettings } from "../../state/changes.js";
import { isFree } from "../../state/selectors.js";
import { state, update } from "../../state/store.js";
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

/** The server is sent widths, never their number, so a bad number is refused here. @param {number} count */
function depthProblem(count) {
  const most = Number(state.catalog.settings[HIDDEN].max_items);
  if (!Number.isInteger(count)) return ownProblem("int_type");
  if (count < 0) return ownProblem("greater_than_equal", { ge: 0 });
  return count > most ? ownProblem("less_than_equal", { le: most }) : null;
}

/** @param {number} count @param {boolean} continues */
function setDepth(count, continues) {
  const problem = depthProblem(count);
  if (problem) update({ problem: { ...problem, field: HIDDEN } });
  else changeSettings({ [HIDDEN]: resized(widths(state), count, FIRST_WIDTH) }, { continues });
}

/** @param {number} units @param {boolean} continues */
function setWidth(units, continues) {
  changeSettings({ [HIDDEN]: widths(state).map(() => units) }, { continues });
}

/** @type {Widget} */
export function layerControls(signal) {
  /** @param {string} name @param {number[]} stops @param {(state: State) => number | null} read @param {(value: number, continues: boolean) => void} write */
  const shaper = (name, stops, read, write) => {
    const label = t(name);
    const { slider, box } = sliderAndBox(signal, {
      label,
      boxLabel: t("control.exact", { name: label }),
      read,
      write,
      stops,
      live: false,
    });
    return h("div", {}, row(label, box), slider);
  };
  const depth = shaper("layers.depth", DEPTHS, (state) => widths(state).length, setDepth);
  const width = shaper(
    "layers.width",
    state.catalog.settings[HIDDEN].stops,
    (state) => (widths(state).length ? Math.max(...widths(state)) : null),
    setWidth,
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
