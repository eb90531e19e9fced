// Where the answers go wrong, and what each threshold would give.

/** @import { Evaluation } from "../../types/api" */
/** @import { Figure } from "./parts.js" */
/** @import { Size } from "./turns.js" */
/** @import { Setting } from "./predictions.js" */
import { t } from "../i18n/index.js";
import { className } from "../i18n/names.js";
import { faded } from "./palette.js";
import { axis, baseLayout, clipped, escaped, line, pixelsOf, SILENT } from "./parts.js";
import { PLANE_MARGIN } from "./predictions.js";

/** A digit is about this share of its font's size wide. */
const DIGIT_WIDTH = 0.64;
const [SMALLEST_FONT, CELL_GAP] = [7, 3];
/** Where the counts would not fit, the classes' names are cut shorter. */
const NAME_LENGTHS = [14, 7];

/** The room that the classes' names take, and the cells that are left. @param {string[]} names @param {Size} size */
function layoutFor(names, size) {
  const longest = Math.max(...names.map(pixelsOf));
  const side = Math.min(size.width - PLANE_MARGIN.l, size.height - PLANE_MARGIN.b) / names.length;
  const areWords = names.some((name) => name.length > 2);
  // A few names fit along their cells. Many stand out from the edge.
  const standOut = areWords && longest > side;
  const left = standOut ? 24 + 0.9 * longest : PLANE_MARGIN.l;
  const cellWidth = (size.width - left - PLANE_MARGIN.r) / names.length;
  const slant = cellWidth > 20 ? -40 : -60;
  const across = areWords && longest > cellWidth ? slant : 0;
  const bottom = across ? 30 - 0.9 * longest * Math.sin((across * Math.PI) / 180) : PLANE_MARGIN.b;
  return {
    names,
    margin: { ...PLANE_MARGIN, l: left, b: bottom },
    across,
    down: areWords && !standOut ? -90 : 0,
    /** As large as leaves a gap to the next count. @param {number} count */
    fontFor: (count) =>
      Math.min(
        names.length > 5 ? 10 : 14,
        (cellWidth - CELL_GAP) / (DIGIT_WIDTH * String(count).length),
        (size.height - PLANE_MARGIN.t - bottom) / names.length,
      ),
  };
}

/**
 * @param {Omit<Setting, "validation">} setting @param {{counts: number[][]}} confusion
 * @param {Size} size @param {boolean} opensImages Whether a click on a cell shows its images.
 * @returns {Figure}
 */
export function confusionFigure({ palette, runId, scene }, { counts }, size, opensImages) {
  const names = scene.class_names.map((name) => className(name, scene));
  const layouts = NAME_LENGTHS.map((most) =>
    layoutFor(
      names.map((name) => clipped(name, most)),
      size,
    ),
  );
  const largest = Math.max(...counts.flat());
  // Where the counts would be too small to read, the shades and the tooltips tell them.
  const legible = layouts.find(({ fontFor }) => fontFor(largest) >= SMALLEST_FONT);
  const { names: short, margin, across, down, fontFor } = legible ?? layouts[1];
  const ticks = {
    tickvals: [...names.keys()],
    ticktext: short.map(escaped),
    showgrid: false,
    fixedrange: true,
  };
  const written = counts
    .flatMap((row, y) => row.map((count, x) => ({ x, y, count })))
    .filter(({ count }) => count > 0 && legible);
  /** @param {number} count @param {number} y @param {number} x */
  const hover = (count, y, x) => {
    const facts = { count, truth: escaped(names[y]), predicted: escaped(names[x]) };
    return t("confusion.cell", facts) + (opensImages && count ? `<br>${t("gallery.click")}` : "");
  };
  return {
    data: [
      {
        type: "heatmap",
        // By the square root, so that a few mistakes still show beside the diagonal.
        z: counts.map((row) => row.map(Math.sqrt)),
        zmin: 0,
        colorscale: [0, 1].map((end) => [end, faded(palette.validation, 0.04 + 0.5 * end)]),
        showscale: false,
        xgap: 1,
        ygap: 1,
        hoverinfo: "text",
        hovertext: counts.map((row, y) => row.map((count, x) => hover(count, y, x))),
        showlegend: false,
      },
      {
        type: "scatter",
        mode: "text",
        x: written.map((cell) => cell.x),
        y: written.map((cell) => cell.y),
        text: written.map((cell) => String(cell.count)),
        textfont: { color: palette.ink, size: written.map((cell) => fontFor(cell.count)) },
        ...SILENT,
      },
    ],
    layout: {
      ...baseLayout(palette, runId, margin),
      xaxis: axis(palette, t("axis.predicted_class"), {
        ...ticks,
        range: [-0.5, names.length - 0.5],
        tickangle: across,
      }),
      yaxis: axis(palette, t("axis.true_class"), {
        ...ticks,
        range: [names.length - 0.5, -0.5],
        tickangle: down,
      }),
    },
  };
}

/**
 * The ROC or the precision-recall curve, with a dot where the present threshold stands.
 * @param {Omit<Setting, "validation">} setting @param {Evaluation} evaluation @param {string} kind "roc" or "pr".
 * @returns {Figure | null}
 */
export function thresholdFigure(
  { palette, runId },
  { curve, confusion, class_rows: [negatives, positives] },
  kind,
) {
  if (!curve || !confusion) return null;
  const [[, falseAlarms], [, hits]] = confusion;
  const [recall, share] = [hits / positives, positives / (positives + negatives)];
  const { x, y, now, chance, titles } =
    kind === "roc"
      ? {
          x: [0, ...curve.false_positive_rate],
          y: [0, ...curve.recall],
          now: [falseAlarms / negatives, recall],
          chance: [0, 1],
          titles: ["false_positive_rate", "recall"],
        }
      : {
          x: curve.recall,
          y: curve.precision,
          now: [recall, hits / (hits + falseAlarms)],
          chance: [share, share],
          titles: ["recall", "precision"],
        };
  const text = (kind === "roc" ? [1, ...curve.threshold] : curve.threshold).map((at) =>
    t("scores.at_threshold", { at }),
  );
  const [xaxis, yaxis] = titles.map((name) =>
    axis(palette, t(`metric.${name}`), { range: [-0.04, 1.04], dtick: 0.5 }),
  );
  const hovertemplate = "%{text}<br>%{x:.2f}, %{y:.2f}<extra></extra>";
  const dot = {
    marker: { color: palette.ink, size: 9 },
    text: [t("scores.now")],
    uid: "now",
    hovertemplate,
  };
  return {
    data: [
      line(t("scores.chance"), [0, 1], chance, { color: palette.muted, width: 1, dash: "5px,4px" }),
      line(
        t(`chart.${kind}`),
        x,
        y,
        { color: palette.validation },
        { text, hovertemplate, uid: "curve" },
      ),
      line(t("scores.now"), [now[0]], [now[1]], {}, dot),
    ],
    layout: { ...baseLayout(palette, runId, PLANE_MARGIN), xaxis, yaxis },
  };
}
