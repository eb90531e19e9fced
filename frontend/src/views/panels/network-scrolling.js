// Signs that a deep network's drawing goes on beyond its panel.

import { t } from "../../i18n/index.js";
import { button, setAttribute, setText } from "../dom.js";

/** Less than a panel's width, so that a layer stays in view to keep one's place by. */
const SHARE_SCROLLED = 0.7;

/** A button at each edge, which counts the layers beyond it. @param {HTMLElement} scroller */
export function scrollCues(scroller) {
  const [left, right] = [-1, 1].map((direction) => {
    const scroll = () => scroller.scrollBy(direction * SHARE_SCROLLED * scroller.clientWidth, 0);
    const side = direction < 0 ? "left" : "right";
    return button("", "", scroll, { class: `scroll-cue ${side}`, hidden: true });
  });

  const update = () => {
    const start = scroller.scrollLeft;
    const end = start + scroller.clientWidth;
    const headings = [...scroller.querySelectorAll("small")];
    // A heading is centred on its `offsetLeft`.
    const before = headings.filter((each) => each.offsetLeft - each.offsetWidth / 2 < start - 1);
    const after = headings.filter((each) => each.offsetLeft + each.offsetWidth / 2 > end + 1);
    for (const heading of headings) {
      const isCut = before.includes(heading) || after.includes(heading);
      heading.style.visibility = isCut ? "hidden" : "";
    }
    showCount(left, before.length, `‹ ${before.length}`);
    showCount(right, after.length, `${after.length} ›`);
  };
  return { buttons: [left, right], update };
}

/** @param {HTMLElement} cue @param {number} n @param {string} text */
function showCount(cue, n, text) {
  setAttribute(cue, "hidden", n === 0);
  setText(cue, text);
  for (const name of ["aria-label", "data-tip"]) setAttribute(cue, name, t("network.more", { n }));
}
