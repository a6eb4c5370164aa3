// Making and withdrawing offers, for one card or many.

import { formatAmount } from "#play";
import { cardName } from "../cards";
import { draft, plural } from "../lib";
import { successorNote } from "../older/notes";
import { inBatches, sendBatches } from "../outbox";
import { type Action, type Card, can, deployment } from "../server";
import { AmountInput, type Content, ask, muted, notice, parseTokens } from "../ui";

/** Asks for one price, which each card is then offered at. */
export function sell(cards: Card[], onSent?: () => void): void {
  const only = cards.length === 1 ? cards[0] : null;
  const price = () => draft(`sell.price.${only?.id ?? "each"}`, "");
  const present = only?.price ? formatAmount(only.price) : "";
  const PriceInput = (): Content => (
    <AmountInput label={only ? "Price" : "Price of each"} placeholder={present} {...price()} />
  );
  const royalty = `A sale adds the price to your credit, less a ${deployment().settings.royalty_bp / 100}% royalty.`;
  const done = () => (price().onChange(""), onSent?.());
  const batches = inBatches(cards, (batch) => offering(batch, parseTokens(price().value)), done);
  const title = `Sell ${only ? cardName(only) : plural(cards.length, "card")}`;
  ask(title, [<PriceInput />, muted(royalty), batches.notice], "Offer for sale", batches.send);
}

export function stopSelling(cards: Card[], onSent?: () => void): unknown {
  const batches = inBatches(cards, (batch) => offering(batch, null), onSent);
  return sendBatches(batches, "Stop selling", "Keep selling");
}

/** What stands in for selling, if this game lets nobody list one of these cards. */
export function listingBar(cards: Card[]): Content {
  const barred = cards.filter(({ set }) => set === "gabimon" && !can("listing_gabimon"));
  const risk = notice("An offer of a Gabimon could give its prize away. Stop selling it.", "bad");
  const isAtRisk = barred.some(({ price }) => price !== null);
  return barred.length > 0 && [isAtRisk && risk, successorNote("No Gabimon can be listed")];
}

/** An older game takes the prize that the seller saw, with each offer. */
function offering(cards: Card[], price: string | null): Action {
  return { type: "offer_many", offers: cards.map(({ id, prize }) => ({ id, price, prize })) };
}
