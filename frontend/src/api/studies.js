// The routes of studies, shattering and landscapes.

/** @import * as Api from "../../types/api" */
import { request } from "./client.js";

export const studies = {
  /** @type {(request: Api.StudyRequest) => Promise<Api.Study>} */
  start: (body) => request("POST", "studies", { body }),
  /** @type {(id: string, wait: number) => Promise<Api.Study>} */
  get: (id, wait) => request("GET", `studies/${encodeURIComponent(id)}`, { query: { wait } }),
  /** @type {(id: string) => Promise<Api.Study>} */
  cancel: (id) => request("POST", `studies/${id}/cancel`),
  /** Tidying up, so a failure is of no interest. @type {(id: string) => Promise<void>} */
  discard: (id) => request("DELETE", `studies/${id}`).catch(() => {}),
  /** @type {(id: string, cell: number) => Promise<Api.CellDetail>} */
  cell: (id, cell) => request("GET", `studies/${id}/cells/${cell}`),
  /** @type {(id: string) => Promise<Api.FoldPlan>} */
  folds: (id) => request("GET", `studies/${id}/folds`),

  /** @type {(request: Api.ShatteringRequest) => Promise<Api.Shattering>} */
  shatter: (body) => request("POST", "shattering", { body }),
  /** @type {(request: Api.LandscapeRequest) => Promise<Api.Landscape>} */
  survey: (body) => request("POST", "landscapes", { body }),
};
