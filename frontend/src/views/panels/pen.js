// Drawing, moving and erasing points on the plane, by pointer or by keyboard.

/** @import { DrawnPoint } from "../../state/drawing.js" */
/** @import { View } from "../dom.js" */
import { classLook } from "../../figures/predictions.js";
import { t } from "../../i18n/index.js";
import { clamped } from "../../maths.js";
import {
  canUndoDrawing,
  drawnPoints,
  setPoints,
  startDrawingAfresh,
  undoDrawing,
} from "../../state/drawing.js";
import { same } from "../../state/settings.js";
import { state, updateView, watchValue } from "../../state/store.js";
import { ARROWS, bind, button, fill, h, setText } from "../dom.js";
import { swatch } from "./parts.js";

/** In pixels: how near a point counts as on it, and how far apart a stroke lays its points. */
const REACH = 11;
const SPACING = 22;
/** An arrow key moves this share of the plot; with Shift, a fifth of that. */
const KEY_STEP = 0.025;
const PENS = 4;

/** The choice of class, and the eraser. @type {View} */
export function penTools(signal) {
  /** @param {string} pen @param {string} label @param {Node | string} face */
  const tool = (pen, label, face) =>
    bind(
      signal,
      h(
        "button",
        {
          type: "button",
          class: "small",
          "aria-label": label,
          tip: label,
          onclick: () => updateView({ pen }),
        },
        face,
      ),
      {
        "aria-pressed": ({ view }) => view.pen === pen,
      },
    );
  const pens = Array.from({ length: PENS }, (_, label) =>
    tool(
      String(label),
      t("pen.class", { label }),
      swatch("sign", `class-${label}`, classLook(label).sign),
    ),
  );
  return h(
    "div",
    { class: "pens" },
    pens,
    tool("erase", t("pen.erase"), t("pen.erase")),
    button(t("pen.afresh"), t("pen.afresh.tip"), startDrawingAfresh, { class: "small" }),
    bind(signal, button(t("pen.undo"), t("pen.undo.tip"), undoDrawing, { class: "small" }), {
      disabled: (state) => !canUndoDrawing(state),
    }),
  );
}

/** Lies over the plot. A stroke is shown as it is made, and trained on when it ends. @type {View} */
export function drawingSurface(signal) {
  const cursor = h("i", { class: "cursor" });
  const ghosts = h("div", { "aria-hidden": true });
  const said = h("span", { class: "unseen", role: "status" });
  const attributes = {
    class: "surface",
    tabindex: 0,
    role: "application",
    "aria-label": t("pen.help"),
  };
  const surface = h("div", attributes, ghosts, cursor, said);
  /** @type {{points: DrawnPoint[], held: number, last: number[]} | null} `held` is the point being moved, or −1. */
  let stroke = null;
  /** The keyboard's place, as shares of the width and height. */
  let place = [0.5, 0.5];

  const bounds = () => state.run?.scene?.bounds ?? [];
  const toData = (/** @type {number[]} */ shares) =>
    bounds().map(([low, high], axis) =>
      Number((low + clamped(shares[axis], 0, 1) * (high - low)).toFixed(2)),
    );
  const toShares = (/** @type {number[]} */ point) =>
    bounds().map(([low, high], axis) => (point[axis] - low) / (high - low));
  /** @param {number[]} a @param {number[]} b */
  const pixelsApart = (a, b) =>
    Math.hypot((a[0] - b[0]) * surface.clientWidth, (a[1] - b[1]) * surface.clientHeight);
  /** @param {HTMLElement} element @param {number[]} shares */
  const put = (element, [across, up]) => {
    Object.assign(element.style, { left: `${100 * across}%`, bottom: `${100 * up}%` });
    return element;
  };
  /** @param {DrawnPoint[]} points @param {number[]} at @returns {number} −1 if none is in reach. */
  const nearest = (points, at) => {
    const distances = points.map((point) => pixelsApart(toShares(point), at));
    const least = Math.min(...distances);
    return least <= REACH ? distances.indexOf(least) : -1;
  };

  /** @param {number[]} at @param {boolean} erasing */
  function begin(at, erasing) {
    const points = [...drawnPoints()];
    stroke = { points, held: erasing ? -1 : nearest(points, at), last: [Infinity, Infinity] };
    if (stroke.held < 0) extend(at, erasing);
  }

  /** @param {number[]} at @param {boolean} erasing */
  function extend(at, erasing) {
    if (!stroke) return;
    const { points, held, last } = stroke;
    const [x1, x2] = toData(at);
    if (erasing) {
      const index = nearest(points, at);
      if (index >= 0) points.splice(index, 1);
    } else if (held >= 0) points[held] = [x1, x2, points[held][2]];
    else if (!(pixelsApart(last, at) < SPACING)) {
      points.push([x1, x2, Number(state.view.pen)]);
      stroke.last = at;
    }
    const [before, after] = [new Set(drawnPoints()), new Set(points)];
    const added = points
      .filter((point) => !before.has(point))
      .map((point) =>
        put(swatch("sign", `class-${point[2]}`, classLook(point[2]).sign), toShares(point)),
      );
    const gone = [...before]
      .filter((point) => !after.has(point))
      .map((point) => put(swatch("sign", "ink", "✕"), toShares(point)));
    fill(ghosts, added, gone);
  }

  function end() {
    if (stroke && !same(stroke.points, drawnPoints())) {
      setPoints(stroke.points);
      setText(said, t("pen.count", { n: stroke.points.length }));
    }
    stroke = null;
  }

  function cancel() {
    stroke = null;
    fill(ghosts);
  }

  const isErasing = () => state.view.pen === "erase";
  /** @param {PointerEvent} event */
  const under = ({ clientX, clientY }) => {
    const { left, bottom, width, height } = surface.getBoundingClientRect();
    return [(clientX - left) / width, (bottom - clientY) / height];
  };
  surface.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    surface.setPointerCapture(event.pointerId);
    begin(under(event), isErasing());
  };
  surface.onpointermove = (event) => {
    if (surface.hasPointerCapture(event.pointerId)) extend(under(event), isErasing());
    else
      surface.style.cursor =
        !isErasing() && nearest(drawnPoints(), under(event)) >= 0 ? "grab" : "";
  };
  surface.onpointerup = end;
  surface.onpointercancel = cancel;
  surface.onblur = () => stroke && cancel();
  surface.onkeydown = (event) => {
    const { key } = event;
    if (key in ARROWS) {
      const step = event.shiftKey ? KEY_STEP / 5 : KEY_STEP;
      place = place.map((share, axis) => clamped(share + step * ARROWS[key][axis], 0, 1));
      put(cursor, place);
      extend(place, false);
      setText(said, toData(place).join(", "));
    } else if (key === "Enter" || key === " " || key === "Delete" || key === "Backspace") {
      const dropping = stroke !== null;
      if (!dropping) begin(place, isErasing() || key === "Delete" || key === "Backspace");
      if (dropping || Number(stroke?.held) < 0) end();
      else extend(place, false);
    } else if (key === "Escape") cancel();
    else if (/^[0-7]$/.test(key) && !event.ctrlKey && !event.metaKey) updateView({ pen: key });
    else return;
    event.preventDefault();
  };
  put(cursor, place);
  // The ghosts stand in for a stroke until the plot has its points, or it is refused.
  watchValue(
    signal,
    ({ run, problem }) => problem ?? run?.scene,
    () => stroke || fill(ghosts),
  );
  return surface;
}
