// Every labelling of some points, and which of them a model fits. The view's options are its request.

/** @import { Widget } from "../kit.js" */
import { shatteringBoard } from "../../studies/shattering.js";

export const strings = { en: {}, zh: {} };

/** @type {Widget} */
export const widget = (signal, { options }) => [
  shatteringBoard(signal, /** @type {any} */ (options)),
];
