// What the network has learned: a boundary, a surface, a curve, a confusion matrix or a scatter.

/** @import { Scene } from "../../../types/api" */
/** @import { State } from "../../state/store.js" */
/** @import { View } from "../dom.js" */
import { backdropImage, showImage } from "../../figures/grids.js";
import * as figures from "../../figures/predictions.js";
import { measured, whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { className } from "../../i18n/names.js";
import { wantPart } from "../../state/parts.js";
import { drawnTwin, shownFrame, shownTwinFrame } from "../../state/selectors.js";
import { watch } from "../../state/store.js";
import { bind, h, slot } from "../dom.js";
import { chart, legendEntry, panel, swatch, viewChoice, viewToggle } from "./parts.js";

/** @param {State} state */
const showsTwin = (state) => state.view.pictureOf === "twin" && shownTwinFrame(state) !== null;

/** @param {State} state */
const sceneOf = (state) => (showsTwin(state) ? drawnTwin(state)?.run : state.run)?.scene ?? null;

/** @param {State} state */
const pictureOf = (state) =>
  (showsTwin(state) ? shownTwinFrame(state) : shownFrame(state))?.picture ?? null;

/** Where every row is a dot, the validation rows are the ones that matter. @param {State} state */
const showsValidation = (state) =>
  state.view.validationPoints || sceneOf(state)?.bounds.length === 0;

/** @param {State} state @param {Scene} scene */
const settingOf = (state, scene) => ({
  palette: state.palette,
  runId: String(state.run?.id),
  scene,
  validation: showsValidation(state),
});

/** @type {View} */
export function picturePanel(life) {
  const whose = viewChoice(life, "pictureOf", "picture", ["run", "twin"]);
  const drawing = slot(
    life,
    h("div", { class: "drawing" }),
    (state) => [sceneOf(state)?.bounds.length === 2],
    (life, onPlane) => (onPlane ? plane(life) : otherChart(life)),
  );
  const validation = bind(life, viewToggle(life, "points.show_validation", "validationPoints"), {
    hidden: (state) => !sceneOf(state)?.bounds.length,
  });
  const legend = slot(
    life,
    h("div", { class: "entries" }),
    (state) => [sceneOf(state), showsValidation(state)],
    legendOf,
  );
  const twinWish = slot(
    life,
    h("span"),
    (state) => [showsTwin(state)],
    (life, wanted) => {
      if (wanted) wantPart(life, drawing, "picture", "twin");
      return null;
    },
  );
  wantPart(life, drawing, "picture");
  return panel(
    "picture",
    [twinWish, bind(life, whose, { hidden: (state) => !shownTwinFrame(state) })],
    h("div", { class: "beside" }, drawing, h("div", { class: "legend" }, legend, validation)),
  );
}

/** The backdrop is a canvas, so that it can change ten times a second under points that do not. @type {View} */
function plane(life) {
  const { l, r, t: top, b } = figures.PLANE_MARGIN;
  const canvas = h("canvas", { "data-backdrop": true });
  watch(
    life,
    (state) => [pictureOf(state), sceneOf(state), state.palette],
    (picture, scene, palette) => {
      if (!scene || (picture?.kind !== "boundary" && picture?.kind !== "surface")) return;
      showImage(
        canvas,
        backdropImage(picture, palette, scene.class_names.length, scene.target_range),
      );
    },
  );
  const place = { xref: "paper", yref: "paper", x: 0, y: 1, sizex: 1, sizey: 1, sizing: "stretch" };
  const forExport = () => ({ images: [{ source: canvas.toDataURL(), layer: "below", ...place }] });
  const room = chart(life, "picture", {
    inputs: (state) => [sceneOf(state), showsValidation(state)],
    figure: (state) => {
      const scene = sceneOf(state);
      return scene && { ...figures.planeFigure(settingOf(state, scene)), forExport };
    },
    perSecond: 10,
  });
  room.prepend(
    h("div", { class: "backdrop", style: `inset: ${top}px ${r}px ${b}px ${l}px` }, canvas),
  );
  return room;
}

/** @type {View} */
function otherChart(life) {
  return chart(life, "picture", {
    inputs: (state) => [pictureOf(state), showsValidation(state)],
    figure: (state) => {
      const [scene, picture] = [sceneOf(state), pictureOf(state)];
      if (!scene) return null;
      const setting = settingOf(state, scene);
      if (picture?.kind === "curve") return figures.curveFigure(setting, picture);
      if (picture?.kind === "scatter") return figures.scatterFigure(setting, picture);
      return picture?.kind === "confusion" ? figures.confusionFigure(setting, picture) : null;
    },
    perSecond: 5,
  });
}

/** @param {AbortSignal} _life @param {Scene | null} scene @param {boolean} validation */
function legendOf(_life, scene, validation) {
  if (!scene) return null;
  /** @param {HTMLElement | null} sample @param {string} words @param {Record<string, unknown>} [facts] */
  const entry = (sample, words, facts) =>
    legendEntry(sample, t(words, facts), t(`${words}.tip`, facts));
  const { train, bounds, target_range: range } = scene;
  const drawn =
    train.y.length < train.rows && entry(null, "points.first", { n: whole(train.y.length) });
  if (scene.task === "classification") {
    if (bounds.length !== 2) return entry(null, "confusion.legend");
    return [
      ...scene.class_names.map((name, index) =>
        entry(swatch("sign", `class-${index}`, figures.CLASS_SHAPES[index].sign), "points.class", {
          name: className(name),
        }),
      ),
      train.wrong.length > 0 && entry(swatch("ring", "ink"), "points.wrong"),
      validation && entry(swatch("sign", "muted", "◇"), "points.validation"),
      entry(swatch("scale", "ink"), "points.shade"),
      drawn,
    ];
  }
  const onPlane = bounds.length === 2;
  const target = (/** @type {number} */ end) =>
    entry(swatch("band", `class-${end}`), "points.target", { y: measured(range?.[end]) });
  return [
    ...(onPlane
      ? [target(1), target(0)]
      : [entry(swatch("solid", "ink"), bounds.length ? "points.fit" : "points.perfect")]),
    entry(onPlane ? swatch("sign", "ink", "○") : swatch("sign", "train", "●"), "points.train"),
    validation &&
      entry(
        onPlane ? swatch("sign", "ink", "□") : swatch("sign", "validation", "○"),
        "points.validation",
      ),
    drawn,
  ];
}
