// The server's `/play` routes, which web/README.md describes.

/**
 * @import { FullChallenge, FullDuel, Replay, SetName, Traits } from "./lib/types.js"
 * @typedef {{set?: SetName, count?: number, id?: number, duel?: number, cards?: number[], commitment?: string}} Subject
 * @typedef {{type: string} & Subject & Record<string, unknown>} Action
 * @typedef {{name: string, ss58: string, address: string}} DevAccount
 * @typedef {{contract: string, genesis_hash: string, dev_accounts: DevAccount[]}} Config
 * @typedef {{duel: number, side: number, deck: string, win_percent: number}} Rival
 * @typedef {{fights: number, wins: number, draws: number, win_percent: number, rivals: Rival[]}} Estimate
 * @typedef {{legal: boolean, problem: string | null, estimate: Estimate | null}} DeckCheck
 */

/**
 * @typedef {object} ChainStatus
 * @property {number} best
 * @property {number} finalized
 * @property {number} time
 * @property {{inclusion: number, finality: number}} pace In seconds.
 * @property {{waiting: number, stalled: "keeper" | "beacon" | null}} queue
 */

/**
 * @typedef {object} Result
 * @property {number} block
 * @property {string} seed
 * @property {(Traits & {owner: string, image: string})[]} cards
 * @property {{id: number, lineups: FullDuel["lineups"], replay: Replay} | null} duel
 * @property {Pick<FullChallenge, "lineup" | "replay"> | null} challenge
 * @property {{id: number} | null} tournament
 */

/**
 * @typedef {{kind: string | null, account: string | null, set: SetName | null, count: number | null, duel: number | null}} Work
 * @typedef {Work & {status: "pending", due: number | null, result?: undefined}} Pending
 * @typedef {Pending | {status: "settled", result: Result | null}} Queued
 */

/** A connection that has died in silence must not hold anything up for ever. */
const TIMEOUT_MS = 15_000;

/** A failure with a stable `code`, and a `message` that is fit to show. */
export class PlayError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {number} status Of the HTTP answer, or 0 if there was none.
   */
  constructor(code, message, status = 0) {
    super(message);
    this.name = "PlayError";
    this.code = code;
    this.status = status;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function hasCode(error, code) {
  return error instanceof PlayError && error.code === code;
}

/**
 * Gets `path`, or posts `body` to it. `answer` is null unless it is JSON.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<{response: Response, answer: any}>}
 */
export async function exchange(path, body, timeoutMs = TIMEOUT_MS) {
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const signal = AbortSignal.timeout(timeoutMs);
  const response = await fetch(path, { cache: "no-store", signal, ...post }).catch(() => {
    throw new PlayError("offline", "The site's server did not answer. Check your connection.");
  });
  return { response, answer: await response.json().catch(() => null) };
}

/**
 * The same, but anything other than a success is thrown.
 * @param {string} path
 * @param {object} [body]
 * @param {number} [timeoutMs]
 * @returns {Promise<any>}
 */
export async function request(path, body, timeoutMs) {
  const { response, answer } = await exchange(path, body, timeoutMs);
  if (response.ok && answer) return answer;
  throw new PlayError(
    answer?.error?.code ?? "server",
    answer?.error?.message ?? `The site's server failed with status ${response.status}. Try again.`,
    response.status,
  );
}

/** @type {Promise<Config> | undefined} */
let knownConfig;

/** @returns {Promise<Config>} */
export function config() {
  knownConfig ??= request("/play/config").catch((error) => {
    knownConfig = undefined;
    throw error;
  });
  return knownConfig;
}

/**
 * The 20-byte form of an account. This needs no node.
 * @param {string} ss58
 * @returns {Promise<string>}
 */
export async function contractAddress(ss58) {
  return (await request(`/play/addresses/${encodeURIComponent(ss58)}`)).address;
}

/**
 * Both amounts are from one block, so a withdrawal is in one of them and never in both.
 * @param {string} address
 * @returns {Promise<{balance: string, credit: string}>}
 */
export function funds(address) {
  return request(`/play/accounts/${encodeURIComponent(address)}`);
}

/**
 * @param {string} account SS58
 * @param {Action} action
 * @returns {Promise<{value: string, fee: string}>}
 */
export function quote(account, action) {
  return request("/play/quote", { account, action });
}

/** @returns {Promise<ChainStatus>} */
export function chainStatus() {
  return request("/play/status");
}

/**
 * @param {number | string} id
 * @returns {Promise<Queued>}
 */
export function queuedRequest(id) {
  return request(`/play/requests/${id}`);
}

/**
 * @param {{set: string, deck: string, owner?: string | null, tier_cap?: string | null, against?: number[]}} body
 * @returns {Promise<DeckCheck>}
 */
export function checkDeck(body) {
  return request("/play/deck", body);
}

/**
 * @param {number} height
 * @returns {Promise<{dna: string, traits: {name: string, genes: number[]}[]}>}
 */
export function genes(height) {
  return request(`/play/genes/${height}`);
}

/**
 * @param {string} set
 * @param {string | number} name a height, a Gabimon's number or an Elemental's mint seed
 * @param {"face" | "portrait"} view
 */
export function artUrl(set, name, view) {
  const file = view === "face" ? "image" : view;
  return `/v1/art/${encodeURIComponent(set)}/${encodeURIComponent(name)}/${file}.svg`;
}
