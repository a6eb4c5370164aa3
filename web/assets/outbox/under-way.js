// What the player has sent and the index does not show yet, so that pages don't offer it again.
// Ask before reading the index: an entry that ends in between would otherwise be in neither.

import { current } from "../wallet.js";
import { cardsIn, matchIn } from "./actions.js";
import { entries, isOver } from "./entries.js";

/** @import { Action } from "../play.js" */

/** @type {Partial<Record<Action["type"], Action["type"]>>} Actions that do another's work. */
const ALIKE = { offer: "offer_many", claim: "claim_many", withdraw_to: "withdraw" };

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

/**
 * The entry that moves a duel on. A cancellation is not one: the duel may be accepted in spite of it.
 * @param {number} duel
 */
export function stepUnderWay(duel, sent = underWay()) {
  return sent.find(({ action }) => "duel" in action && action.duel === duel && action.type !== "cancel_duel");
}

/** The ids of the cards that are being traded, claimed for or burned. */
export function busyCards() {
  return underWay().flatMap(({ action }) => cardsIn(action));
}

/** The ids of the cards that are being burned or given away. */
export function leavingCards() {
  return underWay().flatMap(({ action }) =>
    "cards" in action ? action.cards : action.type === "transfer" ? [action.id] : [],
  );
}

/**
 * The entries that do what `action` does, to any of its cards. Counts and amounts are not compared,
 * because a reload resets the fields that they were typed in.
 * @param {Action} action
 * @param {string} account
 */
export function repeatsOf(action, account) {
  /** @param {{type: Action["type"], set?: string, duel?: number}} fields */
  const subject = ({ type, set, duel }) => JSON.stringify([ALIKE[type] ?? type, set, duel]);
  const cards = cardsIn(action);
  return underWay(account).filter(
    ({ action: earlier }) =>
      subject(earlier) === subject(action) &&
      matchIn(earlier) === matchIn(action) &&
      (cards.length === 0 || cardsIn(earlier).some((id) => cards.includes(id))),
  );
}
