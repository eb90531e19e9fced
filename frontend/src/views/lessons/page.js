// The lessons page: the index, or the lesson that `?id=` names.

/** @import { LessonEntry } from "../../../types/api" */
/** @import { View } from "../dom.js" */
import { request } from "../../api/client.js";
import { t } from "../../i18n/index.js";
import { linkTo } from "../../router.js";
import { problemOf } from "../../state/commands.js";
import { state } from "../../state/store.js";
import { button, fill, h, slot } from "../dom.js";
import { lessonView } from "./lesson.js";
import { refusal } from "./prose.js";
import { PROGRESS, progress } from "./reading.js";
import { forgetRun } from "./showing.js";

/** @type {View} */
export function lessonsPage(signal) {
  return slot(
    signal,
    h("main", { class: "lessons" }),
    ({ route }) => [route.query.get("id")],
    (signal, id) => {
      const { route } = state;
      signal.addEventListener("abort", () => state.route !== route && forgetRun());
      const place = h("div", { class: "lessons-place" });
      const load = () => {
        fill(place, h("p", { class: "waiting" }, t("lessons.loading")));
        show(signal, place, id).catch((error) => {
          const retry = button(t("lessons.retry"), t("lessons.retry"), load);
          fill(place, h("div", { class: "waiting" }, refusal(problemOf(error)), retry));
        });
      };
      load();
      return place;
    },
  );
}

/** @param {AbortSignal} signal @param {HTMLElement} place @param {string | null} id */
async function show(signal, place, id) {
  const query = { lang: state.language };
  /** @type {LessonEntry[]} */
  const entries = await request("GET", "lessons", { query });
  const at = entries.findIndex((each) => each.id === id);
  const lesson = at >= 0 && (await request("GET", `lessons/${entries[at].id}`, { query }));
  if (signal.aborted) return;
  fill(place, lesson ? lessonView(signal, lesson, entries[at + 1]) : index(entries, id !== null));
}

/** @param {LessonEntry[]} entries @param {boolean} wasNotFound */
function index(entries, wasNotFound) {
  document.title = `${t("nav.lessons")} · Gradarium`;
  const reached = progress();
  const card = (/** @type {LessonEntry} */ entry) =>
    h(
      "a",
      { href: linkTo("lessons", { id: entry.id }), "data-progress": reached[entry.id] },
      h("b", {}, `${entries.indexOf(entry) + 1}. ${entry.title}`),
      h("span", {}, entry.summary),
      PROGRESS.includes(reached[entry.id]) &&
        h("small", {}, t(`lessons.progress.${reached[entry.id]}`)),
    );
  const done = entries.filter(({ id }) => ["read", "solved"].includes(reached[id])).length;
  return h(
    "div",
    { class: "lesson-index" },
    h("h2", {}, t("nav.lessons")),
    wasNotFound && h("p", { class: "warning", role: "alert" }, t("lessons.not_found")),
    h("p", {}, t("lessons.intro")),
    h("p", { class: "lesson-note" }, t("lessons.done", { done, total: entries.length })),
    [...new Set(entries.map(({ group }) => group))].flatMap((group) => [
      h("h3", {}, t(`lessons.group.${group}`)),
      h("div", { class: "lesson-cards" }, entries.filter((each) => each.group === group).map(card)),
    ]),
  );
}
