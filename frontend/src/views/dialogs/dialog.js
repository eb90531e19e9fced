// What the dialogs share.

/** @import { Child } from "../dom.js" */
import { t } from "../../i18n/index.js";
import { button, h, setText } from "../dom.js";

/** @param {string} title @param {(Child | Child[])[]} content */
export function openDialog(title, ...content) {
  const close = button("✕", "", () => dialog.close(), {
    class: "quiet",
    "aria-label": t("action.close"),
  });
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    h("header", {}, h("h2", {}, title), close),
    ...content,
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** Text to be copied, with a button that does it. @param {string} label @param {number} rows */
export function copyBox(label, rows) {
  const area = h("textarea", {
    readonly: true,
    rows,
    "aria-label": label,
    onfocus: () => area.select(),
  });
  const result = h("span", { role: "status" });
  const copy = async () => {
    area.select();
    // There is no clipboard API over plain HTTP, which is how most classrooms are served.
    const copied = await (navigator.clipboard?.writeText(area.value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    setText(result, t(copied ? "copy.done" : "copy.by_hand"));
  };
  return {
    element: h(
      "div",
      { class: "copy" },
      area,
      h("p", {}, button(t("copy.button"), "", copy), result),
    ),
    /** @param {string} text */
    show(text) {
      area.value = text;
      setText(result, "");
    },
  };
}
