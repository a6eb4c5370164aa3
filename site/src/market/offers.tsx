// Making and withdrawing offers, for one card or many.

import { formatAmount } from "#play";
import type { VNode } from "preact";
import { cardName } from "../cards/faces";
import { draft, plural } from "../lib";
import { successorNote } from "../older/notes";
import { inBatches } from "../outbox";
import { type Action, type Card, can, deployment } from "../server";
import { AmountInput, type Content, ask, muted, notice, parseTokens } from "../ui";

/** Asks for one price, which each card is then offered at. */
export function sell(cards: Card[], onSent?: () => void): void {
  const only = cards.length === 1 ? cards[0] : null;
  const price = () => draft(`sell.price.${only?.id ?? "each"}`, "");
  const present = only?.price ? formatAmount(only.price) : "";
  const PriceInput = (): VNode => (
    <AmountInput label={only ? "Price" : "Price of each"} placeholder={present} {...price()} />
  );
  const royalty = `A sale adds the price to your credit, less a ${deployment().settings.royalty_bp / 100}% royalty.`;
  const batches = inBatches(cards);
  async function send(cancelled: AbortSignal): Promise<void> {
    const amount = parseTokens(price().value);
    await batches.send((batch) => offering(batch, amount), cancelled);
    price().onChange("");
    onSent?.();
  }
  const title = `Sell ${only ? cardName(only) : plural(cards.length, "card")}`;
  ask(title, [<PriceInput />, muted(royalty), batches.notice], "Offer for sale", send);
}

export async function stopSelling(cards: Card[], onSent?: () => void): Promise<void> {
  const batches = inBatches(cards);
  const send = (cancelled?: AbortSignal) =>
    batches.send((batch) => offering(batch, null), cancelled).then(onSent);
  if (batches.notice) ask("Before you go on", batches.notice, "Stop selling", send, "Keep selling");
  else await send();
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
