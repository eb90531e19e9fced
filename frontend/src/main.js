// Starts the page: the route, the server's catalog, the preferences, and then the views.

import { startRouter } from "./router.js";
import { keyInAddress } from "./state/key.js";
import { loadPreferences } from "./state/preferences.js";
import { enter, keepRunning } from "./state/startup.js";
import { watchValue } from "./state/store.js";
import { shell } from "./views/shell.js";
import { startTooltips } from "./views/tooltip.js";

const signal = new AbortController().signal;

startRouter();
startTooltips();
// The catalog and the words are fetched side by side.
enter(keyInAddress());
await loadPreferences();
document.getElementById("app")?.replaceWith(shell(signal));
watchValue(
  signal,
  ({ phase }) => phase === "ready",
  (ready) => ready && keepRunning(signal),
);
