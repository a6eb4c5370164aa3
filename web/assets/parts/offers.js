// Making and withdrawing offers, for one card or many.

import { can, deployment } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { parseTokens, plural } from "../lib/format.js";
import { successorNote } from "../older/notes.js";
import { formatAmount } from "../wasm/play.js";
import { inBatches } from "./batches.js";
import { cardName } from "./cards.js";
import { ask, heed } from "./dialogs.js";
import { amountField } from "./forms.js";

/** @import { Card } from "../lib/types.js" */

/**
 * Asks for one price, which each card is then offered at.
 * @param {Card[]} cards
 */
export function sell(cards) {
  const only = cards.length === 1 ? cards[0] : null;
  const price = amountField(only ? "Price" : "Price of each", only?.price ? formatAmount(only.price) : "");
  const royalty = h(
    "p",
    "muted",
    `A sale adds the price to your credit, less a ${deployment().settings.royalty_bp / 100}% royalty.`,
  );
  const { notice, send } = inBatches(cards);
  const content = [price.field, royalty, notice];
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
 * What stands in for selling, if this game lets nobody list one of these cards.
 * @param {Card[]} cards
 */
export function listingBar(cards) {
  const barred = cards.filter(({ set }) => set === "gabimon" && !can("listing_gabimon"));
  if (barred.length === 0) return null;
  const risk = "An offer of a Gabimon could give its prize away. Stop selling it.";
  return [
    barred.some(({ price }) => price !== null) && h("p", "notice bad", risk),
    successorNote("No Gabimon can be listed"),
  ];
}

/**
 * An older game takes the prize that the seller saw, with each offer.
 * @param {Card[]} cards
 * @param {string | null} price
 * @returns {import("../play.js").Action}
 */
function offering(cards, price) {
  return { type: "offer_many", offers: cards.map(({ id, prize }) => ({ id, price, prize })) };
}
