// Language and theme: the browser's, until the user chooses.

import { readPalette } from "../figures/palette.js";
import { recall, remember } from "./storage.js";
import { state, update } from "./store.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function loadPreferences() {
  const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
  showLanguage(recall("localStorage", "language") ?? preferred);
  const followSystem = () => showTheme(recall("localStorage", "dark") ?? systemIsDark.matches);
  systemIsDark.addEventListener("change", followSystem);
  followSystem();
}

export function switchLanguage() {
  showLanguage(state.language === "en" ? "zh" : "en");
  remember("localStorage", "language", state.language);
}

export function switchTheme() {
  showTheme(!state.palette.dark);
  remember("localStorage", "dark", state.palette.dark);
}

/** @param {string} tag */
function showLanguage(tag) {
  const language = /^zh/i.test(tag) ? "zh" : "en";
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  update({ language });
}

/** @param {boolean} dark */
function showTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  update({ palette: readPalette(dark) });
}
