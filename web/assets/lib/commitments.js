// A deck that is committed to a duel must still be legal at the reveal, or its opener forfeits.

import { deckIds } from "../deck/draft.js";
import { underWay } from "../outbox/under-way.js";
import { sealedDeck } from "../secrets.js";
import { current } from "../wallet.js";
import { getAll } from "./api.js";
import { h } from "./dom.js";

/** @import { Duel, Traits } from "./types.js" */

/**
 * Those of `cards` that are in the player's unrevealed decks, each with the name of its duel.
 * @param {Traits[]} cards
 * @param {number} [except] A duel to leave out.
 */
export async function sealedAmong(cards, except) {
  const account = current()?.address;
  if (!account || cards.length === 0) return [];
  const opening = underWay().flatMap(({ action }) => action.commitment ?? []);
  /** @type {Duel[][]} */
  const lists = await Promise.all(["open", "accepted"].map((status) => getAll("duels", { account, status })));
  const names = new Map(opening.map((commitment) => [commitment, "the duel that you are opening"]));
  for (const { id, opener, overdue, commitment } of lists.flat()) {
    if (opener === account && !overdue && id !== except) names.set(commitment, `duel #${id}`);
    else names.delete(commitment);
  }
  return [...names].flatMap(([commitment, duel]) => {
    const ids = deckIds(sealedDeck(commitment) ?? "");
    return cards.filter(({ id }) => ids.includes(id)).map(({ id }) => ({ id, duel }));
  });
}

/**
 * A warning for each of the player's unrevealed decks that holds one of these cards.
 * @param {Traits[]} cards
 * @param {string} risk What is about to happen, as in "If it is sold".
 * @param {number} [except] A duel to leave out.
 */
export async function commitmentWarnings(cards, risk, except) {
  return (await sealedAmong(cards, except)).map(({ id, duel }) => {
    const text = `Card #${id} is in your sealed deck for ${duel}. ${risk} before you reveal, you forfeit that duel's stake and bond.`;
    return h("p", "notice bad", text);
  });
}

/**
 * The same, for the items that one more fight would wear out.
 * @param {Traits[]} cards
 * @param {number} [duel] The duel that the fight is, if the player opened it.
 */
export function wearWarnings(cards, duel) {
  return commitmentWarnings(
    cards.filter((card) => card.durability_left === 1),
    "If this fight wears it out",
    duel,
  );
}
