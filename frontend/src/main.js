// Starts the page: preferences, route, views, and then the conversation with the server.

import { startRouter } from "./router.js";
import { loadPreferences } from "./state/preferences.js";
import { enter, keepRunning, takeKeyFromAddress } from "./state/startup.js";
import { watchValue } from "./state/store.js";
import { shell } from "./views/shell.js";
import { startTooltips } from "./views/tooltip.js";

const life = new AbortController().signal;
const key = takeKeyFromAddress();

loadPreferences();
startRouter();
startTooltips();
document.getElementById("app")?.replaceWith(shell(life));
watchValue(
  life,
  ({ phase }) => phase === "ready",
  (ready) => ready && keepRunning(life),
);
enter(key);
