// The routes for the user's own tables, and for using a trained model.

/** @import * as Api from "../../types/api" */
import { request } from "./client.js";

/** @param {File} file @param {Partial<Api.ReadOptions>} [options] */
function formWith(file, options) {
  const form = new FormData();
  form.append("file", file);
  if (options) form.append("options", JSON.stringify(options));
  return form;
}

/** @param {string} id */
const tablePath = (id) => `tables/${encodeURIComponent(id)}`;

export const tablesApi = {
  /** @type {(file: File, options?: Partial<Api.ReadOptions>) => Promise<Api.StoredTable>} */
  upload: (file, options) => request("POST", "tables", { body: formWith(file, options) }),
  /** @type {(id: string, options: Partial<Api.ReadOptions>) => Promise<Api.StoredTable>} */
  reread: (id, body) => request("POST", `${tablePath(id)}/reread`, { body }),
  /** @type {(id: string) => Promise<Api.StoredTable>} */
  table: (id) => request("GET", tablePath(id)),
  /** @type {(id: string) => Promise<void>} */
  discard: (id) => request("DELETE", tablePath(id)).catch(() => {}),
  /** @type {(id: string, target: string, task: string | null) => Promise<Api.Experiment>} */
  suggest: (id, target, task) =>
    request("GET", `${tablePath(id)}/experiment`, { query: { target, task } }),
};

export const modelApi = {
  /** @type {(runId: string, row: Record<string, string | null>) => Promise<Api.Predictions>} */
  predictRow: (id, row) => request("POST", `runs/${id}/predict`, { body: { rows: [row] } }),
  /** @type {(runId: string, file: File) => Promise<Blob>} */
  predictFile: (id, file) =>
    request("POST", `runs/${id}/predictions.csv`, { body: formWith(file) }),
  /** @type {(runId: string) => Promise<{times_unsealed: number}>} */
  timesUnsealed: (id) => request("GET", `runs/${id}/test`),
  /** @type {(runId: string) => Promise<Api.TestScore>} */
  unseal: (id) => request("POST", `runs/${id}/test`),
};
