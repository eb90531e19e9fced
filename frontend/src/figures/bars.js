// One bar for each column or input: how much it matters, or its weight.

/** @import { Palette } from "./palette.js" */
/** @import { Figure } from "./parts.js" */
import { axis, baseLayout, clipped, escaped, pixelsOf, widthOf } from "./parts.js";

const ROW_PIXELS = 17;
const AXIS_PIXELS = 42;
const LONGEST_NAME = 22;
/** Or two bars would fill the panel. */
const FEWEST_ROWS = 8;

/** How many bars fit. @param {number} height */
export const barsIn = (height) => Math.max(1, Math.floor((height - AXIS_PIXELS) / ROW_PIXELS));

/**
 * @param {Palette} palette @param {string} runId @param {string} title
 * @param {{name: string, value: number | null, colour: string}[]} bars From the top down.
 * @returns {Figure}
 */
export function barsFigure(palette, runId, title, bars) {
  const names = bars.map(({ name }) =>
    clipped(name, Math.floor((LONGEST_NAME * name.length) / widthOf(name))),
  );
  const places = [...bars.keys()];
  const left = 14 + Math.max(...names.map(pixelsOf));
  return {
    data: [
      {
        type: "bar",
        orientation: "h",
        x: bars.map((bar) => bar.value),
        y: places,
        marker: { color: bars.map((bar) => bar.colour) },
        hovertext: bars.map(({ name }) => escaped(name)),
        hovertemplate: "%{hovertext}: %{x:.3~g}<extra></extra>",
        showlegend: false,
      },
    ],
    layout: {
      ...baseLayout(palette, runId, { l: left }),
      dragmode: false,
      bargap: 0.3,
      xaxis: axis(palette, title, { zeroline: true, zerolinecolor: palette.muted, nticks: 6 }),
      yaxis: axis(palette, "", {
        tickvals: places,
        ticktext: names.map(escaped),
        range: [Math.max(bars.length, FEWEST_ROWS) - 0.5, -0.5],
        showgrid: false,
      }),
    },
  };
}
