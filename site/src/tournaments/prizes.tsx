// Claiming what cards have won.

import type { VNode } from "preact";
import { inBatches } from "../outbox";
import type { Card } from "../server";
import { ask, button } from "../ui";

export function totalPrize(cards: Card[]): bigint {
  return cards.reduce((sum, { prize }) => sum + BigInt(prize), 0n);
}

export function claimButton(cards: Card[], style = "primary"): VNode {
  function claim(): unknown {
    const { notice, send } = inBatches(cards.map(({ id }) => id));
    const sendAll = (cancelled?: AbortSignal) => send((ids) => ({ type: "claim_many", ids }), cancelled);
    return notice ? ask("Before you go on", notice, "Claim", sendAll) : sendAll();
  }
  return button(cards.length === 1 ? "Claim prize" : "Claim all prizes", claim, style);
}
