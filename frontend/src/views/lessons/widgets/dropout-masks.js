// One layer under mask after mask: any one mask distorts it, and their mean does not.

/** @import { Widget } from "../kit.js" */
import { measured, whole } from "../../../i18n/format.js";
import { own } from "../../../state/own.js";
import { watchValue } from "../../../state/store.js";
import { button } from "../../dom.js";
import { choice, plot, readout, slider, toolbar } from "../kit.js";

export const strings = {
  en: {
    p: "Drop probability p",
    "p.tip": "The chance that each unit is set to 0. Changing it starts the count again.",
    scaled: "Divide by 1 − p",
    unscaled: "Do not divide",
    one: "Draw a mask",
    many: "Draw 100",
    "draw.tip": "Each unit is dropped or kept afresh, and the mean is brought up to date.",
    unit: "hidden unit (× is dropped)",
    value: "activation",
    whole: "without dropout",
    masked: "this mask",
    mean: "mean of all masks",
    masks: "masks drawn",
    distance: "error of the mean",
    summary: "Masks drawn: {count}. Their mean is off by {distance} (root mean square).",
  },
  zh: {
    p: "丢弃概率 p",
    "p.tip": "每个单元被置为 0 的概率。改动后重新计数。",
    scaled: "除以 1 − p",
    unscaled: "不缩放",
    one: "抽一个掩码",
    many: "抽 100 个",
    "draw.tip": "重新决定每个单元的去留，并更新平均值。",
    unit: "隐藏单元（× 表示被丢弃）",
    value: "激活值",
    whole: "不用丢弃法",
    masked: "本次掩码",
    mean: "所有掩码的平均",
    masks: "已抽取的掩码数",
    distance: "平均值的误差",
    summary: "已抽取 {count} 个掩码，它们的平均值与原值相差 {distance}（均方根）。",
  },
};

const ACTIVATIONS = [0.9, 0.35, 0.6, 0.2, 0.8, 0.5, 0.95, 0.3];
const MOST_MASKS = 5000;
const NO_DRAWS = {
  masked: ACTIVATIONS,
  mean: ACTIVATIONS.map(() => 0),
  distances: /** @type {number[]} */ ([]),
};

/** @param {typeof NO_DRAWS} before @param {number} p @param {number} scale */
function withAnotherMask(before, p, scale) {
  const masked = ACTIVATIONS.map((h) => (Math.random() < p ? 0 : h * scale));
  const count = before.distances.length + 1;
  const mean = before.mean.map((old, unit) => old + (masked[unit] - old) / count);
  const errors = mean.map((each, unit) => each - ACTIVATIONS[unit]);
  const distance = Math.hypot(...errors) / Math.sqrt(errors.length);
  return { masked, mean, distances: [...before.distances, distance] };
}

/** @type {Widget} */
export function widget(signal, { words }) {
  const [p, scaling, draws] = [own(0.5), own("scaled"), own(NO_DRAWS)];
  const scale = () => (scaling.value === "scaled" ? 1 / (1 - p.value) : 1);
  /** @param {number} count @param {typeof NO_DRAWS} from */
  const draw = (count, from = draws.value) => {
    let next = from.distances.length < MOST_MASKS ? from : NO_DRAWS;
    for (let drawn = 0; drawn < count; drawn++) next = withAnotherMask(next, p.value, scale());
    draws.set(next);
  };
  watchValue(
    signal,
    () => `${p.value} ${scaling.value}`,
    () => draw(1, NO_DRAWS),
  );

  const layer = plot(signal, "masks", () => {
    const { masked, mean } = draws.value;
    const x = masked.map((value, unit) => `${unit + 1}${value ? "" : " ×"}`);
    const level = { symbol: "line-ew", size: 22, line: { width: 2, color: "gray" } };
    return {
      x: { title: words("unit") },
      y: { title: words("value"), range: [0, 1.05 * scale()] },
      series: [
        {
          name: words("masked"),
          x,
          y: masked,
          as: "bars",
          colour: "change",
          more: { opacity: 0.4 },
        },
        { name: words("mean"), x, y: mean, as: "points", colour: "ink" },
        { name: words("whole"), x, y: ACTIVATIONS, as: "points", more: { marker: level } },
      ],
    };
  });
  const settling = plot(signal, "running-mean", () => {
    const y = draws.value.distances;
    const [x, as] = [y.map((_, index) => index + 1), y.length > 30 ? "line" : "marked"];
    return {
      x: { title: words("masks"), range: [0, Math.max(10, y.length + 1)] },
      y: { title: words("distance"), more: { rangemode: "tozero" } },
      series: [{ name: "", x, y, as: /** @type {"line"} */ (as), colour: "ink" }],
    };
  });
  return [
    toolbar(
      slider(
        signal,
        words("p"),
        p,
        [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9],
        words("p.tip"),
      ),
      choice(signal, scaling, { scaled: words("scaled"), unscaled: words("unscaled") }),
      button(words("one"), words("draw.tip"), () => draw(1), { class: "primary" }),
      button(words("many"), words("draw.tip"), () => draw(100)),
    ),
    layer,
    settling,
    readout(signal, () => {
      const { distances } = draws.value;
      const facts = { count: whole(distances.length), distance: measured(distances.at(-1)) };
      return words("summary", facts);
    }),
  ];
}
