// Which columns the model leans on, and what was done to the rows before it saw them.

/** @import { DataNote } from "../../../types/api" */
/** @import { View } from "../dom.js" */
import { barsFigure, barsIn } from "../../figures/bars.js";
import { t } from "../../i18n/index.js";
import { columnName, noteText } from "../../i18n/names.js";
import { changeSettings } from "../../state/changes.js";
import { wantPart } from "../../state/parts.js";
import { isFree, shownFrame, shownSettings } from "../../state/selectors.js";
import { state } from "../../state/store.js";
import { button, h, slot } from "../dom.js";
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

/** For each guess, the settings that make the other one. @type {Record<string, (column: string) => Record<string, unknown>>} */
const ALTERNATIVES = {
  task_guessed_classes: () => {
    const { "data.split": split, "data.clean": clean } = shownSettings(state);
    return {
      "data.task": "regression",
      "data.split": split === "stratified" ? "random" : split,
      "data.balance": "none",
      "data.clean": clean.filter((/** @type {string} */ name) => name !== "suspect_labels"),
      "training.loss": "auto",
    };
  },
  task_guessed_quantity: () => ({ "data.task": "classification" }),
  kind_guessed_number: (column) => ({
    "data.as_categories": [...shownSettings(state)["data.as_categories"], column],
  }),
  in_time_order: (column) => ({ "data.split": "date", "data.split_column": column }),
};

/** Whether it bears on how far the model can be trusted. @param {DataNote} note */
export const isDoubt = ({ code }) =>
  code in ALTERNATIVES || ["gives_target_away", "far_out_input", "far_out_target"].includes(code);

/** @param {DataNote} note */
function offer({ code, facts }) {
  if (!(code in ALTERNATIVES) || !isFree(state, "data.source")) return null;
  const choose = () => changeSettings(ALTERNATIVES[code](String(facts.column)));
  return [" ", button(t(`offer.${code}`), t("offer.tip"), choose, { class: "small" })];
}

/** @type {View} */
export function preparationPanel(signal) {
  const list = slot(
    signal,
    h("ul", { class: "notes scroll", tabindex: 0, "aria-label": t("panel.preparation") }),
    ({ run }) => [run?.scene?.notes],
    (_, notes) => {
      if (!notes?.length) return h("li", {}, t("preparation.none"));
      return notes
        .toSorted((a, b) => Number(isDoubt(b)) - Number(isDoubt(a)))
        .map((note) =>
          h(
            "li",
            { "data-note": note.code, class: isDoubt(note) && "warning" },
            noteText(note),
            offer(note),
          ),
        );
    },
  );
  return panel("preparation", [], list, h("footer", {}, t("preparation.honest")));
}
