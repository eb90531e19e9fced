// The playground beside a lesson: one of its runs, with only the controls and panels that it names.

/** @import { Lesson } from "../../../types/api" */
/** @import { Script } from "../../state/store.js" */
/** @import { View } from "../dom.js" */
import { api } from "../../api/client.js";
import { t } from "../../i18n/index.js";
import { HOME, linkTo } from "../../router.js";
import { watchSight } from "../../sight.js";
import { dropRunAside, setRunAside } from "../../state/aside.js";
import { enqueue } from "../../state/commands.js";
import { putRunOnStage } from "../../state/onstage.js";
import { own } from "../../state/own.js";
import { openRecipe, openScript } from "../../state/runs.js";
import { same } from "../../state/settings.js";
import { state, update, updateView, watchValue } from "../../state/store.js";
import { control } from "../controls/control.js";
import { bind, button, h, slot } from "../dom.js";
import { notices } from "../notices.js";
import { columnsPanel, preparationPanel } from "../panels/columns.js";
import { layersPanel } from "../panels/layers.js";
import { lossPanel } from "../panels/loss.js";
import { modelPanel } from "../panels/model.js";
import { networkPanel } from "../panels/network.js";
import { picturePanel } from "../panels/picture.js";
import { scoresPanel } from "../panels/scores.js";
import { transport } from "../transport.js";
import { refusal } from "./prose.js";
import { changedSettings, goTo, measure, reading } from "./reading.js";

/** @type {Record<string, View>} */
const PANELS = {
  picture: picturePanel,
  loss: lossPanel,
  network: networkPanel,
  layers: layersPanel,
  scores: scoresPanel,
  model: modelPanel,
  columns: columnsPanel,
  preparation: preparationPanel,
};
/** A run is paced to take about this long: time to see it move, and none to lose interest. */
const SECONDS = 5;

/** What is on show, so that it is not begun again when the reader comes back to it. */
const opened = own(/** @type {{view: string, recipe: object} | null} */ (null));

/** When the reader leaves the lesson. */
export const forgetRun = () => opened.set(null);

/** @param {Script} script */
async function open(script) {
  await setRunAside();
  const { experiment, edits } = script.recipe;
  const steps = experiment.training?.steps ?? 0;
  const pace = [10, 50, 200, 1000].find((each) => each * SECONDS >= steps) ?? null;
  // With nothing set up, a restart is compared with the run before it, as in the playground.
  const isSetUp = script.against !== null || edits.length > 0;
  update({ pace, script: isSetUp ? script : null, pins: [], problem: null });
  await openScript(script, true);
}

/** @param {AbortSignal} signal @param {Lesson} lesson @param {string} name @param {HTMLElement} panels */
function keepRunOpen(signal, lesson, name, panels) {
  const { run, against } = lesson.views[name];
  // On a phone the run lies under the text, and would be over before the reader got there.
  const inSight = own(false);
  watchSight(signal, panels, inSight.set);
  const wanted = () => {
    const { check, seed, own: mine, step, prediction } = reading.value;
    const isAsWritten = name === lesson.challenge_view || !(seed || mine.settings);
    const runs = isAsWritten ? lesson.runs : check?.runs;
    const hasBegun = inSight.value && (prediction !== null || step !== "question");
    return runs && JSON.stringify([runs[run ?? ""], runs[against ?? ""], hasBegun]);
  };
  watchValue(signal, wanted, (plan) => {
    if (!plan) return;
    const [recipe, twin, hasBegun] = JSON.parse(plan);
    const identity = { view: `${lesson.id} ${name}`, recipe };
    enqueue(async () => {
      if (signal.aborted) return;
      if (!same(opened.value, identity)) await open({ recipe, against: twin });
      // If the reader has moved on meanwhile, another run may be about to take its place.
      opened.set(signal.aborted ? null : identity);
      const isWaiting = state.run?.state === "paused" && state.run.step === 0;
      if (hasBegun && isWaiting && state.run) await api.resume(state.run.id);
    });
  });
}

/** @param {AbortSignal} signal @param {Lesson} lesson @param {string} name */
export function runView(signal, lesson, name) {
  const view = lesson.views[name];
  putRunOnStage(signal);
  updateView({ layerTab: view.layer_tab });
  const trouble = slot(
    signal,
    h("div"),
    ({ problem }) => [problem],
    (_, problem) => problem && refusal(problem),
  );
  // Until then the run on show is the playground's, or another view's.
  const isOpen = () => opened.value?.view === `${lesson.id} ${name}`;
  const panels = slot(
    signal,
    h("div", { class: "lesson-panels" }),
    () => [isOpen()],
    (signal, open) => open && view.panels.map((panel) => PANELS[panel](signal)),
  );
  keepRunOpen(signal, lesson, name, panels);
  return [
    transport(signal),
    view.controls.length > 0 && controls(signal, lesson, name),
    view.notices ? notices(signal) : trouble,
    bind(signal, panels, {
      "aria-busy": ({ starting }) => starting || !isOpen(),
    }),
  ];
}

/** @param {AbortSignal} signal @param {Lesson} lesson @param {string} name */
function controls(signal, lesson, name) {
  const recheck = () => {
    measure(lesson, reading.value.seed, { view: name, settings: changedSettings(lesson, name) });
    goTo(lesson, "explanation");
    reading.update({ view: name });
  };
  const ask = bind(signal, button(t("lessons.recheck"), t("lessons.recheck.tip"), recheck), {
    disabled: ({ starting }) => starting || !Object.keys(changedSettings(lesson, name)).length,
  });
  const fields = lesson.views[name].controls.map((field) => control(signal, field));
  return h("section", { class: "settings" }, fields, name !== lesson.challenge_view && ask);
}

/** The reader's run goes with them, as it stands. @param {Lesson} lesson */
export async function openInPlayground(lesson) {
  await enqueue(async () => {
    dropRunAside();
    if (!opened.value) await openRecipe(lesson.playground);
  });
  location.href = linkTo(HOME);
}
