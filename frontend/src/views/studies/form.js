// Setting up a study: what to start from, what to vary, and how often to repeat it.

/** @import { StudyRequest } from "../../../types/api" */
/** @import { Settings } from "../../state/settings.js" */
import { whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { settingName } from "../../i18n/names.js";
import { valueLabel } from "../../i18n/study-names.js";
import { playgroundState } from "../../state/aside.js";
import { own } from "../../state/own.js";
import { chosenSteps } from "../../state/recipe.js";
import { shownSettings } from "../../state/selectors.js";
import {
  applies,
  canSweep,
  flatten,
  nest,
  STEPS,
  same,
  THRESHOLD,
  withChange,
} from "../../state/settings.js";
import { state, watchValue } from "../../state/store.js";
import { numberBox } from "../controls/inputs.js";
import { bind, button, h, liveText, slot } from "../dom.js";
import { labelled, menuField } from "./parts.js";
import * as sweeps from "./sweeps.js";

/** @typedef {{field: string, values: unknown[]}} Sweep */

/**
 * @typedef {object} Draft
 * @property {string} origin "playground", "study", or the name of an example.
 * @property {Settings} settings
 * @property {Sweep[]} sweeps
 * @property {number} seeds
 * @property {number | null} folds
 */

const FOLD_COUNTS = Array.from({ length: 19 }, (_, index) => index + 2);

/** It outlives the page, so that a look at the playground loses nothing. */
export const draft = own(/** @type {Draft} */ (/** @type {unknown} */ (null)));

/** Changes that were made in mid-run apply here from step 0. @returns {Settings} */
function playgroundSettings() {
  const shown = playgroundState();
  return { ...shownSettings(shown), ...(shown.run && { [STEPS]: chosenSteps(shown.run) }) };
}

/** @param {Settings} settings @param {string} field */
export const canVary = (settings, field) =>
  canSweep(state.catalog, field) && applies(state.catalog, settings, field);

/** @param {string} field @param {Settings} settings @returns {Sweep} */
export const sweepOf = (field, settings) => ({
  field,
  values: sweeps.sensibleValues(field, settings),
});

/** With no field, it varies the one that most often matters. @param {string} [field] */
export function draftFromPlayground(field) {
  const settings = playgroundSettings();
  const usual = ["training.weight_decay", "model.c", "model.max_depth"];
  const chosen = [field ?? "", ...usual].find((each) => canVary(settings, each));
  const varied = chosen ? [sweepOf(chosen, settings)] : [];
  draft.set({ origin: "playground", settings, sweeps: varied, seeds: 5, folds: null });
}

/** Takes up what has changed in the playground, and keeps the sweeps if they still apply. */
export function refreshFromPlayground() {
  const settings = playgroundSettings();
  if (draft.value.sweeps.every(({ field }) => canVary(settings, field))) draft.update({ settings });
  else draftFromPlayground();
}

/** @param {string} origin @param {StudyRequest} request */
export function draftFromRequest(origin, { experiment = {}, vary = {}, seeds = 1, folds = null }) {
  const { settings: fields, sources } = state.catalog;
  const given = flatten(experiment);
  const defaults = Object.entries(fields).map(([field, setting]) => [field, setting.default]);
  const data = sources[given["data.source"] ?? fields["data.source"].default].defaults;
  const settings = { ...Object.fromEntries(defaults), ...flatten({ data }), ...given };
  const varied = Object.entries(vary).map(([field, values]) => ({ field, values }));
  draft.set({ origin, settings, sweeps: varied, seeds, folds });
}

/**
 * What has to give way when a setting is varied. Null leaves it to be worked out for each value.
 * @type {Record<string, (settings: Settings, values: any[]) => Settings>}
 */
const FOLLOWERS = {
  "data.source": (settings, [source]) =>
    withChange(state.catalog, settings, { "data.source": source }),
  "data.classes": () => ({ "data.minority": null, [THRESHOLD]: null }),
  "data.features": (settings, values) =>
    withChange(state.catalog, settings, { "data.features": Math.min(...values) }),
  "model.hidden": (settings) => ({
    "model.dropout": Math.max(0, ...[settings["model.dropout"]].flat()),
  }),
};

/** @param {Draft} draft @returns {StudyRequest} */
export function requestOf({ settings, sweeps, seeds, folds }) {
  const vary = Object.fromEntries(sweeps.map(({ field, values }) => [field, values]));
  const start = { ...settings };
  for (const { field, values } of sweeps.filter((sweep) => sweep.field in FOLLOWERS)) {
    Object.assign(start, FOLLOWERS[field](start, values));
  }
  const given = Object.entries(start).filter(([, value]) => value !== null);
  const experiment = nest(Object.fromEntries(given));
  return /** @type {StudyRequest} */ ({ experiment, vary, seeds, folds });
}

/** @param {Draft} draft */
const modelCount = ({ sweeps, seeds, folds }) =>
  sweeps.reduce((count, { values }) => count * values.length, seeds * (folds ?? 1));

/** @param {number} n */
const startLabel = (n) => (n === 1 ? t("form.start_one") : t("form.start", { n: whole(n) }));

/** @param {AbortSignal} life @param {() => void} start @param {() => boolean} isStarting */
export function studyForm(life, start, isStarting) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    start();
  };
  const submit = h("button", { class: "primary", tip: t("form.start.tip") });
  submit.append(liveText(life, () => startLabel(modelCount(draft.value))));
  const folds = menuField(
    life,
    "form.folds",
    [["", t("form.folds.none")], ...FOLD_COUNTS.map((n) => [String(n), t("study.n_folds", { n })])],
    () => draft.value.folds,
    (value) => draft.update({ folds: Number(value) || null }),
  );
  const seeds = numberBox(life, {
    label: t("form.seeds"),
    read: () => draft.value.seeds,
    write: (seeds) => draft.update({ seeds }),
  });
  const steps = numberBox(life, {
    label: t("form.steps"),
    read: () => draft.value.settings[STEPS],
    write: (value) => draft.update({ settings: { ...draft.value.settings, [STEPS]: value } }),
  });
  const hasSteps = () =>
    canVary(draft.value.settings, STEPS) &&
    draft.value.sweeps.every(({ field }) => field !== STEPS);
  return h(
    "form",
    { onsubmit, "aria-label": t("form.name") },
    originMenu(life),
    liveText(life, () => summaryOf(draft.value), { class: "aside" }),
    [0, 1].map((position) => sweepEditor(life, position)),
    labelled("form.seeds", seeds),
    folds,
    bind(life, labelled("form.steps", steps), { hidden: () => !hasSteps() }),
    bind(life, submit, { disabled: isStarting }),
  );
}

