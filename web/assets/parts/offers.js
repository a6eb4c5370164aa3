// Making and withdrawing offers, for one card or many.

import { deployment, protocol } from "../lib/api.js";
import { sealedWarnings } from "../lib/commitments.js";
import { h } from "../lib/dom.js";
import { parseTokens, plural } from "../lib/format.js";
import { formatAmount, listingWarning } from "../wasm/play.js";
import { inBatches } from "./batches.js";
import { cardName } from "./cards.js";
import { ask, heed } from "./dialogs.js";
import { amountField } from "./forms.js";
import { totalPrize } from "./prizes.js";
import { exactMoney } from "./widgets.js";

/** @import { Card } from "../lib/types.js" */

/**
 * Asks for one price, which each card is then offered at.
 * @param {Card[]} cards
 */
export async function sell(cards) {
  const only = cards.length === 1 ? cards[0] : null;
  const price = amountField(only ? "Price" : "Price of each", only?.price ? formatAmount(only.price) : "");
  const royalty = h(
    "p",
    "muted",
    `A sale adds the price to your credit, less a ${deployment().settings.royalty_bp / 100}% royalty.`,
  );
  const { notice, send } = inBatches(cards);
  const content = [price.field, royalty, offerTerms(cards), await partingWarnings(cards), notice];
  ask(
    `Sell ${only ? cardName(only) : plural(cards.length, "card")}`,
    content,
    "Offer for sale",
    (cancelled) => {
      const amount = parseTokens(price.input.value);
      return send((batch) => offering(batch, amount), cancelled);
    },
  );
}

/** @param {Card[]} cards */
export function stopSelling(cards) {
  const { notice, send } = inBatches(cards);
  return heed(notice ? [notice] : [], "Stop selling", (cancelled) =>
    send((batch) => offering(batch, null), cancelled),
  );
}

/**
 * What a prize does to an offer of any of these cards.
 * @param {Card[]} cards
 */
export function offerTerms(cards) {
  const risk = cards.map(({ set }) => listingWarning(protocol(), set)).find(Boolean);
  if (risk) return h("p", "notice bad", risk);
  const mayWin = cards.some(({ set }) => set === "gabimon");
  return mayWin && h("p", "muted", "The offer of a Gabimon ends if it wins a prize.");
}

/**
 * What the player loses with these cards, whether they are sold or given away.
 * @param {Card[]} cards
 */
export async function partingWarnings(cards) {
  const prizes = totalPrize(cards);
  const loss =
    cards.length === 1
      ? `Its unclaimed prize of ${exactMoney(prizes)} goes with it. Claim that first to keep it.`
      : `Unclaimed prizes of ${exactMoney(prizes)} in all go with these cards. Claim those first to keep them.`;
  const part = cards.map(({ id }) => id);
  return [prizes > 0n && h("p", "notice", loss), await sealedWarnings({ part }, cards)];
}

/**
 * Each offer names the prize that the seller was warned of, so that it can't give away a greater one.
 * @param {Card[]} cards
 * @param {string | null} price
 * @returns {import("../play.js").Action}
 */
function offering(cards, price) {
  return { type: "offer_many", offers: cards.map(({ id, prize }) => ({ id, price, prize })) };
}
