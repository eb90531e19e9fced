// Inside a classical model: a tree's splits, a linear model's weights, or an SVM's support.

/** @import { Fitted, Scene, TreeNode } from "../../../types/api" */
/** @import { View } from "../dom.js" */
import { barsFigure, barsIn } from "../../figures/bars.js";
import { signColour } from "../../figures/palette.js";
import { escaped } from "../../figures/parts.js";
import { classLook } from "../../figures/predictions.js";
import { amount, plain, roughPercent, whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { className, columnName, inputName, metricText } from "../../i18n/names.js";
import { own } from "../../state/own.js";
import { plainMenu } from "../controls/inputs.js";
import { h, liveText, slot } from "../dom.js";
import { chart, entry, panel, swatch } from "./parts.js";

/** Deeper levels of a tree start folded. */
const OPEN_LEVELS = 3;

/** @type {View} */
export function modelPanel(signal) {
  const body = slot(
    signal,
    h("div", { class: "tab" }),
    ({ run }) => [run?.scene],
    (signal, scene) => {
      if (!scene?.fitted) return null;
      const { tree, weights, support } = scene.fitted;
      const footer = h("footer", {}, trainingScore(signal), facts(scene, scene.fitted));
      if (tree)
        return [h("div", { class: "scroll tree" }, branch(scene, tree, 0, t("tree.all"))), footer];
      if (weights) return [weightsChart(signal, scene, weights, footer), footer];
      return [
        h("p", { class: "scroll prose" }, t("model.kernel.about", { n: whole(support?.rows) })),
        footer,
      ];
    },
  );
  return panel("model", [], body);
}

/** There is no loss chart to show a model that has memorised its rows. @type {View} */
function trainingScore(signal) {
  const text = liveText(signal, ({ run }) => {
    const name = run?.scene?.task === "regression" ? "r2" : "accuracy";
    const score = metricText(name, run?.history[`train_${name}`]?.at(-1));
    return t("model.training", { metric: t(`metric.${name}`), score });
  });
  return h("span", { class: "entry", tabindex: 0, tip: t("model.training.tip") }, text);
}

/** @param {Scene} scene @param {Fitted} fitted */
function facts({ train }, { support, leaves, weights, seconds }) {
  const zeros = weights?.flat().filter((weight) => weight === 0).length;
  return [
    support && entry(null, "model.support", { n: whole(support.rows), rows: whole(train.rows) }),
    leaves !== null && entry(null, "model.leaves", { n: whole(leaves) }),
    zeros
      ? entry(null, "model.zeros", { n: whole(zeros), all: whole(weights?.flat().length) })
      : null,
    entry(null, "model.time", { n: plain(Number((1000 * seconds).toPrecision(2))) }),
  ];
}

/** The largest first. With several classes, one output at a time. @param {AbortSignal} signal @param {Scene} scene @param {number[][]} weights @param {HTMLElement} footer */
function weightsChart(signal, scene, weights, footer) {
  const output = own(0);
  if (weights.length > 1) {
    const classes = scene.class_names.map((name, index) => [
      String(index),
      t("points.class", { name: className(name, scene) }),
    ]);
    footer.prepend(
      plainMenu(
        signal,
        t("model.output"),
        classes,
        () => output.value,
        (index) => output.set(Number(index)),
      ),
    );
  }
  return chart(signal, "coefficients", {
    inputs: () => [output.value],
    figure: ({ run, palette }, { height }) => {
      const bars = weights[output.value]
        .map((value, input) => ({
          name: inputName(scene, input),
          value,
          colour: signColour(palette, value),
        }))
        .sort((a, b) => Math.abs(b.value) - Math.abs(a.value))
        .slice(0, barsIn(height));
      const label = scene.class_names[weights.length > 1 ? output.value : 1];
      const title =
        label === undefined
          ? t("axis.weights_signed")
          : t("axis.weight_towards", { label: escaped(className(label, scene)) });
      return barsFigure(palette, String(run?.id), title, bars);
    },
    perSecond: 5,
  });
}

/** A node, under the condition that leads to it. @param {Scene} scene @param {TreeNode[]} tree @param {number} index @param {string} condition @returns {HTMLElement} */
function branch(scene, tree, index, condition) {
  const { depth, rows, input, threshold, threshold_text: text, left, right, value } = tree[index];
  const likeliest = value.indexOf(Math.max(...value));
  const { colour, sign } = classLook(likeliest);
  const answer =
    scene.task === "regression"
      ? [amount(value[0])]
      : [
          swatch("sign", `class-${colour}`, sign),
          `${className(scene.class_names[likeliest], scene)} (${roughPercent(value[likeliest])})`,
        ];
  const line = [
    h("b", {}, condition),
    " → ",
    ...answer,
    " ",
    h("small", {}, t("tree.rows", { n: whole(rows) })),
  ];
  if (input === null || left === null || right === null) return h("p", {}, line);
  const [name, at] = [columnName(scene, input), text ?? plain(Number(threshold?.toPrecision(4)))];
  // A category is an input of 0 or 1, named "column = label".
  const isCategory = !scene.column_names.includes(input) && input.includes(" = ");
  const [below, above] = isCategory
    ? [t("tree.not", { name }), name]
    : [`${name} ≤ ${at}`, `${name} > ${at}`];
  return h(
    "details",
    { open: depth < OPEN_LEVELS },
    h("summary", {}, line),
    branch(scene, tree, left, below),
    branch(scene, tree, right, above),
  );
}
