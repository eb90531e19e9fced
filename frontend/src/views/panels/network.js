// The network, neuron by neuron: what each responds to, and the weights between them.

/** @import { NetworkLayer, Neuron, Scene } from "../../../types/api" */
/** @import { Arrangement, Wire } from "../../figures/wires.js" */
/** @import { State } from "../../state/store.js" */
/** @import { View } from "../dom.js" */
import { showImage, tileImage } from "../../figures/grids.js";
import { takeTurns } from "../../figures/turns.js";
import { arrange, drawWires, wireAt, wiresOf } from "../../figures/wires.js";
import { measured } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { layerName } from "../../i18n/names.js";
import { clamped } from "../../maths.js";
import { wantPart } from "../../state/parts.js";
import { shownFrame } from "../../state/selectors.js";
import { state, updateView, watch } from "../../state/store.js";
import { control } from "../controls/control.js";
import { ARROWS, bind, button, fill, h, liveText, setAttribute, slot } from "../dom.js";
import { runDialogOnDemand } from "../on-demand.js";
import { hideTip, showTip } from "../tooltip.js";
import { buildMarks, markEntry, marksIn } from "./network-marks.js";
import { scrollCues } from "./network-scrolling.js";
import { closeUp, neuronFacts, neuronName } from "./neuron.js";
import { memberNote, panel } from "./parts.js";

const REDRAWS_PER_SECOND = 10;

const openStepper = runDialogOnDemand(
  async () => (await import("../backprop/stepper.js")).openStepper,
);

/** @param {State} state */
const networkOf = (state) => shownFrame(state)?.network ?? null;

/** @type {View} */
export function networkPanel(signal) {
  /** @param {State} state */
  const sampled = (state) => {
    const wide = networkOf(state)?.filter((layer) => layer.neurons.length < layer.width) ?? [];
    if (wide.length === 0) return "";
    const [{ width, neurons }] = wide;
    const alike = wide.every(
      (layer) => layer.width === width && layer.neurons.length === neurons.length,
    );
    return t(alike ? "network.sampled" : "network.sampled_unevenly", {
      shown: neurons.length,
      width,
    });
  };
  // Other data has more titles in the header, and no choice of inputs in the footer.
  const hasRoomAbove = (/** @type {State} */ { run }) =>
    run?.scene?.bounds.length && !run.scene.target_name;
  const above = liveText(signal, (state) => (hasRoomAbove(state) ? sampled(state) : ""));
  const below = liveText(signal, (state) => (hasRoomAbove(state) ? "" : sampled(state)));
  const enlarged = slot(
    signal,
    h("div"),
    ({ view }) => [view.neuron],
    (signal, neuron) => neuron && closeUp(signal, neuron),
  );
  const whole = bind(signal, diagram(signal), { inert: ({ view }) => view.neuron !== null });
  const body = h("div", { class: "network-room" }, whole, enlarged);
  wantPart(signal, body, "network");
  const legend = slot(
    signal,
    h("span", { class: "entries" }),
    (state) => [marksIn(networkOf(state) ?? []).join()],
    (_, names) => (names ? names.split(",").map(markEntry) : null),
  );
  const footer = h("footer", {}, control(signal, "data.inputs"), legend, memberNote(signal), below);
  const toStepper = button(t("link.backprop"), t("link.backprop.tip"), openStepper, {
    class: "small",
  });
  return panel("network", [above, toStepper], body, footer);
}

