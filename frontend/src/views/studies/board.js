// A board on which up to eight points are placed and moved, by mouse, finger or keyboard.

/** @import { Own } from "../../state/own.js" */
import { plain } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { clamped } from "../../maths.js";
import { watchValue } from "../../state/store.js";
import { ARROWS, bind, button, h } from "../dom.js";

/** @typedef {[number, number]} Point */

/** As BOARD_REACH in spec/shattering.py: the server's pictures fill the board exactly. */
export const REACH = 1.15;
const MOST_POINTS = 8;
/** Points snap to a grid, or nobody could put three of them exactly in line. */
const STEPS_IN_ONE = 20;

/** @param {number} value */
const snapped = (value) => Math.round(clamped(value, -1, 1) * STEPS_IN_ONE) / STEPS_IN_ONE;

/** No three corners are in line. @param {number} corners @returns {Point[]} */
export function polygon(corners) {
  return Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + 0.5)) / corners - Math.PI / 2;
    return [snapped(0.8 * Math.cos(angle)), snapped(0.8 * Math.sin(angle))];
  });
}

/**
 * @param {AbortSignal} signal @param {Own<Point[]>} points
 * @param {HTMLElement} backdrop @param {(index: number) => number | undefined} classOf
 */
export function pointBoard(signal, points, backdrop, classOf) {
  const board = h(
    "div",
    { class: "board", role: "group", "aria-label": t("shatter.board") },
    backdrop,
  );
  /** @param {MouseEvent} event @returns {Point} */
  const under = ({ clientX, clientY }) => {
    const { left, top, width, height } = board.getBoundingClientRect();
    const [across, down] = [(clientX - left) / width, (clientY - top) / height];
    return [snapped(REACH * (2 * across - 1)), snapped(REACH * (1 - 2 * down))];
  };
  /** @param {Point} point */
  const add = (point) => points.value.length < MOST_POINTS && points.set([...points.value, point]);
  /** @param {number} index */
  const remove = (index) => points.value.length > 1 && points.set(points.value.toSpliced(index, 1));
  /** @param {number} index @param {Point} to */
  const move = (index, to) =>
    String(to) !== String(points.value[index]) && points.set(points.value.with(index, to));
  backdrop.addEventListener("click", (event) => add(under(event)));

  const handles = Array.from({ length: MOST_POINTS }, (_, index) => {
    const at = () => points.value[index] ?? [0, 0];
    const handle = h(
      "button",
      { type: "button", class: "handle", tip: t("shatter.point.tip") },
      String(index + 1),
    );
    handle.onpointerdown = ({ pointerId }) => handle.setPointerCapture(pointerId);
    handle.onpointermove = (event) =>
      handle.hasPointerCapture(event.pointerId) && move(index, under(event));
    handle.ondblclick = () => remove(index);
    handle.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (arrow) {
        const [x, y] = at().map((value, axis) => snapped(value + arrow[axis] / STEPS_IN_ONE));
        move(index, [x, y]);
      } else if (event.key === "Delete" || event.key === "Backspace") {
        remove(index);
        handles[Math.min(index, points.value.length - 1)].focus();
      } else return;
      event.preventDefault();
    };
    return bind(signal, handle, {
      hidden: () => index >= points.value.length,
      style: () => `left: ${50 + (50 * at()[0]) / REACH}%; top: ${50 - (50 * at()[1]) / REACH}%`,
      "aria-label": () =>
        t("shatter.point", { n: index + 1, x: plain(at()[0]), y: plain(at()[1]) }),
      "data-class": () => classOf(index),
    });
  });
  board.append(...handles);

  const more = button(t("shatter.add"), t("shatter.add.tip"), () =>
    add(emptiestPlace(points.value)),
  );
  const fewer = button(t("shatter.remove"), t("shatter.remove.tip"), () =>
    remove(points.value.length - 1),
  );
  watchValue(
    signal,
    () => points.value.length,
    (count) => {
      more.disabled = count === MOST_POINTS;
      fewer.disabled = count === 1;
    },
  );
  return h(
    "div",
    { class: "board-room" },
    board,
    h("small", {}, t("shatter.hint")),
    h("div", { class: "buttons" }, more, fewer),
  );
}

/** @param {Point[]} points */
function emptiestPlace(points) {
  const room = (/** @type {Point} */ [x, y]) =>
    Math.min(...points.map((point) => Math.hypot(point[0] - x, point[1] - y)));
  return polygon(2 * MOST_POINTS).sort((a, b) => room(b) - room(a))[0];
}
