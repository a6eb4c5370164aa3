// A sealed deck as its opener sees it.

import { getAll } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { caption, cardBack } from "../parts/cards.js";
import { checkDeck, readDeck } from "../wasm/play.js";
import { drawnFace } from "./faces.js";

/**
 * @import { Card } from "../lib/types.js"
 * @import { Fault, Terms } from "../wasm/play.js"
 * @typedef {{cards: Card[] | null, fault: Fault | null}} Inspection `cards` is null if they can't be read.
 */

/**
 * Never fails, as nothing here may stand in the way of a reveal.
 * @param {Terms & {opener: string}} offer
 * @param {string} deck
 * @returns {Promise<Inspection>}
 */
export async function inspect({ opener, set, tier_cap, fame_cap }, deck) {
  const ids = readDeck(deck).flatMap(({ card, items }) => [card, ...items]);
  // Asking for just the deck's cards would name them to the server.
  const owned = await getAll("cards", { owner: opener, set }).catch(() => null);
  const cards = owned && owned.filter(({ id }) => ids.includes(id));
  try {
    const fault = checkDeck({ deck, cards: cards ?? [], terms: { set, tier_cap, fame_cap } });
    // With no list, every card seems to be someone else's.
    return { cards, fault: fault && (cards || !fault.curable) ? fault : null };
  } catch {
    return { cards: null, fault: null };
  }
}

/**
 * The tiles are not links, since following one would name its card to the server.
 * @param {string} deck
 * @param {Inspection} inspection
 * @param {boolean} [isMatch] A match has no tactics.
 */
export function sealedDeck(deck, { cards, fault }, isMatch) {
  /**
   * @param {number} id
   * @param {string} role
   */
  function tile(id, role) {
    const card = cards?.find((card) => card.id === id);
    const atFault = fault?.cards.includes(id);
    return h(
      "li",
      atFault ? "tile at-fault" : "tile",
      card ? [drawnFace(card), caption(card)] : [cardBack(), h("b", "name", `Card #${id}`)],
      card?.set === "natomon" && role && h("small", "", role),
      atFault && h("small", "blame", "At fault"),
    );
  }

  const tiles = readDeck(deck).map(({ card, items, tactic }) => [
    tile(card, isMatch ? "" : `Tactic: ${tactic}`),
    items.map((item) => tile(item, `Held by #${card}`)),
  ]);
  return [
    fault && h("p", "notice bad", fault.at_reveal),
    !cards && !fault && h("p", "notice", "Your cards can't be read just now, so this deck is not checked."),
    h("ul", { class: "card-grid compact", "aria-label": "Sealed cards" }, tiles),
  ];
}
