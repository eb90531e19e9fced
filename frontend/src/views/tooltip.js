// One tooltip for the page. Anything with `data-tip` explains itself on hover and on focus.

import { h } from "./dom.js";

const HOVER_DELAY_MS = 450;
const GAP = 8;

const tooltip = h("div", { id: "tooltip", role: "tooltip" });
/** @type {Element | null} */
let described = null;
let timer = 0;

export function startTooltips() {
  addEventListener("pointerover", ({ target, pointerType, buttons }) => {
    hideTip();
    if (pointerType === "mouse" && !buttons) timer = setTimeout(explain, HOVER_DELAY_MS, target);
  });
  addEventListener("focusin", ({ target }) => {
    // A touch screen has no hover, so there a tap on a number explains it.
    const asked = ":focus-visible, span:focus, th:focus";
    if (target instanceof Element && target.matches(asked)) explain(target);
  });
  for (const type of ["focusout", "pointerdown", "input"]) addEventListener(type, hideTip);
  addEventListener("wheel", hideTip, { passive: true });
  addEventListener("keydown", ({ key }) => key === "Escape" && hideTip());
}

/** @param {Element} target */
function explain(target) {
  const owner = target.closest("[data-tip]");
  if (!(owner instanceof HTMLElement) || !owner.isConnected || !owner.dataset.tip) return;
  showTip(owner.dataset.tip, owner.getBoundingClientRect());
  described = target;
  target.setAttribute("aria-describedby", tooltip.id);
}

/** Below a box, or above it where there is no room. @param {string} text @param {{left: number, top: number, bottom: number}} box */
export function showTip(text, box) {
  hideTip();
  tooltip.textContent = text;
  // An open dialog covers everything that is outside it. (Safari 16 has no popovers.)
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(tooltip);
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const fitsBelow = box.bottom + height + 2 * GAP < innerHeight;
  tooltip.style.left = `${Math.max(GAP, Math.min(box.left, innerWidth - width - GAP))}px`;
  tooltip.style.top = `${fitsBelow ? box.bottom + GAP : box.top - height - GAP}px`;
}

export function hideTip() {
  clearTimeout(timer);
  described?.removeAttribute("aria-describedby");
  described = null;
  tooltip.remove();
}
