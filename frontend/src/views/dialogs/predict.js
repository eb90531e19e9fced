// Using the model: on a file of new rows, on one typed row, or away from the server.

/** @import { Scene } from "../../../types/api" */
import { urlOf } from "../../api/client.js";
import { modelApi } from "../../api/tables.js";
import { percent, plain } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { className, columnName } from "../../i18n/names.js";
import { tableOfRun } from "../../state/run-table.js";
import { state } from "../../state/store.js";
import { form, h } from "../dom.js";
import { answerBox, filePicker, openDialog } from "./dialog.js";

/** Nobody types more values than this. */
const MOST_TYPED = 60;
const LIKELIEST = 5;

export function openPredict() {
  const { run } = state;
  if (!run?.scene) return;
  const { id, scene } = run;
  const answer = answerBox();
  /** @param {File} file */
  const predictFile = async (file) => {
    const href = URL.createObjectURL(await modelApi.predictFile(id, file));
    dialog.addEventListener("close", () => URL.revokeObjectURL(href));
    const link = h("a", { href, download: "predictions.csv" }, "predictions.csv");
    link.click();
    return [t("predict.file.done"), " ", link];
  };
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("predict.title"),
    h("p", {}, t("predict.about")),
    h("h3", {}, t("predict.file")),
    h(
      "div",
      { class: "row" },
      h("span", {}, t("predict.file.about")),
      filePicker(t("table.choose"), (file) => answer.show(predictFile(file))),
    ),
    answer.element,
    scene.column_names.length <= MOST_TYPED && oneRow(id, scene),
    h("h3", {}, t("predict.bundle")),
    h(
      "div",
      { class: "row" },
      h("span", {}, t("export.bundle")),
      h("a", { href: urlOf(`runs/${id}/bundle.zip`), download: "bundle.zip" }, "bundle.zip"),
    ),
  );
}

/** The boxes start with the table's first row, which shows how values are written. @param {string} id @param {Scene} scene */
function oneRow(id, scene) {
  const table = tableOfRun(state);
  const answer = answerBox();
  const boxes = scene.column_names.map((name, index) => {
    const place = table?.columns.findIndex((column) => column.name === name) ?? -1;
    const seen = table?.preview.map((cells) => cells[place]) ?? ["0"];
    const isCategory = table?.columns[place].kind === "category";
    const hints = h(
      "datalist",
      { id: `values-${index}` },
      isCategory && [...new Set(seen)].map((value) => h("option", { value })),
    );
    const input = h("input", { type: "text", value: seen[0], list: hints.id, autocomplete: "off" });
    return { input, label: h("label", {}, h("span", {}, columnName(scene, name)), input), hints };
  });
  const predict = async () => {
    const cells = boxes.map(({ input }, index) => [
      scene.column_names[index],
      input.value.trim() || null,
    ]);
    const {
      predictions: [value],
      probabilities,
    } = await modelApi.predictRow(id, Object.fromEntries(cells));
    const text = probabilities
      ? className(String(value), scene)
      : plain(value === null ? null : Number(value));
    const chances = Object.entries(probabilities?.[0] ?? {})
      .toSorted((a, b) => Number(b[1]) - Number(a[1]))
      .slice(0, LIKELIEST)
      .map(([label, chance]) =>
        t("predict.chance", { label: className(label, scene), chance: percent(chance) }),
      );
    return [
      h(
        "p",
        {},
        `${scene.target_name ?? t("axis.predicted")} = `,
        h("b", { "data-readout": "prediction" }, text),
      ),
      probabilities &&
        h("p", {}, t("predict.chances", { list: chances.join(t("list.separator")) })),
    ];
  };
  return form(
    () => answer.show(predict()),
    {},
    h("h3", {}, t("predict.row")),
    h(
      "div",
      { class: "fields" },
      boxes.flatMap(({ label, hints }) => [label, hints]),
    ),
    h(
      "div",
      { class: "result" },
      h("button", { class: "primary" }, t("predict.go")),
      answer.element,
    ),
  );
}
