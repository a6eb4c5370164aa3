// What the player has sent and the index does not show yet, so that pages don't offer it again.
// Ask before reading the index: an entry that ends in between would otherwise be in neither.

import { current } from "../wallet.js";
import { entries, isOver } from "./entries.js";

/** @import { Action } from "../play.js" */

/** @param {string} [account] By default, the selected one. */
export function underWay(account = current()?.address) {
  return entries().filter((entry) => entry.account === account && !isOver(entry));
}

/**
 * @param {Partial<Action>} fields
 * @returns {boolean} Whether an action with these fields is on its way.
 */
export function isUnderWay(fields) {
  return underWay().some(({ action }) =>
    Object.entries(fields).every(([name, value]) => Reflect.get(action, name) === value),
  );
}

/** The ids of the cards that are being burned or given away. */
export function leavingCards() {
  return underWay().flatMap(({ action }) =>
    "cards" in action ? action.cards : action.type === "transfer" ? [action.id] : [],
  );
}

/**
 * The entries that came from the same button as `action`. Counts and amounts are not compared,
 * because a reload resets the fields that they were typed in.
 * @param {Action} action
 * @param {string} account
 */
export function repeatsOf(action, account) {
  /** @param {{type: string, set?: string, id?: number | null, duel?: number, cards?: number[]}} fields */
  const subject = ({ type, set, id, duel, cards }) =>
    JSON.stringify([type, set, id, duel, cards?.toSorted()]);
  return underWay(account).filter((entry) => subject(entry.action) === subject(action));
}
