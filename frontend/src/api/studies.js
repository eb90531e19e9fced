// The routes of studies, shattering and landscapes, and how to read a study's answer.

/** @import * as Api from "../../types/api" */
import { request } from "./client.js";

export const studies = {
  /** @type {(request: Api.StudyRequest) => Promise<Api.Study>} */
  start: (body) => request("POST", "studies", { body }),
  /** @type {(id: string, query?: {wait?: number, score?: string | null}, signal?: AbortSignal) => Promise<Api.Study>} */
  get: (id, query, signal) =>
    request("GET", `studies/${encodeURIComponent(id)}`, { query, signal }),
  /** @type {(limit: number) => Promise<Api.Study[]>} */
  newest: (limit) => request("GET", "studies", { query: { limit } }),
  /** @type {(id: string) => Promise<Api.Study>} */
  resume: (id) => request("POST", `studies/${id}/resume`),
  /** @type {(id: string) => Promise<Api.Study>} */
  cancel: (id) => request("POST", `studies/${id}/cancel`),
  /** Tidying up, so a failure is of no interest. @type {(id: string) => Promise<void>} */
  discard: (id) => request("DELETE", `studies/${id}`).catch(() => {}),
  /** @type {(id: string, cell: number, signal?: AbortSignal) => Promise<Api.CellDetail>} */
  cell: (id, cell, signal) => request("GET", `studies/${id}/cells/${cell}`, { signal }),
  /** @type {(id: string, signal: AbortSignal) => Promise<Api.FoldPlan>} */
  folds: (id, signal) => request("GET", `studies/${id}/folds`, { signal }),

  /** @type {(request: Api.ShatteringRequest) => Promise<Api.Shattering>} */
  shatter: (body) => request("POST", "shattering", { body }),
  /** @type {(request: Api.LandscapeRequest) => Promise<Api.Landscape>} */
  survey: (body) => request("POST", "landscapes", { body }),
};

/** @param {Api.Study} study */
export const variedFields = (study) => Object.keys(study.request.vary ?? {});

/** The scores that its cells have so far. @param {Api.Study} study */
export const scoreNames = (study) => [
  ...new Set(study.cells.flatMap((cell) => Object.keys(cell.scores))),
];

/** Models in each cell. @param {Api.Study} study */
export const repeatsOf = (study) => study.models / study.cells.length;
