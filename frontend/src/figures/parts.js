// The pieces that every figure is made of.

/** @import { Palette } from "./palette.js" */

/** @typedef {Record<string, any>} Trace */

/**
 * @typedef {object} Figure
 * @property {Trace[]} data
 * @property {Record<string, any>} layout
 * @property {() => Record<string, any>} [forExport] More layout, for a picture that stands alone.
 */

/** Plotly reads text as HTML, links and templates included. @param {string} text */
export const escaped = (text) => text.replace(/[&<>%]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Cut before escaping, so that no entity is cut in two. @param {string} text @param {number} most */
export const clipped = (text, most) =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

/** A Chinese character is about as wide as two letters. @param {string} text */
export const widthOf = (text) => text.replace(/[\u2e80-\uffef]/g, "..").length;

const LETTER_PIXELS = 6.5;

/** Enough room for a label. @param {string} text */
export const pixelsOf = (text) => LETTER_PIXELS * widthOf(text);

/**
 * @param {Palette} palette
 * @param {string} identity While it stays the same, so does the user's zoom.
 * @param {{l?: number, r?: number, t?: number, b?: number}} margin
 */
export function baseLayout(palette, identity, margin) {
  return {
    uirevision: identity,
    margin: { l: 52, r: 12, t: 6, b: 36, autoexpand: false, ...margin },
    font: { family: palette.font, size: 11, color: palette.muted },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
    hovermode: "closest",
    hoverlabel: { bgcolor: palette.card, bordercolor: palette.muted, font: { color: palette.ink } },
    // On a touch screen, a drag has to scroll the page.
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
  };
}

/** @param {Palette} palette @param {string} title @param {Record<string, any>} [more] @returns {Record<string, any>} */
export function axis(palette, title, more) {
  return {
    type: "linear",
    title: { text: title, font: { size: 12 }, standoff: 5 },
    ticks: "",
    ticklabelstandoff: 3,
    gridcolor: palette.grid,
    zeroline: false,
    exponentformat: "power",
    ...more,
  };
}

/** Labels at whole powers of ten only. */
export const LOG_AXIS = { type: "log", minorloglabels: "none", nticks: 6 };

/**
 * @param {string} name
 * @param {ArrayLike<number | null>} x @param {ArrayLike<number | null>} y
 * @param {Record<string, any>} style Plotly's `line`.
 * @param {Trace} [more]
 * @returns {Trace}
 */
export function line(name, x, y, style, more) {
  return {
    type: "scatter",
    mode: x.length === 1 ? "markers" : "lines",
    name,
    x,
    y,
    line: { width: 2, ...style },
    hovertemplate: `${name}: %{y:.3~g}<extra></extra>`,
    ...more,
  };
}

/** How the twin is drawn, everywhere. */
export const DOTTED = { dash: "2px,3px", width: 1.5 };

/** For a trace that only shades or labels. */
export const SILENT = { hoverinfo: "skip", hovertemplate: null, showlegend: false };

/** Plotly removes a label that is empty, and never draws it again when it has words. */
export const BLANK = " ";

/** Words inside the plot. Far cheaper to redraw than annotations. @param {Trace} trace @returns {Trace} */
export const labels = (trace) => ({
  type: "scatter",
  mode: "text",
  cliponaxis: false,
  textposition: "middle right",
  ...SILENT,
  ...trace,
});

/** At most `most` of the numbers below `count`, evenly spread, with both ends. @param {number} count @param {number} most */
export function spread(count, most) {
  const length = Math.min(count, most);
  const gap = length > 1 ? (count - 1) / (length - 1) : 0;
  return Array.from({ length }, (_, index) => Math.round(index * gap));
}
