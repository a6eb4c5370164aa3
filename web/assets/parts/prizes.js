// Claiming what cards have won.

import { actionButton } from "./actions.js";
import { inBatches } from "./batches.js";
import { heed } from "./dialogs.js";

/** @import { Card } from "../lib/types.js" */

/** @param {Card[]} cards */
export function totalPrize(cards) {
  return cards.reduce((sum, { prize }) => sum + BigInt(prize), 0n);
}

/**
 * @param {Card[]} cards
 * @param {string} [style]
 */
export function claimButton(cards, style) {
  const text = cards.length === 1 ? "Claim prize" : "Claim all prizes";
  function claim() {
    const { notice, send } = inBatches(cards.map(({ id }) => id));
    return heed(notice ? [notice] : [], "Claim", (cancelled) =>
      send((ids) => ({ type: "claim_many", ids }), cancelled),
    );
  }
  return actionButton(text, claim, style);
}