/** @param {AbortSignal} life */
function originMenu(life) {
  const options = ["playground", "study"].map((name) => [name, t(`form.origin.${name}`)]);
  for (const name of Object.keys(sweeps.EXAMPLES)) options.push([name, t(`study.example.${name}`)]);
  /** @param {string} name */
  const choose = (name) =>
    name === "playground" ? draftFromPlayground() : draftFromRequest(name, sweeps.EXAMPLES[name]);
  const menu = menuField(life, "form.origin", options, () => draft.value.origin, choose);
  // An opened study is where the settings came from, but nothing that can be chosen.
  Object.assign(menu.querySelectorAll("option")[1], { hidden: true, disabled: true });
  return menu;
}

/** The main settings that stay fixed. @param {Draft} draft */
function summaryOf({ settings, sweeps }) {
  const main = ["data.source", "data.target", "data.train_rows", "model.kind", "model.hidden"];
  const more = ["model.dropout", "training.weight_decay", "training.learning_rate"];
  return [...main, ...more]
    .filter((field) => settings[field] && applies(state.catalog, settings, field))
    .filter((field) => sweeps.every((sweep) => sweep.field !== field))
    .map((field) =>
      t("problem.about", { name: settingName(field), text: valueLabel(field, settings[field]) }),
    )
    .join(" · ");
}

/** @param {number} position @param {Sweep | null} sweep */
function setSweep(position, sweep) {
  draft.update({ sweeps: draft.value.sweeps.toSpliced(position, 1, ...(sweep ? [sweep] : [])) });
}

/** @param {AbortSignal} life @param {number} position The first or the second varied setting. */
function sweepEditor(life, position) {
  const fieldAt = (/** @type {number} */ at) => draft.value.sweeps[at]?.field ?? "";
  /** @param {string} field */
  const choose = (field) => setSweep(position, field ? sweepOf(field, draft.value.settings) : null);
  const menu = slot(
    life,
    h("div"),
    () => [draft.value.settings, fieldAt(1 - position)],
    (life, settings, other) => {
      const options = Object.keys(state.catalog.settings)
        .filter(
          (field) => field === fieldAt(position) || (canVary(settings, field) && field !== other),
        )
        .map((field) => [field, settingName(field)]);
      options.unshift(["", t("form.nothing")]);
      return menuField(
        life,
        position ? "form.vary_too" : "form.vary",
        options,
        () => fieldAt(position),
        choose,
      );
    },
  );
  const values = slot(
    life,
    h("div"),
    () => [fieldAt(position), draft.value.origin],
    (life, field, _origin) =>
      field && (sweeps.isTyped(field) ? typedValues : pickedValues)(life, field, position),
  );
  return bind(life, h("div", { class: "sweep" }, menu, values), {
    hidden: () => draft.value.sweeps.length < position,
  });
}

/** @param {AbortSignal} life @param {string} field @param {number} position */
function typedValues(life, field, position) {
  const hint = t(field === "model.hidden" ? "form.layers.tip" : "form.values.tip");
  const label = t("form.values", { name: settingName(field) });
  const box = h("textarea", { rows: 2, "aria-label": label, tip: hint, spellcheck: "false" });
  box.oninput = () => {
    const values = sweeps.readValues(field, box.value);
    box.setCustomValidity(values ? "" : hint);
    if (values) setSweep(position, { field, values });
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    box.form?.requestSubmit();
  };
  watchValue(
    life,
    () => draft.value.sweeps[position]?.values ?? [],
    (values) => {
      if (same(values, sweeps.readValues(field, box.value))) return;
      box.value = sweeps.writeValues(values);
      box.setCustomValidity("");
    },
  );
  return box;
}

/** Any of a few values, but at least one. @param {AbortSignal} life @param {string} field @param {number} position */
function pickedValues(life, field, position) {
  const chosen = () => draft.value.sweeps[position]?.values ?? [];
  const sensible = canSweep(state.catalog, field)
    ? sweeps.sensibleValues(field, draft.value.settings)
    : [];
  const offered = sweeps.distinct([...chosen(), ...sensible]);
  const isOn = (/** @type {unknown} */ value) => chosen().some((each) => same(each, value));
  const chips = offered.map((value) => {
    const flip = () =>
      setSweep(position, {
        field,
        values: offered.filter((each) => isOn(each) !== (each === value)),
      });
    return bind(life, button(valueLabel(field, value), t("form.chip.tip"), flip), {
      "aria-pressed": () => isOn(value),
      disabled: () => isOn(value) && chosen().length === 1,
    });
  });
  const label = t("form.values", { name: settingName(field) });
  return h("div", { class: "chips", role: "group", "aria-label": label }, chips);
}
