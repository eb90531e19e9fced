// Keeps a socket open on the run and on its twin, and their messages flowing into the store.

/** @import { Run } from "../../types/api" */
/** @import { State } from "./store.js" */
/** @import { Tracked } from "./tracked.js" */
import { api, Refused } from "../api/client.js";
import { RunStream } from "../api/stream.js";
import { enqueue } from "./commands.js";
import { changesIn } from "./recipe.js";
import { state, update, watch } from "./store.js";
import { isTraining, receive, track } from "./tracked.js";

export const FRAMES_PER_SECOND = { run: 17, twin: 4 };

/** @type {Map<string, {stream: RunStream, role: "run" | "twin"}>} By run id. */
const connections = new Map();

/** @type {Set<string>} Runs that outlive the page: named ones, and those that it did not start. */
export const spared = new Set();

/** @type {() => void} */
let whenRunIsGone;

/**
 * Opens a run's stream, and puts the run in the store as soon as there is something to draw.
 * @param {Run} run
 * @param {"run" | "twin"} role
 * @param {(run: Tracked) => Partial<State>} place
 * @returns {Promise<void>}
 */
export function connect(run, role, place) {
  return new Promise((resolve, reject) => {
    let placed = false;
    /** @param {string} code */
    const fail = (code) => {
      release(run.id);
      reject(new Refused({ code }));
    };
    const stream = new RunStream(run.id, {
      message(message) {
        if (placed && message.type === "snapshot") resumeIfInterrupted(message.run);
        if (placed) return revise(run.id, (known) => receive(known, message));
        placed = true;
        replace(place(receive(track(run), message)));
        resolve();
      },
      lost() {
        if (!placed) fail("no_stream");
        else if (role === "run") update({ connected: false });
      },
      gone() {
        if (!placed) fail("not_found");
        else if (connections.delete(run.id) && role === "run") whenRunIsGone();
      },
    });
    connections.set(run.id, { stream, role });
    tellWishes();
  });
}

/** A server that has restarted brings its runs back paused. @param {Run} found */
function resumeIfInterrupted({ id, state: now }) {
  const known = [state.run, state.twin?.run].find((each) => each?.id === id);
  if (known && isTraining(known) && now === "paused") enqueue(() => api.resume(id));
}

/** @param {string} id @param {(run: Tracked) => Tracked} change */
export function revise(id, change) {
  const { run, twin } = state;
  if (twin?.run.id === id) update({ twin: { ...twin, run: change(twin.run) } });
  if (run?.id !== id) return;
  const revised = change(run);
  update({ run: revised, connected: true });
  // The stream may tell of a change before its request is answered. From that moment the twin
  // lacks more than the latest change, and must not be set against it.
  const edited = revised.edits.length > run.edits.length;
  if (edited && changesIn(revised).length > changesIn(run).length) replace({ twin: null });
}

/** Updates the store, and deletes from the server what that leaves unused. @param {Partial<State>} patch */
export function replace(patch) {
  const before = [state.twin?.run.id, state.run?.id];
  update({ ...patch, comparison: null });
  for (const id of before) {
    if (id && id !== state.run?.id && id !== state.twin?.run.id) release(id);
  }
}

/** @param {string} id */
function release(id) {
  connections.get(id)?.stream.close();
  if (connections.delete(id) && !spared.has(id)) api.discard("runs", id);
}

function tellWishes() {
  for (const { stream, role } of connections.values()) {
    const rate = document.hidden ? 0 : FRAMES_PER_SECOND[role];
    stream.watch({ parts: state.wanted[role], rate });
  }
}

/** @param {AbortSignal} signal @param {() => void} onRunGone */
export function keepConnections(signal, onRunGone) {
  whenRunIsGone = onRunGone;
  watch(signal, ({ wanted }) => [wanted], tellWishes);
  document.addEventListener("visibilitychange", tellWishes, { signal });
  const releaseAll = () => {
    if (state.comparison?.state === "running") api.discard("comparisons", state.comparison.id);
    for (const id of [...connections.keys()].reverse()) release(id);
  };
  addEventListener("pagehide", releaseAll, { signal });
  // The Back button can bring the page back after its runs were deleted.
  addEventListener("pageshow", (event) => event.persisted && onRunGone(), { signal });
}