/** @type {View} */
function diagram(signal) {
  const canvas = h("canvas", { class: "wires" });
  const neurons = h("div", { onkeydown: moveFocus });
  const sheet = h("div", {}, canvas, neurons);
  const scroller = h("div", { class: "network" }, sheet);
  const cues = scrollCues(scroller);
  /** @type {Wire[]} */
  let wires = [];
  /** @type {HTMLButtonElement[][]} */
  let buttons = [];
  let builtFor = "";

  const draw = () => {
    const [network, scene] = [networkOf(state), state.run?.scene];
    const { clientWidth, clientHeight, scrollLeft } = scroller;
    if (!network || !scene || !clientWidth) return false;
    const arrangement = arrange(network, clientWidth, clientHeight);
    const shape = [
      scene.widths,
      scene.weight_shapes,
      marksIn(network),
      scene.input_names,
      scene.class_names,
      clientWidth,
      clientHeight,
    ].join();
    if (shape !== builtFor) {
      builtFor = shape;
      sheet.style.width = `${arrangement.width}px`;
      canvas.style.width = `${clientWidth}px`;
      buttons = buildNeurons(neurons, network, scene, arrangement);
    }
    cues.update();
    // However deep the network, only what is scrolled into view is drawn.
    const inView = (/** @type {number} */ x) =>
      Math.abs(x - scrollLeft - clientWidth / 2) < clientWidth / 2 + 2 * arrangement.tile;
    network.forEach((layer, index) => {
      if (!inView(arrangement.centres[index][0].x)) return;
      layer.neurons.forEach((neuron, row) => {
        showNeuron(buttons[index][row], neuron, scene);
      });
    });
    wires = wiresOf(network, arrangement).filter(
      (wire) => inView(wire.to.x) || inView(wire.from.x),
    );
    // A presentation enlarges the page.
    const density =
      (devicePixelRatio * scroller.getBoundingClientRect().width) / (scroller.offsetWidth || 1);
    canvas.width = clientWidth * density;
    canvas.height = clientHeight * density;
    const pen = canvas.getContext("2d");
    pen?.setTransform(density, 0, 0, density, -scrollLeft * density, 0);
    if (pen) drawWires(pen, wires, state.palette);
    return true;
  };

  /** @param {MouseEvent} event */
  const wireUnder = (event) =>
    wireAt(wires, { x: event.offsetX + scroller.scrollLeft, y: event.offsetY });
  canvas.onpointermove = (event) => {
    const [wire, scene] = [wireUnder(event), state.run?.scene];
    canvas.style.cursor = wire ? "pointer" : "";
    if (!wire || !scene) return hideTip();
    const text = t("network.weight", {
      from: neuronName(scene, wire.layer - 1, wire.source),
      to: neuronName(scene, wire.layer, wire.unit),
      weight: measured(wire.weight),
    });
    showTip(text, { left: event.clientX, top: event.clientY, bottom: event.clientY + 12 });
  };
  canvas.onclick = (event) => {
    const wire = wireUnder(event);
    if (wire) updateView({ neuron: { layer: wire.layer, unit: wire.unit, source: wire.source } });
  };

  /** The whole drawing is one stop for Tab; the arrows move within it. @param {KeyboardEvent} event */
  function moveFocus(event) {
    const focused = /** @type {HTMLButtonElement} */ (event.target);
    const layer = buttons.findIndex((column) => column.includes(focused));
    if (layer < 0 || !(event.key in ARROWS)) return;
    event.preventDefault();
    const [across, up] = ARROWS[event.key];
    const row = buttons[layer].indexOf(focused);
    const column = buttons[layer + across] ?? buttons[layer];
    column[clamped(row - up, 0, column.length - 1)].focus();
  }

  scroller.addEventListener("scroll", draw);
  const invalidate = takeTurns(signal, scroller, draw, REDRAWS_PER_SECOND);
  watch(signal, (state) => [networkOf(state), state.palette], invalidate);
  return h("div", { class: "network-frame" }, scroller, cues.buttons);
}

/** @param {HTMLElement} parent @param {NetworkLayer[]} network @param {Scene} scene @param {Arrangement} arrangement */
function buildNeurons(parent, network, scene, arrangement) {
  const { tile, centres } = arrangement;
  const buttons = network.map(({ neurons }, layer) =>
    neurons.map(({ unit }, row) => {
      const { x, y } = centres[layer][row];
      const attributes = {
        type: "button",
        class: "neuron",
        tabindex: layer || row ? -1 : 0,
        "aria-label": neuronName(scene, layer, unit),
        "data-neuron": `${layer}.${unit}`,
        style: `left: ${x - tile / 2}px; top: ${y - tile / 2}px; width: ${tile}px; height: ${tile}px`,
        onclick: () => updateView({ neuron: { layer, unit } }),
      };
      return h("button", attributes, h("canvas"));
    }),
  );
  const headings = network.map((_, layer) => {
    const name = layer === 0 ? t("layer.inputs") : layerName(layer - 1, network.length - 1);
    return h("small", { style: `left: ${centres[layer][0].x}px` }, name);
  });
  fill(parent, headings, buildMarks(network, scene, arrangement), buttons.flat());
  return buttons;
}

/** @param {HTMLButtonElement} button @param {Neuron} neuron @param {Scene} scene */
function showNeuron(button, neuron, scene) {
  const canvas = /** @type {HTMLCanvasElement} */ (button.firstChild);
  canvas.hidden = !neuron.tile;
  if (neuron.tile) showImage(canvas, tileImage(neuron.tile, state.palette));
  setAttribute(button, "data-mark", neuron.dead ? "dead" : neuron.dropped && "dropped");
  const lines = [button.ariaLabel, ...neuronFacts(neuron, scene), t("network.enlarge")];
  setAttribute(button, "data-tip", lines.join("\n"));
}
