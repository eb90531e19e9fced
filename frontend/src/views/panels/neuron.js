// One neuron, enlarged, with every weight that leads into it open to be set by hand.

/** @import { Neuron, Scene } from "../../../types/api" */
/** @import { State } from "../../state/store.js" */
import { showImage, tileImage } from "../../figures/grids.js";
import { measured } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { className, convolutionCount, inputName, inspectedExamples } from "../../i18n/names.js";
import { setWeight } from "../../state/changes.js";
import { keepCloseUp } from "../../state/inspect.js";
import { shownFrame } from "../../state/selectors.js";
import { state, updateView, watch, watchersDone } from "../../state/store.js";
import { isBroken } from "../../state/tracked.js";
import { restricted } from "../controls/control.js";
import { numberBox } from "../controls/inputs.js";
import { bind, button, h, liveText } from "../dom.js";

/** @param {Scene} scene @param {number} layer 0 is the inputs. @param {number} unit */
export function neuronName(scene, layer, unit) {
  if (layer === 0) return t("neuron.input", { name: inputName(scene, unit) });
  const hidden = layer - convolutionCount(scene);
  if (hidden < 1) return t("neuron.channel", { layer, unit: unit + 1 });
  if (layer < scene.widths.length - 1) return t("neuron.hidden", { layer: hidden, unit: unit + 1 });
  if (scene.task === "regression") return t("layer.output");
  // Two classes share one output, which speaks for the second.
  return t("neuron.class", {
    name: className(scene.class_names[scene.widths[layer] > 1 ? unit : 1], scene),
  });
}

/** @param {Scene} scene */
const deadText = (scene) => t("neuron.dead", { examples: inspectedExamples(scene) });

/** @param {Neuron} neuron @param {Scene} scene */
export function neuronFacts({ bias, dead, dropped }, scene) {
  return [
    ...(bias === null ? [] : [t("neuron.bias_is", { bias: measured(bias) })]),
    ...(dead ? [deadText(scene)] : []),
    ...(dropped ? [t("neuron.dropped")] : []),
  ];
}

/** @param {AbortSignal} signal @param {NonNullable<State["view"]["neuron"]>} chosen */
export function closeUp(signal, chosen) {
  const scene = state.run?.scene;
  if (!scene) return null;
  keepCloseUp(signal);
  const { layer, unit } = chosen;
  const onPlane = scene.bounds.length > 0;
  const tile = h("canvas", { class: onPlane ? "" : "pixels" });
  watch(
    signal,
    ({ closeUp, palette }) => [closeUp?.tile, palette],
    (grid, palette) => {
      tile.hidden = !grid;
      if (grid) showImage(tile, tileImage(grid, palette));
    },
  );
  const caption = liveText(signal, ({ closeUp }) => {
    if (!closeUp) return t("answer.waiting");
    if (closeUp.dead) return deadText(scene);
    const picture = layer <= convolutionCount(scene) ? "neuron.kernel" : "neuron.image";
    return closeUp.tile ? t(onPlane ? "neuron.response" : picture) : "";
  });
  const close = async () => {
    updateView({ neuron: null });
    await watchersDone();
    const opener = document.querySelector(`[data-neuron="${layer}.${unit}"]`);
    if (opener instanceof HTMLElement) opener.focus();
  };
  const back = button(t("neuron.back"), "", close, { class: "small" });
  const boxes = layer > 0 ? weightBoxes(signal, scene, layer, unit) : [];
  const list = h(
    "div",
    { class: "weights" },
    boxes.length ? h("small", {}, t("neuron.weights")) : null,
    shownFrame(state)?.network?.[layer]?.norm === "batch" && h("small", {}, t("neuron.idle_bias")),
    boxes,
  );
  const editable = bind(signal, h("fieldset", {}, list), {
    disabled: ({ run, past }) => run !== null && !past && isBroken(run),
  });
  const first =
    chosen.source === undefined ? back : boxes[chosen.source + 1].querySelector("input");
  queueMicrotask(() => first?.focus());
  return h(
    "div",
    {
      class: "close-up",
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && close(),
    },
    h(
      "div",
      { class: "portrait" },
      h("div", {}, back, h("b", {}, neuronName(scene, layer, unit))),
      tile,
      caption,
    ),
    restricted(signal, "weights", editable),
  );
}

/** Where one of a unit's weights comes from. @param {Scene} scene @param {number} layer @param {number} source */
function sourceName(scene, layer, source) {
  const convolutions = convolutionCount(scene);
  if (layer <= convolutions) {
    const side = scene.weight_shapes[layer - 1][2];
    const [channel, row] = [Math.floor(source / side ** 2), Math.floor(source / side) % side];
    return t("neuron.in_kernel", {
      channel: channel + 1,
      row: row + 1,
      column: (source % side) + 1,
    });
  }
  if (layer === 1) return t("neuron.from_input", { name: inputName(scene, source) });
  const key = layer === convolutions + 1 ? "neuron.from_feature" : "neuron.from_unit";
  return t(key, { unit: source + 1 });
}

/** The bias, then each weight that leads to the unit. @param {AbortSignal} signal @param {Scene} scene @param {number} layer @param {number} unit */
function weightBoxes(signal, scene, layer, unit) {
  const count = scene.weight_shapes[layer - 1].slice(1).reduce((product, size) => product * size);
  return [null, ...Array(count).keys()].map((source) => {
    const label = source === null ? t("neuron.bias") : sourceName(scene, layer, source);
    const box = numberBox(signal, {
      label,
      read: ({ closeUp }) => {
        const value = source === null ? closeUp?.bias : closeUp?.weights[source];
        return typeof value === "number" ? Number(value.toPrecision(3)) : null;
      },
      write: (value) => setWeight({ layer: layer - 1, unit, source, value }),
    });
    return h("label", { class: "row" }, h("span", {}, label), box);
  });
}
