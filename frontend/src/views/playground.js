// The playground page: the settings at the side, and beside them the run.

/** @import { State } from "../state/store.js" */
/** @import { View } from "./dom.js" */
import { holdRedraws, hurryRedraws } from "../figures/turns.js";
import { t } from "../i18n/index.js";
import { choiceName } from "../i18n/names.js";
import { keepTableDescribed } from "../state/run-table.js";
import { hasImages, isClassical } from "../state/selectors.js";
import { watch, watchValue } from "../state/store.js";
import { bind, button, h, liveText, slot } from "./dom.js";
import { exerciseSlot } from "./exercises/slot.js";
import { notices } from "./notices.js";
import { runDialogOnDemand } from "./on-demand.js";
import { isDoubt } from "./panels/columns.js";
import { hasConvolutions, isOnTable, PANELS, suitedPanels } from "./panels/list.js";
import { deck } from "./panels/parts.js";
import { regularisers, sidebar } from "./sidebar.js";
import { acceptTables } from "./tables/accept.js";
import { transport } from "./transport.js";

const openKeep = runDialogOnDemand(async () => (await import("./dialogs/keep.js")).openKeep);
const openPredict = runDialogOnDemand(
  async () => (await import("./dialogs/predict.js")).openPredict,
);

/** The longest that the charts wait for the answer to a change. */
const ANSWER_MS = 100;

/** An answer would queue behind redraws of what it is about to replace. @param {AbortSignal} signal */
export function putAnswersFirst(signal) {
  watchValue(
    signal,
    ({ pending }) => Object.keys(pending).length > 0,
    (asking) => asking && holdRedraws(ANSWER_MS),
  );
  watch(signal, ({ run }) => [run?.id, run?.edits.length], hurryRedraws);
}

/** A classical model has no loss chart, and its scores take that place. @param {State} state */
const upperPanel = (state) => (isClassical(state) ? "scores" : "loss");

/** @param {State} state */
function usualLeftPanel(state) {
  if (state.run?.scene?.notes.some(isDoubt)) return "preparation";
  return isClassical(state) || isOnTable(state) ? "columns" : "network";
}

/** @param {State} state */
function usualRightPanel(state) {
  if (isClassical(state)) return "model";
  if (hasConvolutions(state) && !state.run?.scene?.has_rare_class) return "filters";
  return isOnTable(state) || state.run?.scene?.has_rare_class ? "scores" : "layers";
}

/** @param {AbortSignal} signal @param {"leftPanel" | "rightPanel"} key @param {(state: State) => string} usual */
function lowerDeck(signal, key, usual) {
  const views = Object.fromEntries(Object.entries(PANELS).map(([name, { view }]) => [name, view]));
  /** @param {State} state */
  const fitting = (state) =>
    suitedPanels(state).filter((name) => PANELS[name].deck === key && name !== upperPanel(state));
  return deck(signal, key, views, fitting, usual);
}

/** Which kept run this is, or which it has just left behind. @param {State} state */
function runTitle({ run }) {
  if (run?.name) return t("keep.named", { name: run.name });
  return run?.copy_of ? t("keep.copy", { name: run.copy_of }) : "";
}

/** @param {AbortSignal} signal */
function runTools(signal) {
  const noSteps = liveText(
    signal,
    ({ run }) =>
      t("bar.fitted", { kind: choiceName("model.kind", run?.experiment.model?.kind ?? "network") }),
    { class: "spacer" },
  );
  const keep = h(
    "button",
    { type: "button", onclick: openKeep },
    liveText(signal, ({ run }) => t(run?.name ? "keep.kept" : "keep.open")),
  );
  return [
    bind(signal, noSteps, { hidden: (state) => !isClassical(state) }),
    bind(signal, button(t("predict.open"), t("predict.tip"), openPredict), {
      hidden: (state) => !isOnTable(state) && !isClassical(state) && !hasImages(state),
    }),
    bind(signal, liveText(signal, runTitle, { class: "run-title", tabindex: 0 }), {
      hidden: (state) => !runTitle(state),
      "data-tip": ({ run }) => (run?.name ? run.name : t("keep.copy.tip", { name: run?.copy_of })),
    }),
    bind(signal, keep, {
      disabled: ({ run }) => !run,
      "data-tip": ({ run }) => (run?.name ? t("keep.kept.tip", { name: run.name }) : t("keep.tip")),
    }),
  ];
}

/** @type {View} */
export function playground(signal) {
  putAnswersFirst(signal);
  acceptTables(signal);
  keepTableDescribed(signal);
  const upperRight = slot(
    signal,
    h("div", { class: "deck upper-right" }),
    (state) => [upperPanel(state)],
    (signal, name) => PANELS[name].view(signal),
  );
  const bar = h("div", { class: "bar", tabindex: -1 }, transport(signal), runTools(signal));
  const panels = [
    PANELS.picture.view(signal),
    upperRight,
    lowerDeck(signal, "leftPanel", usualLeftPanel),
    lowerDeck(signal, "rightPanel", usualRightPanel),
  ];
  return h(
    "main",
    { class: "playground" },
    button(t("transport.skip"), t("transport.skip.tip"), () => bar.focus(), { class: "skip" }),
    h("div", { class: "sidebar" }, regularisers(signal), sidebar(signal)),
    h(
      "div",
      { class: "stage" },
      exerciseSlot(signal),
      bar,
      notices(signal),
      bind(signal, h("div", { class: "panels" }, panels), {
        "aria-busy": ({ starting, run }) => starting || !run,
      }),
    ),
  );
}
