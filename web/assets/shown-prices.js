// The prices that pages have shown the player, which are all that a guest will pay.

import { deployment } from "./lib/api.js";

/** A reveal may be due while the index, which has the prices, is down. No page has shown one then. */
const NO_PRICES = {
  ...{ mint_base: "0", craft: "0", challenge: "0", open_duel: "0", bond: "0" },
  mint_per_card: { natomon: "0", elemental: "0", gabimon: "0" },
};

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
  if (!deployment()) return NO_PRICES;
  const { costs, settings } = deployment();
  const id = "duel" in action ? action.duel : "id" in action && action.id;
  return { ...costs, bond: settings.bond, stake: stakes.get(`${action.type} ${id}`) };
}
