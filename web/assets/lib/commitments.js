// A deck that is committed to a duel must still be legal at the reveal, or its opener forfeits.

import { secretFor } from "../secrets.js";
import { current } from "../wallet.js";
import { getAll } from "./api.js";
import { h } from "./dom.js";

/** @import { Duel, Traits } from "./types.js" */

/**
 * A warning for each of the player's unrevealed decks that holds one of these cards.
 * @param {Traits[]} cards
 * @param {string} risk What is about to happen, as in "If it is sold".
 * @param {number} [except] A duel to leave out.
 */
export async function commitmentWarnings(cards, risk, except) {
  const account = current()?.address;
  if (!account || cards.length === 0) return [];
  /** @type {Duel[][]} */
  const lists = await Promise.all(["open", "accepted"].map((status) => getAll("duels", { account, status })));
  const warnings = [];
  for (const duel of lists
    .flat()
    .filter(({ id, opener, overdue }) => opener === account && !overdue && id !== except)) {
    const ids = (await secretFor(duel))?.deck.match(/\d+/g)?.map(Number) ?? [];
    for (const card of cards.filter(({ id }) => ids.includes(id))) {
      const text = `Card #${card.id} is in your sealed deck for duel #${duel.id}. ${risk} before you reveal, you forfeit that duel's stake and bond.`;
      warnings.push(h("p", "notice bad", text));
    }
  }
  return warnings;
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
