// Predicting a file: how it is read, with an upload's corrections, and then its answers.

/** @import { FilePreview, Problem, ReadOptions, Scene } from "../../../types/api" */
import { amended, modelApi } from "../../api/tables.js";
import { whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { noteText } from "../../i18n/names.js";
import { problemOf } from "../../state/commands.js";
import { own } from "../../state/own.js";
import { state } from "../../state/store.js";
import { answerBox, filePicker } from "../dialogs/dialog.js";
import { bind, button, h, slot } from "../dom.js";
import { keepFocus, noteList, readingOptions, statusLine } from "./reading.js";
import { predictionText } from "./typed-row.js";

/** Enough to see whether a file was read rightly. */
const MOST_COLUMNS = 40;

/**
 * @typedef {object} NewRows
 * @property {File | null} file
 * @property {Partial<ReadOptions>} corrections
 * @property {FilePreview | null} preview Null if the file could not even be cut into rows.
 * @property {string[]} sheets
 * @property {Problem | null} problem
 * @property {boolean} busy
 */

/** @type {NewRows} */
const BLANK = {
  file: null,
  corrections: {},
  preview: null,
  sheets: [],
  problem: null,
  busy: false,
};

/** @param {AbortSignal} signal @param {string} id A run's. @param {Scene} scene */
export function newRowsFile(signal, id, scene) {
  const rows = own(BLANK);
  const options = () => ({ ...rows.value.corrections, language: state.language });

  /** @param {Partial<ReadOptions>} change @returns {Promise<FilePreview | null>} */
  async function correct(change) {
    const corrections = amended(rows.value.corrections, change);
    rows.update({ corrections, problem: null, busy: true });
    const found = await modelApi.previewFile(id, rows.value.file, options()).then(
      (preview) => ({ preview, problem: preview.problem, sheets: preview.sheets }),
      (error) => {
        const problem = problemOf(error);
        const sheets = /** @type {string[]} */ (problem.facts.sheets ?? rows.value.sheets);
        return { preview: null, problem, sheets };
      },
    );
    if (corrections !== rows.value.corrections) return null; // A later one has overtaken it.
    rows.update({ ...found, busy: false });
    return found.preview;
  }

  /** @param {File} file */
  async function take(file) {
    rows.set({ ...BLANK, file });
    const preview = await correct({});
    // Where nothing was assumed or doubted, there is nothing to check first.
    const isPlain = preview && !preview.problem && !preview.notes.length;
    if (isPlain && !preview.rows_with_notes) body.querySelector("button")?.click();
  }

  async function download() {
    const href = URL.createObjectURL(await modelApi.predictFile(id, rows.value.file, options()));
    signal.addEventListener("abort", () => URL.revokeObjectURL(href));
    const link = h("a", { href, download: "predictions.csv" }, "predictions.csv");
    link.click();
    return [t("predict.file.done"), " ", link];
  }

  const body = slot(
    signal,
    h("div", { class: "reading" }),
    () => [rows.value.file, rows.value.preview, rows.value.sheets],
    (signal, file, preview, sheets) => {
      if (!file) return null;
      const size =
        preview &&
        t("table.size", { rows: whole(preview.rows), columns: whole(preview.columns.length) });
      const menus = readingOptions(signal, {
        shown: () => (rows.value.busy ? null : (preview?.options ?? rows.value.corrections)),
        sheets,
        hasDates: Object.values(preview?.options.kinds ?? {}).includes("date"),
        correct,
      });
      const answer = answerBox();
      const go = button(t("predict.file.download"), "", () => answer.show(download()), {
        class: "primary",
      });
      bind(signal, go, { disabled: () => rows.value.busy || Boolean(rows.value.problem) });
      const doubtful = preview?.rows_with_notes ?? 0;
      return [
        h("p", {}, h("b", {}, file.name), " ", size),
        menus,
        noteList(preview?.notes ?? []),
        preview && firstRows(preview, scene),
        doubtful > 0 && h("p", { class: "warning" }, t("predict.doubtful", { n: whole(doubtful) })),
        statusLine(signal, () => rows.value),
        h("div", { class: "result" }, go, answer.element),
      ];
    },
  );
  keepFocus(signal, body, () => rows.value.preview);
  return h(
    "section",
    {},
    h(
      "div",
      { class: "row" },
      h("span", {}, t("predict.file.about")),
      filePicker(t("table.choose"), take),
    ),
    body,
  );
}

/** @param {FilePreview} preview @param {Scene} scene */
function firstRows({ columns, used, shown, problem, rows_with_notes }, scene) {
  const names = columns.slice(0, MOST_COLUMNS);
  const answers = problem ? [] : [t("predict.column.prediction")];
  if (rows_with_notes > 0) answers.push(t("predict.column.note"));
  const headings = [t("predict.column.row"), ...answers, ...names];
  const uses = [
    "input",
    ...answers.map(() => "target"),
    ...names.map((name) => (used.includes(name) ? "input" : "unused")),
  ];
  const lines = shown.map(({ row, cells, prediction, notes }) => {
    const note = notes.map(noteText).join(" ");
    return h(
      "tr",
      {},
      h("td", { class: "number" }, whole(row)),
      !problem && h("td", { class: "number" }, h("b", {}, predictionText(prediction, scene))),
      rows_with_notes > 0 && h("td", { class: "note" }, note),
      cells.slice(0, MOST_COLUMNS).map((cell) => h("td", {}, cell)),
    );
  });
  const table = h(
    "table",
    {},
    h(
      "colgroup",
      {},
      uses.map((use) => h("col", { "data-use": use })),
    ),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((name) => h("th", { scope: "col" }, h("b", {}, name))),
      ),
    ),
    h("tbody", {}, lines),
  );
  return h(
    "div",
    { class: "sheet", tabindex: 0, role: "group", "aria-label": t("table.first_rows") },
    table,
  );
}
