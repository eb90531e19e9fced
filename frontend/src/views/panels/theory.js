// Measured variance by layer, against what the theory of initialisation predicts.

/** @import { Variance } from "../../../types/api" */
/** @import { State } from "../../state/store.js" */
import { SOURCES, varianceFigure } from "../../figures/variance.js";
import { t } from "../../i18n/index.js";
import { keepFirstVariance } from "../../state/inspect.js";
import { wantPart } from "../../state/parts.js";
import { shownFrame } from "../../state/selectors.js";
import { h, slot } from "../dom.js";
import { chart, entry, swatch, viewChoice } from "./parts.js";

/** @param {State} state @returns {Variance | null} */
const varianceOf = (state) =>
  state.view.varianceAt === "start" ? state.firstVariance : (shownFrame(state)?.variance ?? null);

/** @param {AbortSignal} signal */
export function theoryTab(signal) {
  const room = chart(signal, "theory", {
    inputs: (state) => [varianceOf(state)],
    figure: (state, { width }) => {
      const variance = varianceOf(state);
      return variance && varianceFigure(state.palette, String(state.run?.id), variance, width);
    },
    perSecond: 5,
  });
  const sources = /** @type {(keyof typeof SOURCES)[]} */ (Object.keys(SOURCES)).toReversed();
  const legend = slot(
    signal,
    h("span", { class: "entries" }),
    (state) => {
      const variance = varianceOf(state);
      return [
        state.view.varianceAt,
        variance?.no_theory,
        sources.filter((each) => variance?.[each]).join(),
      ];
    },
    (signal, when, noTheory, drawn) => {
      if (when === "start") keepFirstVariance(signal);
      else wantPart(signal, room, "variance");
      const entries = sources
        .filter((source) => drawn.includes(source))
        .map((source) => entry(swatch(SOURCES[source], "ink"), `variance.${source}`));
      return [
        ...entries,
        noTheory && h("span", { "data-no-theory": noTheory }, t(`variance.no_theory.${noTheory}`)),
      ];
    },
  );
  const when = viewChoice(signal, "varianceAt", "variance", ["start", "now"]);
  return [room, h("footer", {}, legend, h("span", { class: "spacer" }), when)];
}
