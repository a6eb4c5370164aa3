// Starting from the terms and deck of an earlier match.

import { request } from "../play.js";
import { playersOf, sideOf } from "./sides.js";

/**
 * Null unless the URL names a match that the account played.
 * @param {URLSearchParams} query
 * @param {string} account
 */
export async function earlierMatch(query, account) {
  const id = query.get("rematch") ?? "";
  const match = /^\d+$/.test(id) ? await request(`/play/matches/${id}`).catch(() => null) : null;
  const side = match && sideOf(match, account);
  if (!match || side === null) return null;
  return { ...match, rival: playersOf(match)[1 - side], deck: match.decks[side] };
}
