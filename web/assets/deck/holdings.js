// The player's cards as they will be once all that the player has sent takes effect. The index is
// about half a minute behind, and a deck that was sealed on its word alone could be forfeit.

import { getAll, indexPosition } from "../lib/api.js";
import { offersIn } from "../outbox/actions.js";
import { leavingCards, underWay } from "../outbox/under-way.js";
import { readDeck } from "../wasm/play.js";

/**
 * Rarest first.
 * @param {string} owner
 * @param {import("../lib/types.js").SetName} set
 */
export async function holdings(owner, set) {
  const leaving = leavingCards();
  const actions = await unindexed(owner);
  const cards = await getAll("cards", { owner, set, sort: "-rarity" });

  const decks = actions.flatMap((action) => ("deck" in action ? readDeck(action.deck) : []));
  const worn = decks.flatMap(({ items }) => items);
  const offers = actions.flatMap(offersIn);
  return cards
    .filter(({ id }) => !leaving.includes(id))
    .map((card) => ({
      ...card,
      price: offers.findLast(({ id }) => id === card.id)?.price ?? card.price,
      fights_under_way: worn.filter((id) => id === card.id).length,
    }));
}

/**
 * Call it before reading the index. Then an action may be counted twice for a moment, but is never missed.
 * @param {string} owner
 */
async function unindexed(owner) {
  const sent = underWay(owner);
  const indexed = sent.length > 0 ? (await indexPosition()).block : 0;
  return sent.filter(({ block }) => block === null || block > indexed).map(({ action }) => action);
}
