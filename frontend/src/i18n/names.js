// Names for the things that the server speaks of by code: settings, layers, classes, refusals.

/** @import { Change, Conv, Difference, Problem, Scene } from "../../types/api" */
import { state } from "../state/store.js";
import { amount, measured, percent, plain, whole } from "./format.js";
import { has, message, t } from "./index.js";

/** @param {string} field */
export const settingName = (field) => t(`setting.${field}`);

/** In English, a field's own description serves, unless it speaks to programmers. @param {string} field */
export const settingHelp = (field) =>
  has(`help.${field}`)
    ? t(`help.${field}`)
    : state.catalog.settings[field].description.replaceAll("\n", " ");

/** @param {string} field @param {string} choice */
export const choiceName = (field, choice) => t(`choice.${field}.${choice}`);

/** It leaves the usual padding and pooling unsaid. @param {Conv} convolution */
function convolutionText({ channels, kernel, padding, pool }) {
  const summary = t("conv.summary", { channels, kernel });
  const notes = [padding, pool].map((each) => `conv.summary.${each}`).filter(has);
  if (notes.length === 0) return summary;
  const said = notes.map((key) => t(key)).join(t("list.items"));
  return t("conv.summary.unusual", { summary, notes: said });
}

/** @param {string} field @param {unknown} value @returns {string} */
export function valueText(field, value) {
  if (value === null || value === undefined) return t("value.default");
  if (typeof value === "boolean") return t(value ? "value.on" : "value.off");
  if (typeof value === "number") return plain(value);
  if (field === "data.table") return t("value.a_table");
  if (field === "data.images") return t("value.some_images");
  if (field === "data.image_shape") return [value].flat().join(" × ");
  // What has no words of ours is the user's own text: a column's name or a label.
  if (!Array.isArray(value))
    return has(`choice.${field}.${value}`) ? choiceName(field, String(value)) : String(value);
  if (field === "data.points" || field === "data.columns") return whole(value.length);
  if (Array.isArray(value[0]))
    return value.map((pair) => `(${pair.map(plain).join(", ")})`).join(", ");
  if (value.length === 0) return t("value.none");
  if (field === "model.conv") return value.map(convolutionText).join(" + ");
  const items = value.map((item) => valueText(field, item));
  if (items.length > 1 && new Set(items).size === 1) return `${items.length} × ${items[0]}`;
  return items.length > 7 ? `${items.slice(0, 6).join(", ")}, …` : items.join(", ");
}

/** As in "Dropout 0 → 0.5". @param {string} field @param {unknown} before @param {unknown} after */
export function arrowText(field, before, after) {
  const [name, from, to] = [settingName(field), valueText(field, before), valueText(field, after)];
  // Two drawings, or two long lists, may be written alike.
  return from === to ? t("change.other", { name }) : `${name} ${from} → ${to}`;
}

/** @param {Difference} difference */
function valuesText({ field, before, after, put_back }) {
  if (field === "weights") {
    const counts = { added: whole(Number(after)), lacking: whole(Number(before)) };
    if (!before) return t(Number(after) === 1 ? "change.by_hand.one" : "change.by_hand", counts);
    return t(after ? "change.by_hand.other" : "change.by_hand.lacking", counts);
  }
  return put_back
    ? t("change.undone", { name: settingName(field) })
    : arrowText(field, before, after);
}

/** With the steps at which it holds, unless that is throughout. @param {Difference} difference */
function differenceText(difference) {
  const { step, until } = difference;
  const facts = { change: valuesText(difference), step: whole(step), until: whole(until) };
  if (until !== null) return t(step > 0 ? "change.between" : "change.until", facts);
  return step > 0 ? t("change.at", facts) : facts.change;
}

/** Each goes from the other run's value to this run's. @param {Difference[]} list */
export const differencesText = (list) => list.map(differenceText).join(t("list.separator"));

/** @param {Change} change */
export const changeText = ({ differences }) =>
  differences.map(valuesText).join(t("list.separator"));

/** @param {Change} change */
export const changeAtStep = (change) =>
  t("change.at", { change: changeText(change), step: whole(change.step) });

/** @param {Scene | null | undefined} scene */
export const convolutionCount = (scene) =>
  scene?.weight_shapes.filter((shape) => shape.length > 2).length ?? 0;

/** @param {number} layer A layer with weights, counted from 0. @param {number} count How many there are. */
export function layerName(layer, count) {
  const convolutions = convolutionCount(state.run?.scene);
  if (layer < convolutions) return t("layer.convolution", { n: layer + 1 });
  return layer === count - 1
    ? t("layer.output")
    : t("layer.hidden", { n: layer - convolutions + 1 });
}

