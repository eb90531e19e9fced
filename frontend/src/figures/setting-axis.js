// An axis along the values that a study gave one setting.

/** @import { Palette } from "./palette.js" */
import { t } from "../i18n/index.js";
import { settingName } from "../i18n/names.js";
import { valueLabel } from "../i18n/study-names.js";
import { axis, escaped } from "./parts.js";

/** Values that span more than this factor are drawn on a log scale. */
const WIDE_RANGE = 30;

/**
 * Where the values of a setting lie along an axis. A log scale has no place for 0, which is often
 * the most telling value, so the axis is linear in log₁₀ and 0 gets a place of its own on the left.
 * @param {Palette} palette @param {string} field @param {unknown[]} values @param {number} width
 */
export function settingAxis(palette, field, values, width) {
  const isNumeric = values.every((value) => typeof value === "number");
  const logs = isNumeric ? values.filter((value) => value > 0).map(Math.log10) : [];
  const span = Math.max(...logs) - Math.min(...logs);
  const isLog = span > Math.log10(WIDE_RANGE) && values.every((value) => Number(value) >= 0);
  const zero = Math.min(...logs) - span / 5;
  const places = values.map((value, index) => {
    if (isLog) return value ? Math.log10(Number(value)) : zero;
    return isNumeric ? Number(value) : index;
  });
  const order = [...values.keys()].sort((a, b) => places[a] - places[b]);
  const [low, high] = [Math.min(...places), Math.max(...places)];
  const room = isNumeric ? 0.04 * (high - low) || 1 : 0.5;
  /** @type {number[]} As many labels as fit side by side. */
  const ticked = [];
  for (const index of order) {
    const gap = places[index] - places[ticked[ticked.length - 1]];
    if (!(isNumeric && gap * (width - 100) < 42 * (high - low))) ticked.push(index);
  }
  const title = isLog ? t("study.log_axis", { name: settingName(field) }) : settingName(field);
  const layout = axis(palette, title, {
    range: [low - room, high + room],
    tickvals: ticked.map((index) => places[index]),
    ticktext: ticked.map((index) => escaped(valueLabel(field, values[index]))),
    automargin: true,
  });
  return { places, order, isNumeric, layout };
}
