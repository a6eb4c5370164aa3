// Which cards or match an action is about. Pages no longer send `offer` or `claim`, but a stored entry may be one.

/** @import { Action } from "../play.js" */

/** The refusals which mean only that another transaction came first. */
const RACES = [
  "dropped",
  "wrong_status",
  "not_longer",
  "not_waiting",
  "clock_running",
  "match_overdue",
  "match_not_overdue",
  "last_call_running",
];

/**
 * Those that it names, apart from a deck's.
 * @param {Action} action
 */
export function cardsIn(action) {
  if (matchIn(action) !== null) return [];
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

/**
 * A match's actions name it in `id`, where others name a card.
 * @param {Action} action
 */
export function matchIn(action) {
  return action.type.endsWith("_match") && "id" in action ? (action.id ?? null) : null;
}

/**
 * The match that it reveals, advances, hurries or closes.
 * @param {Action} action
 */
export function matchStepIn(action) {
  return ["reveal_match", "advance_match", "hurry_match", "close_match"].includes(action.type)
    ? matchIn(action)
    : null;
}

/**
 * Whether a match's step failed only because the match had moved on, which its page shows.
 * @param {Action} action
 * @param {{code: string} | null} error
 */
export function isLostRace(action, error) {
  return matchStepIn(action) !== null && RACES.includes(error?.code ?? "");
}
