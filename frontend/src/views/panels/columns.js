// Which columns the model leans on, and what was done to the rows before it saw them.

/** @import { View } from "../dom.js" */
import { barsFigure, barsIn } from "../../figures/bars.js";
import { t } from "../../i18n/index.js";
import { columnName, noteText } from "../../i18n/names.js";
import { wantPart } from "../../state/parts.js";
import { shownFrame } from "../../state/selectors.js";
import { h, slot } from "../dom.js";
import { chart, panel } from "./parts.js";

/** @type {View} */
export function columnsPanel(signal) {
  const room = chart(signal, "importance", {
    inputs: (state) => [shownFrame(state)?.importance],
    figure: (state, { height }) => {
      const [{ run, palette }, ranked] = [state, shownFrame(state)?.importance];
      const scene = run?.scene;
      if (!scene || !ranked) return null;
      const bars = ranked.slice(0, barsIn(height)).map(({ column, loss_increase }) => ({
        name: columnName(scene, column),
        value: loss_increase,
        colour: palette.validation,
      }));
      return barsFigure(palette, run.id, t("axis.importance"), bars);
    },
    perSecond: 2,
  });
  wantPart(signal, room, "importance");
  return panel("columns", [], room, h("footer", {}, t("columns.caveat")));
}

/** @type {View} */
export function preparationPanel(signal) {
  const list = slot(
    signal,
    h("ul", { class: "notes scroll", tabindex: 0, "aria-label": t("panel.preparation") }),
    ({ run }) => [run?.scene?.notes],
    (_, notes) => {
      if (!notes?.length) return h("li", {}, t("preparation.none"));
      const isGrave = (/** @type {{code: string}} */ { code }) => code === "gives_target_away";
      return notes
        .toSorted((a, b) => Number(isGrave(b)) - Number(isGrave(a)))
        .map((note) =>
          h("li", { "data-note": note.code, class: isGrave(note) && "warning" }, noteText(note)),
        );
    },
  );
  return panel("preparation", [], list, h("footer", {}, t("preparation.honest")));
}
