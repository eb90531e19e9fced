// A histogram for each layer, one above another on a shared axis. All the layers are one trace,
// which is what keeps fifty of them as quick to draw as three.

/** @import { Histogram, SignedHistogram } from "../../types/api" */
/** @import { Palette } from "./palette.js" */
/** @import { Figure, Trace } from "./parts.js" */
import { measured, scientific, whole } from "../i18n/format.js";
import { t } from "../i18n/index.js";
import { layerName } from "../i18n/names.js";
import { faded } from "./palette.js";
import { axis, BLANK, baseLayout, DOTTED, labels, line, pixelsOf, SILENT } from "./parts.js";

/** @typedef {{magnitude: Histogram, signed?: SignedHistogram, mean?: number | null, variance?: number | null}} Values */
/** @typedef {{edges: number[], counts: number[], fullHeight: number}} Bars Adjoining bars, in the axis's units, and the count that fills a row. */

/** A bar that holds anything is at least this share of its row, so that outliers show. */
const LEAST_HEIGHT = 0.06;
const MARGIN = { l: 86, t: 12, b: 36 };
const LABEL_PIXELS = 13;
/** With more layers than this, the rows are allowed to overlap. */
const MANY_LAYERS = 11;

/**
 * @param {object} drawing
 * @param {Palette} drawing.palette
 * @param {string} drawing.runId
 * @param {string} drawing.quantity gradients, activations or weights.
 * @param {boolean} drawing.signed
 * @param {Values[]} drawing.layers
 * @param {Values[]} drawing.twinLayers Empty if there is nothing to compare with.
 * @param {number} drawing.pixels The height of the chart.
 * @returns {Figure}
 */
export function histogramsFigure({ palette, runId, quantity, signed, layers, twinLayers, pixels }) {
  const everything = [...layers, ...twinLayers];
  const scale = signed ? signedScale(everything) : logScale(everything);
  const count = layers.length;
  const thin = count > MANY_LAYERS;
  const height = thin ? Math.min(2, 0.07 * count) : 0.88;
  const rowPixels = (pixels - MARGIN.t - MARGIN.b) / count;
  const every = Math.ceil(LABEL_PIXELS / rowPixels);
  const labelled = [...layers.keys()].filter(
    (layer) => layer === count - 1 || (layer % every === 0 && layer + every < count),
  );
  const baseline = (/** @type {number} */ layer) => count - 1 - layer;
  /** @param {Values[]} some @param {string} name @param {object} style @param {Trace} [more] */
  const ridges = (some, name, style, more) => {
    const { x, y } = outlines(some.map(scale.barsOf), height);
    return line(
      name,
      x,
      y,
      { simplify: false, ...style },
      { ...SILENT, showlegend: true, ...more },
    );
  };
  const filled = { fill: "toself", fillcolor: faded(palette.ink, 0.17), uid: "run" };
  return {
    data: [
      ridges(twinLayers, t("twin.name"), { color: palette.muted, ...DOTTED }, { uid: "twin" }),
      ridges(layers, t(`tab.${quantity}`), { color: palette.ink, width: thin ? 0.6 : 1.2 }, filled),
      labels({
        uid: "summaries",
        // Every layer has a point to hover on, though only some have room for a label.
        x: layers.map(() => scale.range[1]),
        y: layers.map((_, layer) => baseline(layer)),
        textposition: "top right",
        text: layers.map((values, layer) =>
          labelled.includes(layer) ? rmsLabel(values.magnitude.rms) : BLANK,
        ),
        hoverinfo: "text",
        hovertext: layers.map((values, layer) => summary(layerName(layer, count), values)),
      }),
    ],
    layout: {
      // A label that is cut short reads as another number.
      ...baseLayout(palette, `${runId} ${signed}`, { ...MARGIN, r: pixelsOf(rmsLabel(1e-10)) }),
      hovermode: "y",
      hoverdistance: -1,
      xaxis: axis(palette, t(`axis.${quantity}${signed ? "_signed" : ""}`), {
        range: scale.range,
        showspikes: false,
        ...scale.ticks,
      }),
      yaxis: axis(palette, t("axis.count_by_layer"), {
        range: [-0.05, count - 1 + Math.max(1, height)],
        tickvals: labelled.map(baseline),
        ticklabelshift: -Math.round(Math.min(8, rowPixels / 2)),
        ticktext: labelled.map((layer) => layerName(layer, count)),
      }),
    },
  };
}

/** @param {number | null} rms */
const rmsLabel = (rms) => ` ${t("histogram.rms")} ${scientific(rms)}`;

