// Taking a run away: its numbers, its charts, its weights, and ways to train it again.

/** @import { Tracked } from "../../state/tracked.js" */
import { urlOf } from "../../api/client.js";
import { chartImage, chartNames } from "../../figures/plot.js";
import { t } from "../../i18n/index.js";
import { recipeOf } from "../../state/recipe.js";
import { state } from "../../state/store.js";
import { button, h } from "../dom.js";
import { copyBox, openDialog } from "./dialog.js";
import { openPredict } from "./predict.js";

const FILES = {
  history: "history.csv",
  weights: "weights.safetensors",
  script: "script.py",
  bundle: "bundle.zip",
};

export function openExport() {
  const { run } = state;
  if (!run) return;
  const files = Object.entries(FILES).map(([name, file]) =>
    line(
      t(`export.${name}`),
      h("a", { href: urlOf(`runs/${run.id}/${file}`), download: file }, file),
    ),
  );
  const charts = chartNames().map((name) =>
    line(t(`chart.${name}`), imageButton(name, "png"), imageButton(name, "svg")),
  );
  const curl = copyBox(t("export.curl"), 4);
  curl.show(curlCommand(run));
  openDialog(
    t("export.title"),
    h("h3", {}, t("export.files")),
    files,
    line(t("export.predict"), button(t("predict.open"), "", openPredict, { class: "small" })),
    h("h3", {}, t("export.charts")),
    charts,
    h("h3", {}, t("export.curl")),
    h("p", {}, t("export.curl.about")),
    curl.element,
  );
}

/** @param {string} text @param {HTMLElement[]} links */
const line = (text, ...links) => h("div", { class: "row" }, h("span", {}, text), links);

/** @param {string} name @param {"png" | "svg"} format */
function imageButton(name, format) {
  const save = async () => {
    const href = await chartImage(name, format, state.palette.card);
    if (href) h("a", { href, download: `${name}.${format}` }).click();
  };
  const label = `${t(`chart.${name}`)}, ${format.toUpperCase()}`;
  return button(format.toUpperCase(), "", save, { class: "small", "aria-label": label });
}

/** @param {Tracked} run */
function curlCommand(run) {
  const [path, body] = run.edits.length ? ["runs/replay", recipeOf(run)] : ["runs", run.experiment];
  const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  return [
    `curl ${quoted(urlOf(path))}`,
    "-H 'Content-Type: application/json'",
    `-d ${quoted(JSON.stringify(body))}`,
  ].join(" \\\n  ");
}
