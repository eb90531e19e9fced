// From an empty page to a run on screen: the key, the catalog, then the link's recipe or our own.

import { api, Refused } from "../api/client.js";
import { decodeShared } from "../links.js";
import { HOME, linkTo } from "../router.js";
import { enqueue, report } from "./commands.js";
import { pinStored } from "./comparison.js";
import { keepConnections } from "./connections.js";
import { keepDrawings } from "./drawing.js";
import { hideKey, signIn } from "./key.js";
import { restOffStage } from "./onstage.js";
import { keepOutcome } from "./outcome.js";
import { openRecipe, showRun } from "./runs.js";
import { bringRunBack, onRunGone, restorePins, restoreSession, saveSession } from "./session.js";
import { flatten } from "./settings.js";
import { state, update, watchValue } from "./store.js";
import { keepPastLoaded } from "./timeline.js";

/** @param {string | null} key */
export async function enter(key) {
  try {
    if (key) await signIn(key);
    const [catalog, health, thumbnails] = await Promise.all([
      api.catalog(),
      api.health(),
      api.thumbnails(),
    ]);
    hideKey();
    update({ phase: "ready", catalog, health, thumbnails, problem: null });
  } catch (error) {
    const locked = error instanceof Refused && error.problem.code === "key_required";
    update({ phase: locked ? "needs_key" : "unavailable" });
    if (key || !locked) report(error);
  }
}

/** Keeps a run on screen, whichever views show it. @param {AbortSignal} signal */
export function keepRunning(signal) {
  keepConnections(signal, onRunGone);
  keepOutcome(signal);
  keepPastLoaded(signal);
  restOffStage(signal);
  keepDrawings(signal);
  restorePins();
  watchValue(
    signal,
    ({ route }) => route,
    ({ page, query }) => page === HOME && enqueue(() => followAddress(query)),
  );
  addEventListener("pagehide", saveSession, { signal });
}

/** Coming back, by a reload or from another page, finds the run as it was left. @param {URLSearchParams} query */
async function followAddress(query) {
  if (state.route.page !== HOME) return;
  await bringRunBack().catch(report);
  const isLink = query.has("recipe") || query.has("run");
  if (isLink) await openLink(query).catch(report);
  // What is on screen soon differs from the link, so it leaves the address. It can then be opened afresh.
  if (isLink && state.route.query === query) history.replaceState(null, "", linkTo(HOME));
  if (!state.run) await restoreSession().catch(report);
  if (!state.run) await openRecipe({ experiment: state.catalog.presets.opening });
}

/** @param {URLSearchParams} query */
async function openLink(query) {
  const [code, kept, against] = ["recipe", "run", "against"].map((name) => query.get(name));
  const before = state.restrictions;
  update({ problem: null });
  if (kept) {
    const { id } = await api.run(encodeURIComponent(kept));
    await showRun(id, false, { isBorrowed: true, restrictions: {}, lockedSettings: {} });
    if (against) await pinStored(against);
  } else if (code) {
    const { recipe, restrictions } = await decodeShared(code, state.catalog.limits.body_bytes);
    update({ restrictions });
    await openRecipe(recipe).catch((error) => {
      update({ restrictions: before });
      throw error;
    });
    const settings = Object.entries(flatten(state.run?.experiment ?? {}));
    const locked = settings.filter(([field, value]) => field in restrictions && value !== null);
    update({ lockedSettings: Object.fromEntries(locked) });
    // Passing a link on keeps its locks. One with none does not undo those chosen under Share.
    if (Object.keys(restrictions).length > 0) update({ sharing: restrictions });
  }
}