/** @param {Histogram} histogram */
const total = ({ counts, zeros, non_finite }) =>
  counts.reduce((sum, n) => sum + n, zeros + non_finite);

/** Without the empty bins at either end. @param {number[]} edges @param {number[]} counts @returns {Bars[]} */
function adjoining(edges, counts) {
  const [first, end] = [counts.findIndex(Boolean), counts.findLastIndex(Boolean) + 1];
  const bars = { edges: edges.slice(first, end + 1), counts: counts.slice(first, end) };
  return first < 0 ? [] : [{ ...bars, fullHeight: Math.max(...counts) }];
}

/** @param {Bars[][]} layers @param {number} height Of a row. */
function outlines(layers, height) {
  /** @type {(number | null)[][]} */
  const [x, y] = [[], []];
  layers.forEach((groups, layer) => {
    const base = layers.length - 1 - layer;
    for (const { edges, counts, fullHeight } of groups) {
      const tops = counts.map((n) => base + (n && height * Math.max(LEAST_HEIGHT, n / fullHeight)));
      x.push(...edges.flatMap((edge) => [edge, edge]), null);
      y.push(base, ...tops.flatMap((top) => [top, top]), base, null);
    }
  });
  return { x, y };
}

/**
 * Powers of ten. A log axis has no place for 0 or NaN, so each gets a bar of its own at one end.
 * These two show a share of all the values: ReLU's many zeros would flatten the other bars.
 * The ends move two decades at a time, or the axis would never keep still.
 * @param {Values[]} all
 */
function logScale(all) {
  const histograms = all.map((values) => values.magnitude);
  const powers = histograms
    .filter(({ counts }) => counts.some(Boolean))
    .flatMap(({ edges }) => [edges[0], edges[edges.length - 1]].map(Math.log10));
  const low = 2 * Math.floor(Math.min(-6, ...powers) / 2 + 1e-9);
  const high = 2 * Math.ceil(Math.max(0, ...powers) / 2 - 1e-9);
  const unit = (high - low) / 50;
  const [zeroAt, nanAt] = [low - 4 * unit, high + 4 * unit];
  const anyNan = histograms.some((histogram) => histogram.non_finite > 0);
  const every = 2 * Math.ceil((high - low) / 14);
  const ticks = [];
  for (let power = every * (Math.floor(low / every) + 1); power <= high; power += every)
    ticks.push(power);
  /** @param {number} at @param {number} n @param {number} fullHeight @returns {Bars[]} */
  const alone = (at, n, fullHeight) =>
    n ? [{ edges: [at - unit / 2, at + unit / 2], counts: [n], fullHeight }] : [];
  const powerText = (/** @type {number} */ power) => (power ? `10<sup>${whole(power)}</sup>` : "1");
  return {
    range: [zeroAt - unit, (anyNan ? nanAt : high) + unit],
    ticks: {
      tickvals: [zeroAt, ...ticks, nanAt],
      ticktext: ["0", ...ticks.map(powerText), "NaN"],
      tickangle: 0,
    },
    /** @param {Values} values @returns {Bars[]} */
    barsOf: ({ magnitude }) => [
      ...alone(zeroAt, magnitude.zeros, total(magnitude)),
      ...adjoining(magnitude.edges.map(Math.log10), magnitude.counts),
      ...alone(nanAt, magnitude.non_finite, total(magnitude)),
    ],
  };
}

/** A plain axis around 0, whose ends move by doubling. @param {Values[]} all */
function signedScale(all) {
  const ends = all.flatMap(({ signed }) => (signed ? [signed.low, signed.high] : []));
  const reach = 2 ** Math.ceil(Math.log2(Math.max(...ends.map(Math.abs)) || 1));
  return {
    range: [-1.03 * reach, 1.03 * reach],
    ticks: { nticks: 7 },
    /** @param {Values} values @returns {Bars[]} */
    barsOf: ({ signed }) => {
      if (!signed) return [];
      const { low, high, counts } = signed;
      const width = (high - low) / counts.length;
      return adjoining(
        [...counts.keys(), counts.length].map((bin) => low + bin * width),
        counts,
      );
    },
  };
}

/** @param {string} name @param {Values} values */
function summary(name, { magnitude, mean, variance }) {
  const { zeros, non_finite, rms } = magnitude;
  const counted = { total: whole(total(magnitude)), zeros: whole(zeros), nan: whole(non_finite) };
  const moments = { mean: measured(mean), variance: measured(variance) };
  return [
    `<b>${name}</b>`,
    t("histogram.size", { rms: scientific(rms) }),
    ...(mean === undefined ? [] : [t("histogram.moments", moments)]),
    t("histogram.counted", counted),
  ].join("<br>");
}
