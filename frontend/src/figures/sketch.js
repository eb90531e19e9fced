// Small pictures of a model, on a canvas: a page may show hundreds, which is too many for Plotly.

/** @import { CellDetail, Scene } from "../../types/api" */
/** @import { Palette } from "./palette.js" */
import { backdropImage, showImage } from "./grids.js";
import { faded } from "./palette.js";
import { CLASS_SHAPES } from "./predictions.js";

/** @typedef {NonNullable<CellDetail["picture"]>} Picture */

const MOST_POINTS = 200;

/** A square canvas, drawn on in the data's own units. */
export class Sketch {
  /** @param {Palette} palette @param {number[][]} bounds The range across, and the range up. @param {number} side In CSS pixels. */
  constructor(palette, bounds, side) {
    this.palette = palette;
    this.bounds = bounds;
    this.side = side;
    const pixels = Math.round(side * Math.max(2, devicePixelRatio));
    this.canvas = Object.assign(document.createElement("canvas"), {
      width: pixels,
      height: pixels,
    });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.pen.scale(pixels / side, pixels / side);
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  at(x, y) {
    const [[left, right], [bottom, top]] = this.bounds;
    return [(this.side * (x - left)) / (right - left), (this.side * (top - y)) / (top - bottom)];
  }

  /** @param {ImageData} image */
  backdrop(image) {
    const small = document.createElement("canvas");
    showImage(small, image);
    this.pen.drawImage(small, 0, 0, this.side, this.side);
  }

  /** @param {number[][]} corners @param {{fill?: string, stroke?: string}} style */
  shape(corners, { fill, stroke }) {
    const { pen } = this;
    pen.beginPath();
    for (const [x, y] of corners) pen.lineTo(...this.at(x, y));
    Object.assign(pen, { fillStyle: fill ?? "transparent", strokeStyle: stroke ?? "transparent" });
    pen.lineWidth = 1.2;
    pen.fill();
    pen.stroke();
  }

  /** The two sides of w·x + b = 0, where w has length 1 or is 0. @param {number[]} line */
  halfPlanes([w1, w2, b]) {
    const far = 100 * Math.max(...this.bounds.flat().map(Math.abs));
    const tint = (/** @type {number} */ side) => faded(this.palette.classes[side > 0 ? 1 : 0], 0.3);
    if (!w1 && !w2) {
      this.pen.fillStyle = tint(b);
      return this.pen.fillRect(0, 0, this.side, this.side);
    }
    const ends = [-far, far].map((along) => [-b * w1 - along * w2, -b * w2 + along * w1]);
    for (const side of [-far, far]) {
      this.shape([...ends, [side * w1, side * w2]], { fill: tint(side) });
    }
    this.shape(ends, { stroke: this.palette.ink });
  }

  /** @param {number} x @param {number} y @param {number | null} label A class, if it has one. @param {number} radius */
  point(x, y, label, radius) {
    const { pen, palette } = this;
    const [left, top] = this.at(x, y);
    const kind = (label ?? 0) % CLASS_SHAPES.length;
    pen.fillStyle = label === null ? palette.train : palette.classes[kind];
    if (kind > 1) {
      Object.assign(pen, {
        font: `${3 * radius}px sans-serif`,
        textAlign: "center",
        textBaseline: "middle",
      });
      return pen.fillText(CLASS_SHAPES[kind].sign, left, top);
    }
    pen.beginPath();
    if (kind === 0) pen.arc(left, top, radius, 0, 2 * Math.PI);
    else
      for (const [across, up] of [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ]) {
        pen.lineTo(left + 1.3 * radius * across, top + 1.3 * radius * up);
      }
    pen.fill();
  }
}

/** @param {Picture | null | undefined} picture */
export const canSketch = (picture) =>
  ["boundary", "surface", "curve"].includes(picture?.kind ?? "");

/** What a model learned, under its training points. @param {Palette} palette @param {Scene} scene @param {Picture} picture @param {number} side @param {number} [threshold] */
export function modelSketch(palette, scene, picture, side, threshold) {
  const { bounds, class_names: classes, target_range: targets, train } = scene;
  const [low, high] = targets ?? [0, 1];
  const up = bounds[1] ?? [low - 0.1 * (high - low), high + 0.1 * (high - low)];
  const sketch = new Sketch(palette, [bounds[0], up], side);
  if (picture.kind === "boundary" || picture.kind === "surface") {
    sketch.backdrop(backdropImage(picture, palette, classes.length, targets, threshold));
  }
  train.y.slice(0, MOST_POINTS).forEach((y, row) => {
    sketch.point(train.x[0][row], train.x[1]?.[row] ?? y, classes.length ? y : null, 1.6);
  });
  if (picture.kind === "curve") {
    const corners = picture.x.map((x, index) => [x, picture.y[index] ?? Number.NaN]);
    sketch.shape(corners, { stroke: palette.ink });
  }
  return sketch.canvas;
}
