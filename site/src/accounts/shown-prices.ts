// The prices that pages have shown the player, which are all that a guest will pay.

import { type Action, knownDeployment } from "../server";

/** A reveal may be due while the index, which has the prices, is down. No page has shown one then. */
const NO_PRICES = {
  ...{ mint_base: "0", craft: "0", challenge: "0", open_duel: "0", bond: "0" },
  mint_per_card: { natomon: "0", elemental: "0", gabimon: "0" },
};

const stakes = new Map<string, string>();

/** An acceptance does not name its stake, so the page that shows the stake must call this. */
export function noteShownStake(type: "accept_duel" | "accept_match", id: number, stake: string): void {
  stakes.set(`${type} ${id}`, stake);
}

/** The `Prices` of play/src/guest/prices.rs. */
export function shownPrices(action: Action): object {
  if (!knownDeployment.value) return NO_PRICES;
  const { costs, settings } = knownDeployment.value;
  const id = "duel" in action ? action.duel : "id" in action && action.id;
  return { ...costs, bond: settings.bond, stake: stakes.get(`${action.type} ${id}`) };
}
