// Who is who in a match, and how far it has come.

/** @import { MatchSummary } from "../lib/types.js" */

/** @param {MatchSummary} match */
export function playersOf({ opener, accepter }) {
  return [opener, accepter];
}

/**
 * A side is known by its account, since anyone can name another's key.
 * @param {MatchSummary} match
 * @param {string | undefined} account
 */
export function sideOf({ opener, accepter }, account) {
  return account === opener ? 0 : account === accepter ? 1 : null;
}

/**
 * @param {MatchSummary} match
 * @param {string | undefined} account
 */
export function keyOf(match, account) {
  const side = sideOf(match, account);
  return side === null ? null : match.keys[side];
}

/** @param {MatchSummary} match */
export function hasEnded({ status }) {
  return status === "settled" || status === "forfeited" || status === "expired";
}

/**
 * @param {MatchSummary} match
 * @param {string | undefined} account Someone who is signed out may turn out to be anyone.
 */
export function isOfferedTo({ status, opener, opponent }, account) {
  return status === "open" && account !== opener && (!account || !opponent || account === opponent);
}
