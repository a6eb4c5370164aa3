// The server's `/play` routes, which web/README.md describes.

/**
 * @import { Answer, Body, Path } from "../types/routes.js"
 * @import { Schemas, SetName } from "./lib/types.js"
 * @typedef {Schemas["Action"]} Action
 * @typedef {Schemas["ChainStatus"]} ChainStatus
 * @typedef {Schemas["QueuedRequest"]} Queued
 * @typedef {Schemas["RequestResult"]} Result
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
 * The same, but anything other than a success is thrown. The answer has no type yet: `request`
 * and lib/api.js give it that of its route.
 * @param {string} path
 * @param {object} [body]
 * @param {number} [timeoutMs]
 */
export async function successOf(path, body, timeoutMs) {
  const { response, answer } = await exchange(path, body, timeoutMs);
  if (response.ok && answer) return answer;
  throw new PlayError(
    answer?.error?.code ?? "server",
    answer?.error?.message ?? `The site's server failed with status ${response.status}. Try again.`,
    response.status,
  );
}

/**
 * @template {Path} P
 * @param {P} path
 * @param {Body<P>} [body]
 * @param {number} [timeoutMs]
 * @returns {Promise<Answer<P>>}
 */
export function request(path, body, timeoutMs) {
  return successOf(path, body ?? undefined, timeoutMs);
}

/** @type {Promise<Schemas["Config"]> | undefined} */
let knownConfig;

export function config() {
  knownConfig ??= request("/play/config").catch((error) => {
    knownConfig = undefined;
    throw error;
  });
  return knownConfig;
}

/**
 * Both amounts are from one block, so a withdrawal is in one of them and never in both.
 * @param {string} address
 */
export function funds(address) {
  return request(`/play/accounts/${encodeURIComponent(address)}`);
}

/**
 * @param {string} account SS58
 * @param {Action} action
 */
export function quote(account, action) {
  return request("/play/quote", { account, action });
}

export function chainStatus() {
  return request("/play/status");
}

/** @param {number | string} id */
export function queuedRequest(id) {
  return request(`/play/requests/${id}`);
}

/** @param {number} height */
export function genes(height) {
  return request(`/play/genes/${height}`);
}

/**
 * @param {SetName} set
 * @param {string | number} name a height, a Gabimon's number or an Elemental's mint seed
 * @param {"face" | "portrait"} view
 */
export function artUrl(set, name, view) {
  const file = view === "face" ? "image" : view;
  return `/v1/art/${encodeURIComponent(set)}/${encodeURIComponent(name)}/${file}.svg`;
}
