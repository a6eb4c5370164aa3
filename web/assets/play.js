// The server's `/play` routes, which web/README.md describes.

/**
 * @typedef {{type: string} & Record<string, unknown>} Action
 * @typedef {{value: string, fee: string}} Quote
 * @typedef {{block: number, transaction: string, request: number | null, duel: number | null}} Receipt
 * @typedef {{name: string, ss58: string, address: string}} DevAccount
 * @typedef {{contract: string, genesis_hash: string, dev_accounts: DevAccount[]}} Config
 * @typedef {{duel: number, side: number, deck: string, win_percent: number}} Rival
 * @typedef {{fights: number, wins: number, draws: number, win_percent: number, rivals: Rival[]}} Estimate
 * @typedef {{legal: boolean, problem: string | null, estimate: Estimate | null}} DeckCheck
 */

/** A failure with a stable `code`, and a `message` that is fit to show. */
export class PlayError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "PlayError";
    this.code = code;
  }
}

/**
 * Gets `path`, or posts `body` to it.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(path, body) {
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, { cache: "no-store", ...post }).catch(() => {
    throw new PlayError("offline", "The site's server did not answer. Check your connection.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new PlayError(
    answer?.error?.code ?? "server",
    answer?.error?.message ?? `The site's server failed with status ${response.status}. Try again.`,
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
 * @param {string} address in either form
 * @returns {Promise<{address: string, balance: string}>}
 */
export function account(address) {
  return request(`/play/accounts/${encodeURIComponent(address.trim())}`);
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
