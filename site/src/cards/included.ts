// What has happened to a card that the index doesn't show yet.

import { type Card, unindexedEvents } from "../server";

/** The card with the owner and the price that it has in the best block. */
export function asIncluded(card: Card): Card {
  let { owner, price } = card;
  for (const event of unindexedEvents.value) {
    if (!("card" in event) || event.card !== card.id) continue;
    if (event.type === "offered") price = event.price;
    if (event.type === "transfer") [owner, price] = [event.to, null];
  }
  return { ...card, owner, price };
}
