// Giving a run a name, which keeps it on the server.

import { api } from "../../api/client.js";
import { t } from "../../i18n/index.js";
import { state } from "../../state/store.js";
import { form, h } from "../dom.js";
import { answerBox, openDialog } from "./dialog.js";

export function openKeep() {
  const { run } = state;
  if (!run) return;
  const name = h("input", {
    type: "text",
    required: true,
    pattern: ".*\\S.*",
    value: run.name,
    autofocus: true,
  });
  const answer = answerBox();
  const keep = async () => {
    await api.name(run.id, name.value.trim());
    return [t("keep.done"), " ", h("a", { href: "#/kept" }, t("nav.kept"))];
  };
  const naming = form(
    () => answer.show(keep()),
    { class: "naming" },
    h("label", {}, t("keep.name"), name),
    h("button", { class: "primary" }, t("keep.open")),
  );
  openDialog(t("keep.title"), h("p", {}, t("keep.about")), naming, answer.element);
}
