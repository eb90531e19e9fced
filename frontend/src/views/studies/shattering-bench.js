// The shattering tab: a choice of model and of points, beside the board.

/** @import { ShatteringRequest } from "../../../types/api" */
/** @import { View } from "../dom.js" */
import { t } from "../../i18n/index.js";
import { choiceName } from "../../i18n/names.js";
import { own } from "../../state/own.js";
import { state } from "../../state/store.js";
import { bind, button, h } from "../dom.js";
import { polygon } from "./board.js";
import { menuField, workbench } from "./parts.js";
import { shatteringPanels } from "./shattering.js";

const WIDTHS = [1, 2, 3, 4, 6, 8];
const ACTIVATION = "model.activation";
const ARRANGEMENTS = {
  triangle: polygon(3),
  in_line: [-0.6, 0, 0.6].map((place) => [place, place / 2]),
  square: polygon(4),
  inside: [...polygon(3), [0, 0]],
  pentagon: polygon(5),
  octagon: polygon(8),
};

/** It outlives the page. */
const request = own(/** @type {ShatteringRequest} */ ({ points: ARRANGEMENTS.square }));

/** @param {object} patch */
const revise = (patch) => request.set({ ...request.value, ...patch });

/** @type {View} */
export function shatteringBench(signal) {
  const models = WIDTHS.map((n) => [String(n), t("shatter.model.network", { n })]);
  const model = menuField(
    signal,
    "shatter.model",
    [["", t("shatter.model.line")], ...models],
    () => String(request.value.hidden ?? ""),
    (width) => revise({ hidden: width ? [Number(width)] : [] }),
  );
  const activation = menuField(
    signal,
    "shatter.activation",
    (state.catalog.settings[ACTIVATION].choices ?? []).map((name) => [
      name,
      choiceName(ACTIVATION, name),
    ]),
    () => request.value.activation ?? "tanh",
    (activation) => revise({ activation }),
  );
  const arrangements = Object.entries(ARRANGEMENTS).map(([name, points]) =>
    bind(
      signal,
      button(t(`shatter.points.${name}`), t("shatter.points.tip"), () => revise({ points })),
      {
        "aria-pressed": () => request.value.points === points,
      },
    ),
  );
  const settings = [
    h("p", { class: "aside" }, t("shatter.about")),
    model,
    bind(signal, activation, {
      hidden: () => !request.value.hidden?.length,
    }),
    h("b", {}, t("shatter.points")),
    h("div", { class: "chips" }, arrangements),
  ];
  return workbench(
    settings,
    h("div", { class: "bench-results" }, shatteringPanels(signal, request)),
  );
}
