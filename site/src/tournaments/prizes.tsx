// Claiming what cards have won.

import { inBatches, sendBatches } from "../outbox";
import type { Action, Card } from "../server";
import { type Content, button } from "../ui";

export function totalPrize(cards: Card[]): bigint {
  return cards.reduce((sum, { prize }) => sum + BigInt(prize), 0n);
}

export function claimButton(cards: Card[], style = "primary"): Content {
  const claiming = (batch: Card[]): Action => ({ type: "claim_many", ids: batch.map(({ id }) => id) });
  const claim = () => sendBatches(inBatches(cards, claiming), "Claim");
  return button(cards.length === 1 ? "Claim prize" : "Claim all prizes", claim, style);
}
