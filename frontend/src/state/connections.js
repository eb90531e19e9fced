// Keeps a socket open on the run and on its twin, and their messages flowing into the store.

/** @import { Snapshot, StreamFrame } from "../../types/api" */
/** @import { State } from "./store.js" */
import { api, Refused } from "../api/client.js";
import { RunStream } from "../api/stream.js";
import { enqueue } from "./commands.js";
import { state, update, watch, watchValue } from "./store.js";
import { isTraining, receive } from "./tracked.js";

export const FRAMES_PER_SECOND = { run: 17, twin: 4 };

/** @type {{run: RunStream | null, twin: RunStream | null}} */
const streams = { run: null, twin: null };

/** @type {(wasDeleted: boolean) => void} */
let whenRunIsGone;

/**
 * Puts a run in place of the one on show, as soon as its stream has given something to draw.
 * @param {string} id @param {Partial<State>} patch What changes along with it. @returns {Promise<void>}
 */
export function connect(id, patch) {
  return new Promise((resolve, reject) => {
    const isOnShow = () => streams.run === stream;
    /** @param {string} code */
    const fail = (code) => {
      stream.close();
      reject(new Refused({ code }));
    };
    const stream = new RunStream(id, {
      message(message) {
        if (isOnShow()) return hear(message);
        disconnect();
        streams.run = stream;
        update({ ...patch, run: receive(null, message) });
        resolve();
      },
      lost: () => (isOnShow() ? update({ connected: false }) : fail("no_stream")),
      gone: (wasDeleted) => (isOnShow() ? whenRunIsGone(wasDeleted) : fail("not_found")),
    });
    tellWishes(stream, "run");
  });
}

/** Leaves no run on show. */
export function disconnect() {
  for (const stream of Object.values(streams)) stream?.close();
  streams.run = streams.twin = null;
  update({ run: null, twin: null, past: null, comparison: null, connected: true });
}

/** @param {Snapshot | StreamFrame} message */
function hear(message) {
  const { run } = state;
  // A server that has restarted brings its runs back paused.
  const wasInterrupted = message.type === "snapshot" && message.run.state === "paused";
  if (wasInterrupted && run && isTraining(run)) enqueue(() => api.resume(run.id));
  update({ run: receive(run, message), connected: true });
}

/** The run's own stream says which twin it has. */
function followTwin() {
  const id = state.run?.twin;
  if (id === streams.twin?.id) return;
  streams.twin?.close();
  streams.twin = null;
  update({ twin: null, comparison: null });
  if (!id) return;
  streams.twin = new RunStream(id, {
    message(message) {
      const { twin, replaced } = state;
      const run = receive(twin?.run ?? null, message);
      const earlier = replaced?.twin === id ? replaced.history : null;
      update({ twin: { since: null, earlier, ...twin, run } });
    },
  });
  tellWishes(streams.twin, "twin");
}

/** @param {RunStream | null} stream @param {"run" | "twin"} role */
function tellWishes(stream, role) {
  stream?.watch({ parts: state.wanted[role], rate: document.hidden ? 0 : FRAMES_PER_SECOND[role] });
}

/** @param {AbortSignal} signal @param {typeof whenRunIsGone} onRunGone */
export function keepConnections(signal, onRunGone) {
  whenRunIsGone = onRunGone;
  const tellBoth = () => {
    tellWishes(streams.run, "run");
    tellWishes(streams.twin, "twin");
  };
  watch(signal, ({ wanted, run }) => [wanted, run?.id], tellBoth);
  document.addEventListener("visibilitychange", tellBoth, { signal });
  watch(signal, ({ run }) => [run?.twin, streams.run], followTwin);
  watchValue(
    signal,
    ({ run }) => run?.pace,
    (pace) => pace !== undefined && update({ pace }),
  );
}
