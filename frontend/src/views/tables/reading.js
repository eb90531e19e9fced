// The menus that correct how a file was read. Each shows what was worked out, until it is changed.

/** @import { ReadOptions, StoredTable } from "../../../types/api" */
import { t } from "../../i18n/index.js";
import { correct, preview } from "../../state/tables.js";
import { plainMenu } from "../controls/inputs.js";
import { h } from "../dom.js";

const SEPARATORS = {
  ",": "comma",
  ";": "semicolon",
  "\t": "tab",
  "|": "bar",
  "，": "wide_comma",
  spaces: "spaces",
  aligned: "aligned",
};
const ENCODINGS =
  "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be gb18030 big5hkscs cp932 cp949 cp1250 cp1251 cp1252 mac-roman".split(
    " ",
  );
const HEADER_ROWS = 20;

/** @param {HTMLElement} input Named by its `aria-label`. @param {string} help The key of its explanation. */
export const labelled = (input, help) =>
  h("label", { tip: t(help) }, h("small", {}, input.ariaLabel), input);

/** @param {AbortSignal} signal @param {StoredTable | null} table Null if the file was refused. */
export function readingOptions(signal, table) {
  const optionsOf = () => table?.options ?? preview.value.corrections;
  /** @param {keyof ReadOptions} name @param {[unknown, string][]} choices Each a value and its text. */
  const menu = (name, choices) => {
    const options = [
      ["", t("value.auto")],
      ...choices.map(([value, text]) => [JSON.stringify(value), text]),
    ];
    const read = () => {
      const value = optionsOf()[name] ?? null;
      // While a correction is on its way the menu is left alone; if refused, it springs back.
      if (preview.value.busy) return undefined;
      return value === null ? "" : JSON.stringify(value);
    };
    const write = (/** @type {string} */ text) =>
      correct({ [name]: text ? JSON.parse(text) : null });
    return labelled(plainMenu(signal, t(`read.${name}`), options, read, write), `read.${name}.tip`);
  };
  const lastRow = Math.max(HEADER_ROWS, Number(table?.options.header) || 0);
  /** @type {[number, string][]} */
  const rows = Array.from({ length: lastRow }, (_, row) => [
    row + 1,
    t("read.header.row", { row: row + 1 }),
  ]);
  const hasDates = table?.columns.some(({ kind }) => kind === "date") ?? true;
  const sheets = table?.sheets ?? [];
  const missing = h("input", {
    type: "text",
    "aria-label": t("read.missing"),
    value: table?.options.missing?.join("; "),
    placeholder: "-999; n.d.",
    onchange: () =>
      correct({
        missing: missing.value
          .split(/[;；]/)
          .map((each) => each.trim())
          .filter(Boolean),
      }),
  });
  return h(
    "div",
    { class: "options" },
    sheets.length > 0
      ? menu(
          "sheet",
          sheets.map((name) => [name, name]),
        )
      : [
          menu(
            "separator",
            Object.entries(SEPARATORS).map(([sign, name]) => [sign, t(`read.separator.${name}`)]),
          ),
          menu(
            "encoding",
            ENCODINGS.map((name) => [name, t(`read.encoding.${name}`)]),
          ),
        ],
    menu("header", [["none", t("read.header.none")], ...rows]),
    menu("decimal", [
      [".", "1234.5"],
      [",", "1234,5"],
    ]),
    hasDates &&
      menu("day_first", [
        [true, t("read.day_first.yes")],
        [false, t("read.day_first.no")],
      ]),
    labelled(missing, "read.missing.tip"),
  );
}
