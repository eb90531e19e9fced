// A table's first rows, under each column's kind and use.

/** @import { StoredTable } from "../../../types/api" */
import { whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { own } from "../../state/own.js";
import { plainMenu } from "../controls/inputs.js";
import { bind, button, h, slot } from "../dom.js";
import { chooseTarget, correct, isUsed, preview, useColumn } from "./preview.js";

const KINDS = ["number", "category", "exact", "date", "time", "duration", "text"];
const USES = ["input", "unused", "target"];
/** Two menus for each of 2,000 columns would freeze the page. */
const COLUMNS_AT_ONCE = 40;

/** @param {AbortSignal} signal @param {StoredTable} table */
export function columnGrid(signal, table) {
  const first = own(0);
  const count = table.columns.length;
  /** @param {string} name @param {number} by */
  const turn = (name, by) =>
    bind(
      signal,
      button(t(name), "", () => first.set(first.value + by), { class: "small" }),
      {
        disabled: () => first.value + by < 0 || first.value + by >= count,
      },
    );
  const sheet = slot(
    signal,
    h("div", { class: "sheet", tabindex: 0, role: "group", "aria-label": t("table.first_rows") }),
    () => [first.value],
    (signal, from) => grid(signal, table, from),
  );
  const pages =
    count > COLUMNS_AT_ONCE &&
    h(
      "p",
      { class: "buttons" },
      turn("table.earlier", -COLUMNS_AT_ONCE),
      turn("table.later", COLUMNS_AT_ONCE),
    );
  return h("div", { class: "columns" }, sheet, pages);
}

/** @param {AbortSignal} signal @param {StoredTable} table @param {number} from */
function grid(signal, table, from) {
  const end = from + COLUMNS_AT_ONCE;
  const columns = table.columns.slice(from, end);
  const useOf = (/** @type {StoredTable["columns"][0]} */ column, chosen = preview.value) => {
    if (column.name === chosen.target) return "target";
    return isUsed(chosen, column) ? "input" : "unused";
  };
  const headings = columns.map((column) => {
    const { name, kind, missing, distinct, identifier } = column;
    const kinds = plainMenu(
      signal,
      t("column.kind", { name }),
      KINDS.map((each) => [each, t(`column.kind.${each}`)]),
      () => (preview.value.busy ? undefined : kind),
      (chosen) => correct({ kinds: { [name]: /** @type {typeof kind} */ (chosen) } }),
    );
    const uses = plainMenu(
      signal,
      t("column.use", { name }),
      USES.map((each) => [each, t(`column.use.${each}`)]),
      () => useOf(column),
      (use) => {
        if (use === "target") return chooseTarget(name);
        if (useOf(column) === "target") chooseTarget(null);
        useColumn(name, use === "input");
      },
    );
    const counts = identifier
      ? t("column.identifier")
      : t("column.distinct", { n: whole(distinct) });
    const facts = h(
      "small",
      {},
      counts,
      missing > 0 && t("list.separator") + t("column.missing", { n: whole(missing) }),
    );
    return h("th", { scope: "col" }, h("b", { tip: name }, name), facts, kinds, uses);
  });
  const rows = table.preview.map((cells) =>
    h(
      "tr",
      {},
      cells.slice(from, end).map((cell, index) => h("td", { class: columns[index].kind }, cell)),
    ),
  );
  const shades = columns.map((column) =>
    bind(signal, h("col"), { "data-use": () => useOf(column) }),
  );
  return h(
    "table",
    {},
    h("colgroup", {}, shades),
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, rows),
  );
}
