// Language and theme: the browser's, until the user chooses.

import { readPalette } from "../figures/palette.js";
import { loadWords } from "../i18n/index.js";
import { fetched } from "./commands.js";
import { recall, remember } from "./storage.js";
import { state, update } from "./store.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export async function loadPreferences() {
  const followSystem = () => showTheme(recall("localStorage", "dark") ?? systemIsDark.matches);
  systemIsDark.addEventListener("change", followSystem);
  followSystem();
  const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
  const language = /^zh/i.test(recall("localStorage", "language") ?? preferred) ? "zh" : "en";
  await loadWords(language, { playgroundOnly: true });
  showLanguage(language);
}

export async function switchLanguage() {
  const language = state.language === "en" ? "zh" : "en";
  remember("localStorage", "language", language); // First, or a reload meanwhile would lose it.
  if (await fetched(loadWords(language))) showLanguage(language);
}

export function switchTheme() {
  showTheme(!state.palette.dark);
  remember("localStorage", "dark", state.palette.dark);
}

/** @param {typeof state.language} language */
function showLanguage(language) {
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  update({ language });
}

/** @param {boolean} dark */
function showTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  update({ palette: readPalette(dark) });
}
