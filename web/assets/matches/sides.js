// Who is who in a match, and how far it has come.

/** @import { ContestSummary } from "../lib/types.js" */

/** @param {ContestSummary} match */
export function playersOf({ opener, accepter }) {
  return [opener, accepter];
}

/**
 * A side is known by its account, since anyone can name another's key.
 * @param {ContestSummary} match
 * @param {string | undefined} account
 */
export function sideOf({ opener, accepter }, account) {
  return account === opener ? 0 : account === accepter ? 1 : null;
}

/**
 * @param {ContestSummary} match
 * @param {string | undefined} account
 */
export function keyOf(match, account) {
  const side = sideOf(match, account);
  return side === null ? null : match.keys[side];
}

/** @param {ContestSummary} match */
export function hasEnded({ status }) {
  return status === "settled" || status === "forfeited" || status === "expired";
}

/**
 * @param {ContestSummary} match
 * @param {string | undefined} account Someone who is signed out may turn out to be anyone.
 */
export function isOfferedTo({ status, opener, opponent }, account) {
  return status === "open" && account !== opener && (!account || !opponent || account === opponent);
}
