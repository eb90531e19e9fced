// What the three kinds of study are made of.

/** @import { Problem } from "../../../types/api" */
/** @import { Own } from "../../state/own.js" */
/** @import { Child } from "../dom.js" */
import { t } from "../../i18n/index.js";
import { problemText } from "../../i18n/names.js";
import { plainMenu } from "../controls/inputs.js";
import { button, h, slot } from "../dom.js";

/** A labelled part of a form. Its words are `key` and `key.tip`. @param {string} key @param {(Child | Child[])[]} inputs */
export const labelled = (key, ...inputs) =>
  h("label", { class: "field", tip: t(`${key}.tip`) }, h("span", {}, t(key)), ...inputs);

/** A labelled menu. @param {AbortSignal} signal @param {string} key @param {string[][]} options Each a value and its name. @param {() => unknown} read @param {(value: string) => void} write */
export const menuField = (signal, key, options, read, write) =>
  labelled(key, plainMenu(signal, t(key), options, read, write));

/** Why the server refused, while there is a reason. @param {AbortSignal} signal @param {Own<Problem | null>} problem @param {() => void} [retry] @param {Record<string, string>} [labels] As `problemText` takes them. */
export const refusal = (signal, problem, retry, labels) =>
  slot(
    signal,
    h("div", { class: "study-refusal", role: "alert" }),
    () => [problem.value],
    (_signal, problem) => {
      if (!problem) return null;
      if (problem.code === "not_found") return h("p", {}, t("study.gone"));
      // A setting that is out of range will be just as wrong the second time.
      const mayPass = retry && /^(unreachable|server_|too_many_r)/.test(problem.code);
      return [
        h("p", {}, problemText(problem, labels)),
        mayPass && button(t("gate.retry"), "", retry),
      ];
    },
  );

/** A title and a sentence, above the pictures. @param {string} title @param {string} text */
export const finding = (title, text) => h("p", {}, h("strong", {}, title), " ", text);

/** The settings at the side, and what they give. @param {(Child | Child[])[]} settings @param {Child} results */
export const workbench = (settings, results) =>
  h("div", { class: "workbench" }, h("div", { class: "bench-settings" }, ...settings), results);
