// The smallest model there is, one probability: the likelihood peaks where cross-entropy bottoms.

/** @import { Plot, Widget } from "../kit.js" */
import { measured, plain } from "../../../i18n/format.js";
import { own } from "../../../state/own.js";
import { between, plot, readout, slider, toolbar } from "../kit.js";

export const strings = {
  en: {
    heads: "Heads in 10 tosses",
    "heads.tip": "The data: how many of the ten labels are 1.",
    p: "Your guess p",
    "p.tip": "The model: the probability that it gives to heads.",
    axis: "probability of heads, p",
    likelihood: "likelihood",
    entropy: "cross-entropy",
    summary: "At p = {p}, these very tosses have likelihood {likelihood}: cross-entropy {entropy}.",
  },
  zh: {
    heads: "10 次中的正面数",
    "heads.tip": "数据：十个标签中有几个是 1。",
    p: "你猜的 p",
    "p.tip": "模型：它给正面的概率。",
    axis: "正面的概率 p",
    likelihood: "似然",
    entropy: "交叉熵",
    summary: "p = {p} 时，这串结果的似然为 {likelihood}，交叉熵为 {entropy}。",
  },
};

const TOSSES = 10;
const CHANCES = between(0.01, 0.99, 99);
const GUESSES = between(1, 19, 19).map((twentieths) => twentieths / 20);

/** @type {Widget} */
export function widget(signal, { words }) {
  const [heads, guess] = [own(7), own(0.4)];
  /** @param {number} p */
  const likelihood = (p) => p ** heads.value * (1 - p) ** (TOSSES - heads.value);
  /** @param {number} p */
  const entropy = (p) => -Math.log(likelihood(p)) / TOSSES;
  /** @param {string} name @param {(p: number) => number} of @returns {Plot} */
  const curve = (name, of) => ({
    x: { title: words("axis"), range: [0, 1] },
    y: { title: words(name), more: { rangemode: "tozero" } },
    series: [
      { name: "", x: CHANCES, y: CHANCES.map(of), colour: "ink" },
      { name: "", x: [guess.value], y: [of(guess.value)], as: "points", colour: "change" },
    ],
  });
  return [
    toolbar(
      slider(signal, words("heads"), heads, between(0, TOSSES, TOSSES + 1), words("heads.tip")),
      slider(signal, words("p"), guess, GUESSES, words("p.tip")),
    ),
    plot(signal, "likelihood", () => curve("likelihood", likelihood)),
    plot(signal, "cross-entropy", () => curve("entropy", entropy)),
    readout(signal, () =>
      words("summary", {
        p: plain(guess.value),
        likelihood: measured(likelihood(guess.value)),
        entropy: measured(entropy(guess.value)),
      }),
    ),
  ];
}
