// The visitor's latest studies, to open again.

/** @import { Study } from "../../../types/api" */
import { studies } from "../../api/studies.js";
import { t } from "../../i18n/index.js";
import { studyTitle } from "../../i18n/study-names.js";
import { linkTo } from "../../router.js";
import { problemOf } from "../../state/commands.js";
import { state } from "../../state/store.js";
import { fill, h } from "../dom.js";

const MOST_LISTED = 8;

/** @param {string} shownId The study on show, which needs no link. */
export function earlierStudies(shownId) {
  const section = h("section", { class: "earlier-studies", "aria-label": t("study.earlier") });
  /** @param {Study[]} newest */
  const show = (newest) => {
    const others = newest.filter(({ id }) => id !== shownId);
    if (!others.length) return;
    const all = h("a", { href: linkTo("kept") }, t("study.earlier.all"));
    fill(section, h("h2", {}, t("study.earlier")), h("ul", {}, others.map(entry)), all);
  };
  // If the list is refused the page works without it, and My runs says why.
  studies.newest(MOST_LISTED).then(show, problemOf);
  return section;
}

/** @param {Study} study */
function entry(study) {
  const when = new Date(1000 * study.created).toLocaleString(state.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return h(
    "li",
    {},
    h("a", { href: linkTo("studies", { id: study.id }) }, studyTitle(study)),
    h("span", { class: "aside" }, `${t(`kept.state.${study.state}`)} · ${when}`),
  );
}
