// Reading the indexer's `/v1` API.

import { exchange, successOf } from "../play.js";
import { hasAbility } from "../wasm/play.js";

/**
 * @import { Answer, Item, Query, V1Path } from "../../types/routes.js"
 * @import { List, Schemas } from "./types.js"
 */

const LARGEST_PAGE = 200;

/** @type {Schemas["Deployment"] & {costs: Schemas["Costs"], settings: Schemas["Settings"], version: number}} */
let known;
let protocol = 0;

/**
 * @template {V1Path} P
 * @param {P} path Under `/v1/`.
 * @param {Query<`/v1/${P}`>} [params] Those that are null or empty are left out. A list is joined by commas.
 */
export function apiUrl(path, params) {
  const given = Object.entries(params ?? {}).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `/v1/${path}${query.size ? `?${query}` : ""}`;
}

/**
 * @template {V1Path} P
 * @param {P} path
 * @param {Query<`/v1/${P}`>} [params]
 * @returns {Promise<Answer<`/v1/${P}`>>}
 */
export function get(path, params) {
  return successOf(apiUrl(path, params));
}

/**
 * One page of a list.
 * @template {V1Path} P
 * @param {P} path
 * @param {Query<`/v1/${P}`>} params
 * @param {string | null} [cursor]
 * @returns {Promise<List<Item<`/v1/${P}`>>>}
 */
export function getPage(path, params, cursor) {
  return successOf(apiUrl(path, { ...params, cursor }));
}

/**
 * Every page of a list.
 * @template {V1Path} P
 * @param {P} path
 * @param {Query<`/v1/${P}`>} params
 */
export async function getAll(path, params) {
  const largest = { ...params, limit: LARGEST_PAGE };
  let page = await getPage(path, largest);
  const items = page.items;
  while (page.next) {
    page = await getPage(path, largest, page.next);
    items.push(...page.items);
  }
  return items;
}

export function getStats() {
  return get("stats");
}

/** @param {string} address */
export function getAccount(address) {
  return get(`accounts/${encodeURIComponent(address)}`);
}

/** Whether a tournament has been requested and not yet settled. Only the newest can be. */
export async function isDrawPending() {
  const { items } = await get("tournaments", { limit: 1 });
  return items.at(0)?.status === "pending";
}

/** @returns {Promise<Answer<"/ready">>} */
export async function indexPosition() {
  // An index that is not ready says how far it has come, with status 503.
  const { answer } = await exchange("/ready");
  if (typeof answer?.block !== "number") throw new Error("The index did not say how far it has come.");
  return answer;
}

/** Prices never change, so they are read once, before the first page. */
export async function loadDeployment() {
  const { costs, settings, version, ...rest } = await get("deployment");
  if (!costs || !settings || !version)
    throw new Error("The server has not indexed the game's first block yet.");
  known = { ...rest, costs, settings, version };
}

export function deployment() {
  return known;
}

/** @param {number} version The contract's, which is known before the index has answered. */
export function useProtocol(version) {
  protocol = version;
}

/**
 * Pages offer only what the game's contract can do.
 * @param {import("../wasm/play.js").Ability} ability
 */
export function can(ability) {
  return hasAbility(protocol, ability);
}
