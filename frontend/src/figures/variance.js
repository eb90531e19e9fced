// How the signal grows or fades going forward, and the gradient going back, beside the theory.

/** @import { Variance } from "../../types/api" */
/** @import { Palette } from "./palette.js" */
/** @import { Figure } from "./parts.js" */
import { t } from "../i18n/index.js";
import { axis, baseLayout, LOG_AXIS, line } from "./parts.js";

/** What is drawn, from back to front, and the mark that stands for it in the legend. */
export const SOURCES = /** @type {const} */ ({
  textbook: "dashed",
  mean_field: "solid",
  ten_seed_mean: "ring",
  measured: "dot",
});

const MARGIN = { l: 58, r: 12 };

/** @param {Palette} palette @param {string} runId @param {Variance} variance @param {number} width @returns {Figure} */
export function varianceFigure(palette, runId, variance, width) {
  const ring = { symbol: "circle-open", size: 10, color: palette.ink };
  const looks = {
    dashed: { mode: "lines", line: { color: palette.muted, width: 1.5, dash: "7px,4px" } },
    solid: { mode: "lines", line: { color: palette.muted, width: 1.5 } },
    ring: { mode: "markers", marker: ring },
    dot: { mode: "markers", marker: { size: 5, color: palette.ink } },
  };
  const sides = /** @type {const} */ (["forward", "backward"]);
  const data = Object.entries(SOURCES).flatMap(([source, mark]) => {
    const moments = variance[/** @type {keyof typeof SOURCES} */ (source)];
    if (!moments) return [];
    return sides.map((side, index) => {
      const place = index ? { xaxis: "x2", yaxis: "y2", showlegend: false } : {};
      const values = moments[side];
      return line(
        t(`variance.${source}`),
        [...values.keys()],
        values,
        {},
        { ...looks[mark], ...place },
      );
    });
  });
  // The second plot's axis stands between the two, and needs as much room as the first one's.
  const share = (1 - (MARGIN.l + MARGIN.r) / (width - MARGIN.l - MARGIN.r)) / 2;
  const depth = { dtick: Math.ceil(variance.measured.forward.length / 7) };
  return {
    data,
    layout: {
      ...baseLayout(palette, runId, MARGIN),
      hovermode: "x",
      xaxis: axis(palette, t("axis.depth"), { domain: [0, share], ...depth }),
      xaxis2: axis(palette, t("axis.depth"), { domain: [1 - share, 1], anchor: "y2", ...depth }),
      yaxis: axis(palette, t("axis.forward"), decades(variance, "forward")),
      yaxis2: axis(palette, t("axis.backward"), { anchor: "x2", ...decades(variance, "backward") }),
    },
  };
}

/** At least two decades, so that a steady signal looks steady. @param {Variance} variance @param {"forward" | "backward"} side */
function decades({ measured, textbook, mean_field }, side) {
  const values = [measured, textbook, mean_field].flatMap((moments) => moments?.[side] ?? []);
  const powers = values.filter(Boolean).map((value) => Math.log10(Number(value)));
  const [low, high] = [Math.min(-1, ...powers), Math.max(1, ...powers)];
  const room = 0.06 * (high - low);
  return { ...LOG_AXIS, dtick: Math.ceil((high - low) / 5), range: [low - room, high + room] };
}
