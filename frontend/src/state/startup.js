// From an empty page to a run on screen: the key, the catalog, then the link's recipe or our own.

import { api, Refused } from "../api/client.js";
import { HOME } from "../router.js";
import { bringRunBack, dropRunAside, playgroundState } from "./aside.js";
import { enqueue, report } from "./commands.js";
import { keepConnections } from "./connections.js";
import { restOffStage } from "./onstage.js";
import { recipeOf } from "./recipe.js";
import { attachRun, openRecipe, recover } from "./runs.js";
import { decodeShared } from "./share.js";
import { recall, remember } from "./storage.js";
import { state, update, watchValue } from "./store.js";
import { keepPastLoaded } from "./timeline.js";

/** Takes the key out of the address bar, where it would be seen, copied and remembered. */
export function takeKeyFromAddress() {
  const url = new URL(location.href);
  const key = url.searchParams.get("key");
  url.searchParams.delete("key");
  history.replaceState(null, "", url);
  return key;
}

/** @param {string | null} key */
export async function enter(key) {
  try {
    if (key) await api.signIn(key);
    const [catalog, health, thumbnails] = await Promise.all([
      api.catalog(),
      api.health(),
      api.thumbnails(),
    ]);
    update({ phase: "ready", catalog, health, thumbnails, problem: null });
  } catch (error) {
    const locked = error instanceof Refused && error.problem.code === "key_required";
    update({ phase: locked ? "needs_key" : "unavailable" });
    if (key || !locked) report(error);
  }
}

/** Keeps a run on screen, whichever views show it. @param {AbortSignal} signal */
export function keepRunning(signal) {
  keepConnections(signal, () => enqueue(() => (state.run ? recover(state.run) : undefined)));
  keepPastLoaded(signal);
  restOffStage(signal);
  watchValue(
    signal,
    ({ route }) => route,
    ({ page }) => page === HOME && enqueue(followAddress),
  );
  const save = () => {
    const { run, restrictions, pins } = playgroundState();
    dropRunAside();
    if (!run) return;
    remember("sessionStorage", "run", { link: linkOf(), recipe: recipeOf(run), restrictions });
    // Apart, so that pins too large to store do not take the run with them.
    remember("sessionStorage", "pins", pins);
  };
  addEventListener("pagehide", save, { signal });
}

const linkOf = () => state.route.query.get("recipe");

/** Marks the entry of the browser's history whose link was opened last. */
let opened = Number.NaN;

/** Coming back to the playground, by its tab or by the Back button, finds the run as it was left. */
async function followAddress() {
  const { page, query } = state.route;
  if (page !== HOME) return;
  await bringRunBack().catch(report);
  if (state.run && history.state === opened) return;
  opened = Math.random();
  history.replaceState(opened, "");
  const kept = query.get("run");
  if (!kept) return state.run && !linkOf() ? undefined : openFirstRun(linkOf());
  update({ problem: null, restrictions: {} });
  await attachRun(kept, query.get("against")).catch(report);
  if (!state.run) await openRecipe({ experiment: state.catalog.presets.opening });
}

/** A reload replays what this tab had. A link that fails leaves the opening screen. @param {string | null} link */
async function openFirstRun(link) {
  const { catalog } = state;
  const opening = { recipe: { experiment: catalog.presets.opening }, restrictions: {} };
  const saved = state.run ? null : recall("sessionStorage", "run");
  update({ problem: null });
  try {
    const fresh = link ? await decodeShared(link, catalog.limits.body_bytes) : opening;
    const { recipe, restrictions } = saved?.link === link ? saved : fresh;
    if (saved?.link === link) update({ pins: recall("sessionStorage", "pins") ?? [] });
    update({ restrictions });
    await openRecipe(recipe);
  } catch (error) {
    update({ restrictions: {} });
    report(error);
    if (!state.run && (link || saved)) await openRecipe(opening.recipe);
  }
}
