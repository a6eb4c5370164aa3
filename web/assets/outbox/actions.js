// Which cards an action is about. Pages no longer send `offer` or `claim`, but a stored entry may be one.

/** @import { Action } from "../play.js" */

/**
 * Those that it names, apart from a deck's.
 * @param {Action} action
 */
export function cardsIn(action) {
  if ("cards" in action) return action.cards;
  if ("ids" in action) return action.ids;
  if ("offers" in action) return action.offers.map(({ id }) => id);
  return "id" in action && typeof action.id === "number" ? [action.id] : [];
}

/**
 * @param {Action} action
 * @returns {{id: number, price?: string | null}[]} One with no price is being withdrawn.
 */
export function offersIn(action) {
  if (action.type === "offer_many") return action.offers;
  return action.type === "offer" ? [action] : [];
}
