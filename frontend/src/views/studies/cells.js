// A study's cells one by one, as pictures and as a table, and the rows that each fold used.

import { repeatsOf, scoreNames, variedFields } from "../../api/studies.js";
/** @import { Results } from "./study.js" */
import { canSketch, modelSketch } from "../../figures/sketch.js";
import { whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { settingHelp, settingName } from "../../i18n/names.js";
import * as names from "../../i18n/study-names.js";
import { bind, button, h, liveText, slot } from "../dom.js";
import { entry, panel, swatch } from "../panels/parts.js";

const PICTURE_SIDE = 112;
const MOST_ROWS = 200;
/** @type {Record<string, string>} */
const ROLES = { t: "trained", v: "scored", "-": "unused" };

/** @param {AbortSignal} signal @param {Results} results */
export function cellPictures(signal, { latest, details, open }) {
  const study = latest();
  const tiles = study.cells.map((cell, index) => {
    const now = () => latest().cells[index];
    const picture = slot(
      signal,
      h("span", { class: "picture" }),
      ({ palette }) => [palette, details.value[index], names.troubleText(now(), repeatsOf(study))],
      (_signal, palette, detail, trouble) => {
        const { scene, picture, threshold } = detail ?? {};
        const lost = trouble && now().scores.val_loss?.values[0] == null;
        if (lost) return h("span", { class: "warning" }, trouble);
        return (
          scene &&
          picture &&
          canSketch(picture) &&
          modelSketch(palette, scene, picture, PICTURE_SIDE, threshold ?? undefined)
        );
      },
    );
    const tile = button("", `${names.cellName(cell)}\n${t("study.open.tip")}`, () => open(index));
    const mean = () => names.scoreText(latest().score, now().scores[latest().score]?.mean);
    const score = liveText(signal, () => `${names.rankMark(latest(), now())}${mean()}`);
    tile.append(picture, h("b", {}, names.shortCellName(cell)), score);
    return bind(signal, tile, { "data-best": () => latest().best === index });
  });
  // With two settings, the pictures lie as the heatmap's cells do.
  const [across, up] = Object.values(study.request.vary ?? {}).map((values) => values.length);
  const grid = h("div", { class: up ? "cell-pictures crossed" : "cell-pictures" }, tiles);
  if (up) {
    grid.style.setProperty("--across", String(across));
    for (const [index, tile] of tiles.entries()) {
      tile.style.gridArea = `${up - (index % up)} / ${1 + Math.floor(index / up)}`;
    }
  }
  const caption = [...variedFields(study).map(settingName), t("study.first_model")].join(" · ");
  return panel("cell_pictures", [h("span", {}, caption)], grid);
}

/** @param {AbortSignal} signal @param {Results} results */
export function cellTable(signal, { latest, open }) {
  const study = latest();
  const fields = variedFields(study);
  const columns = () => {
    const losses = latest().mixes_losses ? [] : ["val_loss", "train_loss"];
    const usual = [...losses, "accuracy", "train_accuracy", "r2"];
    const there = usual.filter((name) => scoreNames(latest()).includes(name));
    return [...new Set([latest().score, ...there])];
  };
  /** @param {AbortSignal} signal @param {number} index */
  const row = (signal, index) => {
    const now = () => latest().cells[index];
    const { settings } = now();
    const label = t("study.open.label", { cell: names.cellName(now()) });
    const scores = columns().map((name, column) =>
      h(
        "td",
        {},
        column === 0 && liveText(signal, () => names.rankMark(latest(), now()), { class: "rank" }),
        liveText(signal, () => names.spreadText(name, now().scores[name])),
      ),
    );
    const element = h(
      "tr",
      {},
      fields.map((field) => h("th", { scope: "row" }, names.valueLabel(field, settings[field]))),
      scores,
      h(
        "td",
        {},
        liveText(signal, () => whole(now().train_rows)),
      ),
      h(
        "td",
        {},
        liveText(signal, () => `${now().finished} / ${repeatsOf(study)} `),
        liveText(signal, () => names.troubleText(now(), repeatsOf(study)), { class: "warning" }),
      ),
      h(
        "td",
        {},
        button(t("study.open"), t("study.open.tip"), () => open(index), {
          class: "small",
          "aria-label": label,
        }),
      ),
    );
    return bind(signal, element, { "data-best": () => latest().best === index });
  };
  /** @param {string} name @param {string} tip */
  const heading = (name, tip) => h("th", { scope: "col", tabindex: 0, tip }, name);
  const spread = t("study.spread.tip", { repeats: names.repeatsText(study.request) });
  const table = slot(
    signal,
    h("table", { class: "cell-table" }),
    () => [columns().join()],
    (signal, _columns) => [
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          fields.map((field) => heading(settingName(field), settingHelp(field))),
          columns().map((name) => heading(names.scoreName(name), spread)),
          heading(t("study.train_rows"), t("study.train_rows.tip")),
          heading(t("study.finished"), t("study.finished.tip")),
          heading(t("nav.playground"), t("study.open.tip")),
        ),
      ),
      h(
        "tbody",
        {},
        study.cells.slice(0, MOST_ROWS).map((_, index) => row(signal, index)),
      ),
    ],
  );
  const cut =
    study.cells.length > MOST_ROWS && h("span", {}, t("study.first_rows", { n: MOST_ROWS }));
  return panel("cell_table", [cut], h("div", { class: "sideways" }, table));
}

/** A strip for each fold, with a stripe for each stretch of rows. @param {AbortSignal} signal @param {Results} results */
export function foldsDrawn(signal, { latest, folds }) {
  const plan = /** @type {import("../../../types/api").FoldPlan} */ (folds.value);
  // The strips show the first cell's rows. The best cell's scores go beside them if it had the same.
  const cellOnShow = () => {
    const { cells, best } = latest();
    const cell = cells[best ?? 0];
    return cell.train_rows === cells[0].train_rows ? cell : cells[0];
  };
  const strips = plan.roles.map((roles, fold) => {
    const stripes = [...roles.matchAll(/(.)\1*/g)].map(([stretch, role]) =>
      h("i", { class: ROLES[role], style: `flex: ${stretch.length}` }),
    );
    const tip = t("folds.rows", {
      train: whole(plan.train_rows[fold]),
      scored: whole(plan.validation_rows[fold]),
    });
    const score = () =>
      names.scoreText(latest().score, cellOnShow().scores[latest().score]?.values[fold]);
    return [
      h("span", {}, t("folds.fold", { n: fold + 1 })),
      h("span", { class: "strip", role: "img", "aria-label": tip, tabindex: 0, tip }, stripes),
      liveText(signal, score, { class: "fold-score" }),
    ];
  });
  const caption = liveText(signal, () => {
    const cell = cellOnShow();
    const about = variedFields(latest()).length > 0 && names.cellName(cell);
    const seed = Number(latest().request.seeds) > 1 && t("folds.first_seed");
    return [names.scoreName(latest().score), about, seed].filter(Boolean).join(" · ");
  });
  const roles = Object.keys(ROLES).filter((role) => plan.roles.some((each) => each.includes(role)));
  const facts = { rows: whole(plan.rows), test: whole(plan.test_rows) };
  const legend = h(
    "footer",
    {},
    roles.map((role) => entry(swatch(ROLES[role], "ink"), `folds.${ROLES[role]}`, facts)),
    entry(null, "folds.across", facts),
    entry(null, "folds.numbering", facts),
    plan.test_rows > 0 && entry(null, "folds.sealed", facts),
  );
  return panel("folds", [caption], h("div", { class: "fold-strips" }, strips.flat()), legend);
}
