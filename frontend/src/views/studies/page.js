/** @import { View } from "../dom.js" */
import { h } from "../dom.js";

/** @type {View} */
export const studiesPage = () => h("main", {});