/** @param {Scene} [scene] */
const hasUsersLabels = (scene) => scene?.target_name || state.run?.experiment.data?.images;

/** Our own data's names have translations; the user's stay as written. @param {string} name @param {Scene} [scene] */
export const className = (name, scene) =>
  !hasUsersLabels(scene) && has(`class.${name}`) ? t(`class.${name}`) : name;

/** @param {Scene} scene @param {string} name A column's, or an input's. */
export function columnName(scene, name) {
  if (scene.target_name) return name;
  if (has(`choice.data.inputs.${name}`)) return choiceName("data.inputs", name);
  return /^x\d+$/.test(name) ? name.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]) : name;
}

/** @param {Scene} scene @param {number} index */
export const inputName = (scene, index) => columnName(scene, scene.input_names[index]);

/** These scores are shares of some rows, and are written in per cent. @param {string} name */
export const isShare = (name) => /accuracy|recall|precision/.test(name);

/** @param {string} name @param {number | null | undefined} value */
export function metricText(name, value) {
  if (isShare(name)) return percent(value);
  return /rmse|mae/.test(name) ? amount(value) : measured(value);
}

const MOST_LISTED = 12;

/** @param {string | number | string[]} fact */
function factText(fact) {
  if (!Array.isArray(fact)) return typeof fact === "number" ? plain(fact) : fact;
  const list = fact.slice(0, MOST_LISTED).join(t("list.items"));
  return fact.length > MOST_LISTED ? t("list.more", { list, n: fact.length - MOST_LISTED }) : list;
}

/** @type {Record<string, string>} Facts that hold a name of ours, and the prefix of its words. */
const NAMING_FACTS = { source: "choice.data.source", setting: "setting" };

/** @param {Problem["facts"]} facts */
const factTexts = (facts) =>
  Object.fromEntries(
    Object.entries(facts).map(([name, fact]) => {
      const key = `${NAMING_FACTS[name]}.${fact}`;
      return [name, has(key) ? t(key) : factText(fact)];
    }),
  );

/** Something said of reading a table, or of preparing rows. @param {Omit<Problem, "field">} note */
export const noteText = (note) => message("note", note.code, factTexts(note.facts)) ?? note.message;

/** @typedef {Record<string, string>} Labels By field, the key of its control's label. */

/** @type {Labels} */
const OTHER_LABELS = { name: "keep.name", missing: "read.missing", weights: "setting.weights" };
/** @type {Labels} These lists have a box for each hidden layer. */
const LAYER_LABELS = { "model.hidden": "layers.width_of", "model.dropout": "layers.dropout_of" };

/**
 * The label of the control for a field, if it has one.
 * @param {string} field As in "experiment.model.hidden.0" or "edits.2.changes.model.dropout".
 * @param {Labels} labels
 */
function labelOf(field, labels) {
  const [, setting, item] = field.match(/((?:data|model|training)\.\w+|\bseed$)(?:\.(\d+))?/) ?? [];
  if (item && setting in LAYER_LABELS) return t(LAYER_LABELS[setting], { n: Number(item) + 1 });
  const others = field.split(".").map((part) => OTHER_LABELS[part]);
  const key = [labels[field], `setting.${setting}`, ...others].find(has);
  return key && t(key);
}

/**
 * @param {Problem} problem
 * @param {Labels} [labels] For a form whose controls are not the sidebar's.
 * @returns {string}
 */
export function problemText(problem, labels = {}) {
  const { field, code, facts } = problem;
  // A refused edit of a recipe carries the reason why it does not fit.
  const { cause, ...rest } = facts;
  if (cause) return problemText({ ...problem, code: String(cause), facts: rest }, labels);
  const texts = factTexts({ field, ...facts });
  const sentence = message("page", code, texts) ?? message("refusal", code, texts);
  if (sentence) return sentence;
  const text = message("problem", code, texts) ?? problem.message;
  const name = labelOf(field, labels);
  return name ? t("problem.about", { name, text }) : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The examples for which a dead unit is known to be off. Of many, only a sample is tried.
 * @param {Scene | null | undefined} scene
 */
export function inspectedExamples(scene) {
  if (!scene) return t("inspected.some");
  const [n, total] = [scene.inspected_rows, scene.train.rows];
  return n < total
    ? t("inspected.sample", { n: whole(n), total: whole(total) })
    : t("inspected.all");
}
