// Where the answers go wrong, and what each threshold would give.

/** @import { Evaluation } from "../../types/api" */
/** @import { Figure } from "./parts.js" */
/** @import { Setting } from "./predictions.js" */
import { t } from "../i18n/index.js";
import { className } from "../i18n/names.js";
import { faded } from "./palette.js";
import { axis, baseLayout, clipped, escaped, line, SILENT } from "./parts.js";
import { PLANE_MARGIN } from "./predictions.js";

/** @param {Omit<Setting, "validation">} setting @param {{counts: number[][]}} confusion @returns {Figure} */
export function confusionFigure({ palette, runId, scene }, { counts }) {
  const names = scene.class_names.map((name) => escaped(className(name, scene)));
  const ticks = {
    tickvals: [...names.keys()],
    ticktext: scene.class_names.map((name) => escaped(clipped(className(name, scene), 14))),
    showgrid: false,
    fixedrange: true,
  };
  const long = names.some((name) => name.length > 2);
  const cells = counts.flatMap((row, y) => row.map((count, x) => ({ x, y, count })));
  const filled = cells.filter((cell) => cell.count > 0);
  const hover = (/** @type {(typeof cells)[0]} */ { x, y, count }) =>
    t("confusion.cell", { count, truth: names[y], predicted: names[x] });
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
        ...SILENT,
      },
      {
        type: "scatter",
        mode: "text",
        x: filled.map((cell) => cell.x),
        y: filled.map((cell) => cell.y),
        text: filled.map((cell) => String(cell.count)),
        textfont: { color: palette.ink, size: names.length > 5 ? 10 : 14 },
        hoverinfo: "text",
        hovertext: filled.map(hover),
        showlegend: false,
      },
    ],
    layout: {
      ...baseLayout(palette, runId, PLANE_MARGIN),
      xaxis: axis(palette, t("axis.predicted_class"), {
        ...ticks,
        range: [-0.5, names.length - 0.5],
      }),
      yaxis: axis(palette, t("axis.true_class"), {
        ...ticks,
        range: [names.length - 0.5, -0.5],
        tickangle: long ? -90 : 0,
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
