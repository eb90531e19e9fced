// The Studies page: sweeps and folds, shattering, and landscapes.

/** @import { Problem, Study } from "../../../types/api" */
/** @import { View } from "../dom.js" */
import { ownProblem } from "../../api/client.js";
import { studies } from "../../api/studies.js";
import { t } from "../../i18n/index.js";
import { studyTitle } from "../../i18n/study-names.js";
import { linkTo } from "../../router.js";
import { problemOf } from "../../state/commands.js";
import { own } from "../../state/own.js";
import { state, watchValue } from "../../state/store.js";
import { bind, button, h, liveText, slot } from "../dom.js";
import {
  draft,
  draftFromPlayground,
  draftFromRequest,
  keepDraft,
  refreshFromPlayground,
  requestOf,
} from "./draft.js";
import { earlierStudies } from "./earlier.js";
import { followStudy } from "./following.js";
import { FORM_LABELS, studyForm } from "./form.js";
import { landscapeBench } from "./landscape-bench.js";
import { refusal, workbench } from "./parts.js";
import { shatteringBench } from "./shattering-bench.js";
import { studyResults } from "./study.js";
import { EXAMPLES } from "./sweeps.js";

/** @type {Record<string, View>} */
const TABS = { sweeps: sweepsBench, shattering: shatteringBench, landscapes: landscapeBench };

function chosenTab() {
  const tab = state.route.query.get("tab") ?? "";
  return Object.hasOwn(TABS, tab) ? tab : "sweeps";
}

/** @type {View} */
export function studiesPage(signal) {
  const links = Object.keys(TABS).map((tab) => {
    const href = tab === "sweeps" ? "#/studies" : `#/studies?tab=${tab}`;
    const link = h("a", { href, tip: t(`studies.${tab}.tip`) }, t(`studies.${tab}`));
    return bind(signal, link, { "aria-current": () => (chosenTab() === tab ? "page" : null) });
  });
  return h(
    "main",
    { class: "studies" },
    h("nav", { "aria-label": t("studies.kinds") }, links),
    slot(
      signal,
      h("div"),
      () => [chosenTab()],
      (signal, tab) => TABS[tab](signal),
    ),
  );
}

/** @type {View} */
function sweepsBench(signal) {
  const problem = own(/** @type {Problem | null} */ (null));
  const starting = own(false);
  const shownId = own("");
  /** @param {boolean} replacing Whether this address should be forgotten, so that Back skips it. */
  const start = async (replacing) => {
    starting.set(true);
    problem.set(null);
    try {
      const { id } = await studies.start(requestOf(draft.value));
      draft.update({ studyId: id });
      if (signal.aborted) return;
      location[replacing ? "replace" : "assign"](linkTo("studies", { id }));
      results.scrollIntoView({ block: "nearest" });
    } catch (error) {
      problem.set(problemOf(error));
    } finally {
      starting.set(false);
    }
  };
  /** @param {string} id */
  const reopen = async (id) => {
    const study = await studies.get(id).catch((error) => {
      // One that was deleted since, and that the address does not ask for, is simply forgotten.
      const isGone = problemOf(error).code === "not_found";
      if (isGone && id === draft.value.studyId) draft.update({ studyId: "" });
      if (isGone && !state.route.query.has("id")) shownId.set("");
      throw error;
    });
    if (id !== draft.value.studyId) draftFromRequest("study", study.request);
    draft.update({ studyId: id });
    return study;
  };
  /** @param {URLSearchParams} query */
  const followAddress = (query) => {
    const field = query.get("vary");
    problem.set(null);
    shownId.set(field ? "" : (query.get("id") ?? draft.value.studyId ?? ""));
    if (!field || signal.aborted) return;
    draftFromPlayground(field);
    if (draft.value.sweeps[0]?.field === field) start(true);
    else problem.set(ownProblem("cannot_sweep", { setting: field }));
  };

  if (!draft.value) draftFromPlayground();
  else if (draft.value.origin === "playground") refreshFromPlayground();
  keepDraft(signal);
  watchValue(signal, ({ route }) => route.query, followAddress);
  const results = slot(
    signal,
    h("div", { class: "bench-results" }),
    () => [shownId.value],
    (signal, id) => [
      ...(id ? titledResults(signal, () => reopen(id)) : [welcome(start)]),
      earlierStudies(id),
    ],
  );
  const settings = studyForm(
    signal,
    () => start(false),
    () => starting.value,
  );
  return workbench([settings, refusal(signal, problem, undefined, FORM_LABELS)], results);
}

/** @param {AbortSignal} signal @param {() => Promise<Study>} find */
function titledResults(signal, find) {
  const followed = followStudy(signal, find);
  const { study } = followed;
  const title = liveText(signal, () => (study.value ? studyTitle(study.value) : ""));
  const heading = bind(signal, h("h2", { class: "study-title" }, title), {
    hidden: () => !study.value,
  });
  return [heading, studyResults(signal, followed)];
}

/** @param {(replacing: boolean) => void} start */
function welcome(start) {
  const cards = Object.entries(EXAMPLES).map(([name, request]) => {
    const card = button("", t("study.example.tip"), () => {
      draftFromRequest(name, request);
      start(false);
    });
    card.append(
      h("b", {}, t(`study.example.${name}`)),
      h("span", {}, t(`study.example.${name}.text`)),
    );
    return card;
  });
  return h(
    "section",
    { class: "welcome" },
    h("h2", {}, t("study.welcome")),
    h("p", {}, t("study.welcome.text")),
    h("div", {}, cards),
  );
}
