// A linear model's weights as a penalty grows, and under them the count of exact zeros.

import { variedFields } from "../api/studies.js";
/** @import { CellDetail, Study } from "../../types/api" */
/** @import { Palette } from "./palette.js" */
/** @import { Figure } from "./parts.js" */
import { t } from "../i18n/index.js";
import { inputName } from "../i18n/names.js";
import { faded, signColour } from "./palette.js";
import { axis, BLANK, baseLayout, escaped, line, SILENT } from "./parts.js";
import { settingAxis } from "./setting-axis.js";

/** The largest weights get a line of their own, with a name. The rest share one faint trace. */
const NAMED = 5;

/** @param {Palette} palette @param {Study} study @param {(CellDetail | undefined)[]} details @param {number} width @returns {Figure | null} */
export function weightPathsFigure(palette, study, details, width) {
  const [field] = variedFields(study);
  const values = study.cells.map((cell) => cell.settings[field]);
  const { places, order, layout: xaxis } = settingAxis(palette, field, values, width);
  const known = order.filter((cell) => details[cell]?.weights);
  const scene = details[known[0]]?.scene;
  if (!scene) return null;
  const x = known.map((cell) => places[cell]);
  const byCell = known.map((cell) => details[cell]?.weights ?? []);
  const paths = byCell[0]
    .map((_, input) => {
      const y = byCell.map((weights) => weights[input]);
      const total = y.reduce((/** @type {number} */ sum, weight) => sum + Number(weight), 0);
      return { name: escaped(inputName(scene, input)), y, total };
    })
    .sort((a, b) => Math.abs(b.total) - Math.abs(a.total));
  const rest = paths.slice(NAMED);
  const faint = line(
    "",
    rest.flatMap(() => [...x, null]),
    rest.flatMap(({ y }) => [...y, null]),
    { color: faded(palette.muted, 0.35), width: 1 },
    SILENT,
  );
  // Names start from the end where the weights are largest, since there the lines lie apart.
  const sizes = byCell.map((weights) => Math.hypot(...weights.map(Number)));
  const grows = sizes[0] < sizes[x.length - 1];
  const labelPlace = (/** @type {number} */ rank) =>
    grows ? x.length - 1 - (rank % x.length) : rank % x.length;
  const named = paths.slice(0, NAMED).map(({ name, y, total }, rank) =>
    line(
      name,
      x,
      y,
      { color: signColour(palette, total) },
      {
        mode: "lines+text",
        // Each name at another place along its line, so that they do not pile up.
        text: x.map((_, n) => (n === labelPlace(rank) ? name : BLANK)),
        textposition: `${total < 0 ? "bottom" : "top"} ${grows ? "left" : "right"}`,
        textfont: { color: palette.ink },
      },
    ),
  );
  const zeros = byCell.map((weights) => weights.filter((weight) => weight === 0).length);
  const count = line(
    t("study.score.zero_weights"),
    x,
    zeros,
    { color: palette.ink },
    {
      uid: "zeros",
      mode: "lines+markers",
      yaxis: "y2",
      hovertemplate: `${t("study.zeros_of", { zeros: "%{y}", all: paths.length })}<extra></extra>`,
    },
  );
  const range = [-0.08 * paths.length, 1.08 * paths.length];
  return {
    data: [faint, ...named, count],
    layout: {
      ...baseLayout(palette, study.id, { l: 62, r: 20, b: 46 }),
      xaxis: { ...xaxis, anchor: "y2" },
      yaxis: axis(palette, t("axis.weights_signed"), { domain: [0.32, 1] }),
      yaxis2: axis(palette, t("study.zeros_axis"), { domain: [0, 0.26], range, nticks: 4 }),
    },
  };
}
