// Reading the indexer's `/v1` API.

import { exchange, request } from "../play.js";

/** @import * as Api from "./types.js" */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Params */

const LARGEST_PAGE = 200;

/** @type {Api.Deployment} */
let known;

/**
 * @param {string} path Under `/v1/`.
 * @param {Params} params Those that are null or empty are left out.
 */
export function apiUrl(path, params = {}) {
  const given = Object.entries(params).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `/v1/${path}${query.size ? `?${query}` : ""}`;
}

/**
 * @param {string} path
 * @param {Params} [params]
 */
export function get(path, params) {
  return request(apiUrl(path, params));
}

/**
 * Every page of a list.
 * @param {string} path
 * @param {Params} params
 * @returns {Promise<any[]>}
 */
export async function getAll(path, params) {
  const items = [];
  let cursor = null;
  do {
    /** @type {Api.List<unknown>} */
    const page = await get(path, { ...params, limit: LARGEST_PAGE, cursor });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/** @returns {Promise<Api.Stats>} */
export function getStats() {
  return get("stats");
}

/**
 * @param {string} address
 * @returns {Promise<Api.Account>}
 */
export function getAccount(address) {
  return get(`accounts/${encodeURIComponent(address)}`);
}

/** @returns {Promise<{ready: boolean, block: number}>} */
export async function indexPosition() {
  // An index that is not ready says how far it has come, with status 503.
  const { answer } = await exchange("/ready");
  if (typeof answer?.block !== "number") throw new Error("The index did not say how far it has come.");
  return answer;
}

/** Prices never change, so they are read once, before the first page. */
export async function loadDeployment() {
  known = await get("deployment");
  if (!known.costs) throw new Error("The server has not indexed the game's first block yet.");
}

export function deployment() {
  return known;
}
