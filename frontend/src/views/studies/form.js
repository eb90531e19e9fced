// The form that sets up a study.

import { applies } from "../../catalog.js";
/** @import { Draft } from "./draft.js" */
import { whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { settingName } from "../../i18n/names.js";
import { valueLabel } from "../../i18n/study-names.js";
import { STEPS, same } from "../../state/settings.js";
import { state, watchValue } from "../../state/store.js";
import { numberBox } from "../controls/inputs.js";
import { bind, button, form, h, liveText, slot } from "../dom.js";
import {
  canVary,
  draft,
  draftFromPlayground,
  draftFromRequest,
  modelCount,
  setSweep,
  sweepOf,
} from "./draft.js";
import { labelled, menuField } from "./parts.js";
import * as sweeps from "./sweeps.js";

/** The labels of the form's own boxes, by the field that a refusal names. */
export const FORM_LABELS = {
  seeds: "form.seeds",
  folds: "form.folds",
  "experiment.training.steps": "form.steps",
};

const FOLD_COUNTS = Array.from({ length: 19 }, (_, index) => index + 2);

/** @param {number} n */
const startLabel = (n) => (n === 1 ? t("form.start_one") : t("form.start", { n: whole(n) }));

/** @param {AbortSignal} signal @param {() => void} start @param {() => boolean} isStarting */
export function studyForm(signal, start, isStarting) {
  const submit = h("button", { class: "primary", tip: t("form.start.tip") });
  submit.append(liveText(signal, () => startLabel(modelCount(draft.value))));
  const folds = menuField(
    signal,
    "form.folds",
    [["", t("form.folds.none")], ...FOLD_COUNTS.map((n) => [String(n), t("study.n_folds", { n })])],
    () => draft.value.folds,
    (value) => draft.update({ folds: Number(value) || null }),
  );
  const seeds = numberBox(signal, {
    label: t("form.seeds"),
    read: () => draft.value.seeds,
    write: (seeds) => draft.update({ seeds }),
  });
  const steps = numberBox(signal, {
    label: t("form.steps"),
    read: () => draft.value.settings[STEPS],
    write: (value) => draft.update({ settings: { ...draft.value.settings, [STEPS]: value } }),
  });
  const hasSteps = () =>
    canVary(draft.value.settings, STEPS) &&
    draft.value.sweeps.every(({ field }) => field !== STEPS);
  return form(
    start,
    { "aria-label": t("form.name") },
    originMenu(signal),
    liveText(signal, () => summaryOf(draft.value), { class: "aside" }),
    [0, 1].map((position) => sweepEditor(signal, position)),
    labelled("form.seeds", seeds),
    folds,
    bind(signal, labelled("form.steps", steps), { hidden: () => !hasSteps() }),
    bind(signal, submit, { disabled: isStarting }),
  );
}

/** @param {AbortSignal} signal */
function originMenu(signal) {
  const options = ["playground", "study"].map((name) => [name, t(`form.origin.${name}`)]);
  for (const name of Object.keys(sweeps.EXAMPLES)) options.push([name, t(`study.example.${name}`)]);
  /** @param {string} name */
  const choose = (name) =>
    name === "playground" ? draftFromPlayground() : draftFromRequest(name, sweeps.EXAMPLES[name]);
  const menu = menuField(signal, "form.origin", options, () => draft.value.origin, choose);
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

/** @param {AbortSignal} signal @param {number} position The first or the second varied setting. */
function sweepEditor(signal, position) {
  const fieldAt = (/** @type {number} */ at) => draft.value.sweeps[at]?.field ?? "";
  /** @param {string} field */
  const choose = (field) => setSweep(position, field ? sweepOf(field, draft.value.settings) : null);
  const menu = slot(
    signal,
    h("div"),
    () => [draft.value.settings, fieldAt(1 - position)],
    (signal, settings, other) => {
      const options = Object.keys(state.catalog.settings)
        .filter(
          (field) => field === fieldAt(position) || (canVary(settings, field) && field !== other),
        )
        .map((field) => [field, settingName(field)]);
      options.unshift(["", t("form.nothing")]);
      return menuField(
        signal,
        position ? "form.vary_too" : "form.vary",
        options,
        () => fieldAt(position),
        choose,
      );
    },
  );
  const values = slot(
    signal,
    h("div"),
    () => [fieldAt(position), draft.value.origin],
    (signal, field, _origin) =>
      field && (sweeps.isTyped(field) ? typedValues : pickedValues)(signal, field, position),
  );
  return bind(signal, h("div", { class: "sweep" }, menu, values), {
    hidden: () => draft.value.sweeps.length < position,
  });
}

/** @param {AbortSignal} signal @param {string} field @param {number} position */
function typedValues(signal, field, position) {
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
    signal,
    () => draft.value.sweeps[position]?.values ?? [],
    (values) => {
      if (same(values, sweeps.readValues(field, box.value))) return;
      box.value = sweeps.writeValues(values);
      box.setCustomValidity("");
    },
  );
  return box;
}

/** Any of a few values, but at least one. @param {AbortSignal} signal @param {string} field @param {number} position */
function pickedValues(signal, field, position) {
  const chosen = () => draft.value.sweeps[position]?.values ?? [];
  const sensible = sweeps.canSweep(field) ? sweeps.sensibleValues(field, draft.value.settings) : [];
  const offered = sweeps.distinct([...chosen(), ...sensible]);
  const isOn = (/** @type {unknown} */ value) => chosen().some((each) => same(each, value));
  const chips = offered.map((value) => {
    const flip = () =>
      setSweep(position, {
        field,
        values: offered.filter((each) => isOn(each) !== (each === value)),
      });
    return bind(signal, button(valueLabel(field, value), t("form.chip.tip"), flip), {
      "aria-pressed": () => isOn(value),
      disabled: () => isOn(value) && chosen().length === 1,
    });
  });
  const label = t("form.values", { name: settingName(field) });
  return h("div", { class: "chips", role: "group", "aria-label": label }, chips);
}
