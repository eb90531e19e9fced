// The test score. Each look is counted, because each one that steers a choice flatters the next.

import { modelApi } from "../../api/tables.js";
import { whole } from "../../i18n/format.js";
import { t } from "../../i18n/index.js";
import { state } from "../../state/store.js";
import { button, h } from "../dom.js";
import { restsOn, scoreTable } from "../panels/score-table.js";
import { answerBox, openDialog } from "./dialog.js";

export function openUnseal() {
  const { run } = state;
  const scene = run?.scene;
  if (!run || !scene) return;
  const answer = answerBox();
  const unseal = async () => {
    const { evaluation, step, times_unsealed: n } = await modelApi.unseal(run.id);
    return [
      h("h3", {}, scene.fitted ? t("unseal.result") : t("unseal.result_at", { step: whole(step) })),
      h("p", {}, restsOn(scene, evaluation, "test")),
      scoreTable(scene, evaluation),
      h(
        "p",
        { class: n > 1 ? "warning" : null },
        t(n > 1 ? "unseal.again" : "unseal.first", { n }),
      ),
    ];
  };
  const ask = async () => {
    const { times_unsealed: n } = await modelApi.timesUnsealed(run.id);
    const confirm = button(t("unseal.confirm"), "", () => answer.show(unseal()), {
      class: "primary",
    });
    return [h("p", {}, t(n ? "unseal.before" : "unseal.never", { n })), confirm];
  };
  answer.show(ask());
  openDialog(
    t("unseal.title"),
    h("p", {}, t("unseal.about", { rows: whole(scene.test_rows) })),
    answer.element,
  );
}
