// The landscape of two weights under an L2, L1 or L0 penalty. The view's options are its request.

/** @import { LandscapeRequest } from "../../../../types/api" */
/** @import { Widget } from "../kit.js" */
import { own } from "../../../state/own.js";
import { watchValue } from "../../../state/store.js";
import { landscapePanels } from "../../studies/landscape.js";
import { choice, slider, toolbar } from "../kit.js";

export const strings = {
  en: { strength: "Strength λ", "strength.tip": "How heavy the penalty is." },
  zh: { strength: "惩罚强度 λ", "strength.tip": "惩罚有多重。" },
};

const STRENGTHS = [0.25, 0.5, 1, 1.5, 2, 3, 4, 6];

/** @type {Widget} */
export function widget(signal, { words, options }) {
  const [norm, strength] = [own("l1"), own(2)];
  /** @param {LandscapeRequest} request @returns {LandscapeRequest} */
  const penalised = (request) => {
    const of = (/** @type {string} */ name) => (norm.value === name ? strength.value : 0);
    const training = { ...request.experiment?.training, weight_decay: of("l2"), l1: of("l1") };
    return { ...request, l0: of("l0"), experiment: { ...request.experiment, training } };
  };
  const request = own(penalised(options));
  watchValue(
    signal,
    () => `${norm.value} ${strength.value}`,
    () => request.set(penalised(request.value)),
  );
  return [
    toolbar(
      choice(signal, norm, { l2: "L2", l1: "L1", l0: "L0" }),
      slider(signal, words("strength"), strength, STRENGTHS, words("strength.tip")),
    ),
    landscapePanels(signal, request),
  ];
}
