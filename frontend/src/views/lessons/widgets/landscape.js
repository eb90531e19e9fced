// The loss over two weights, with the path of descent. The view's options are its request.

/** @import { Widget } from "../kit.js" */
import { landscapeView } from "../../studies/landscape.js";

export const strings = { en: {}, zh: {} };

/** @type {Widget} */
export const widget = (signal, { options }) => [
  landscapeView(signal, /** @type {any} */ (options)),
];
