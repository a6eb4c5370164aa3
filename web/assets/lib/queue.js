// Requests as the best block has them. The index shows a result only once its block is final.

import { queuedRequest } from "../play.js";
import { outageAmong } from "./health.js";

/**
 * @typedef {object} Outlook What a wait for a result comes down to.
 * @property {number | null} due When the request's beacon round is published.
 * @property {boolean} settled
 * @property {import("./health.js").Outage | null} hindrance
 */

export const REFUNDED =
  "Its dice never came, so it was refunded: payments are back in credit, and burned cards are restored.";

/**
 * Null if the node can't say, which leaves the index to answer.
 * @param {number | string} id
 */
export async function lookAhead(id) {
  return outageAmong("node") ? null : queuedRequest(id).catch(() => null);
}

/**
 * @param {import("../play.js").Queued | null} ahead
 * @returns {Outlook}
 */
export function outlook(ahead) {
  return ahead?.status === "settled"
    ? { due: null, settled: true, hindrance: outageAmong("server", "node", "halted", "indexer") }
    : { due: ahead?.status === "pending" ? ahead.due : null, settled: false, hindrance: queueHindrance() };
}

/** What keeps pending requests from being settled, or from being seen to be. */
export function queueHindrance() {
  return outageAmong("server", "node", "halted", "keeper", "beacon");
}
