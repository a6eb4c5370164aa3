// The prices that pages have shown the player, which are all that a guest will pay.

import { deployment } from "./lib/api.js";

/** @type {Map<string, string>} */
const stakes = new Map();

/**
 * An acceptance does not name its stake, so the page that shows the stake must call this.
 * @param {"accept_duel" | "accept_match"} type
 * @param {number} id
 * @param {string} stake
 */
export function noteShownStake(type, id, stake) {
  stakes.set(`${type} ${id}`, stake);
}

/**
 * The `Prices` of play/src/guest/prices.rs.
 * @param {import("./play.js").Action} action
 */
export function shownPrices(action) {
  const { costs, settings } = deployment();
  const id = "duel" in action ? action.duel : "id" in action && action.id;
  return { ...costs, bond: settings.bond, stake: stakes.get(`${action.type} ${id}`) };
}
