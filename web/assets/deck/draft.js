// A deck while it is being built. It may be illegal.

import { readDeck, writeDeck } from "../wasm/play.js";

/** @import { Slot, Traits } from "../lib/types.js" */

/** How many Elementals make a squad. */
export const SQUAD = 3;

/** @param {Traits} card */
export function isItem(card) {
  return card.set === "natomon" && card.kind === "item";
}

/** @param {Slot[]} slots */
export function deckCards(slots) {
  return slots.flatMap(({ card, items }) => [card, ...items]);
}

/**
 * @param {Slot[]} slots
 * @param {(card: Traits) => number} numberOf What a card is written as.
 */
export function deckText(slots, numberOf = ({ id }) => id) {
  return writeDeck(
    slots.map(({ card, items, tactic }) => ({ card: numberOf(card), items: items.map(numberOf), tactic })),
  );
}

/**
 * The inverse of `deckText`, less any card that is not among `owned`.
 * @param {string} text
 * @param {Traits[]} owned
 * @returns {Slot[]}
 */
export function slotsOf(text, owned) {
  const find = (/** @type {number} */ id) => owned.filter((card) => card.id === id);
  return (text ? readDeck(text) : []).flatMap(({ card, items, tactic }) =>
    find(card).map((fighter) => ({ card: fighter, items: items.flatMap(find), tactic })),
  );
}

/**
 * @param {Slot[]} slots
 * @param {Traits} unwanted A monster takes its items with it.
 */
export function without(slots, unwanted) {
  return slots
    .filter(({ card }) => card !== unwanted)
    .map((slot) => ({ ...slot, items: slot.items.filter((item) => item !== unwanted) }));
}

/**
 * @param {Slot[]} slots
 * @param {Traits} item
 * @param {Traits} holder
 */
export function equipped(slots, item, holder) {
  return without(slots, item).map((slot) =>
    slot.card === holder ? { ...slot, items: [...slot.items, item] } : slot,
  );
}

/**
 * Adds a card. An item goes to the first monster with room for it, or else to the last. An Elemental
 * for which there is no room takes the last one's place.
 * @param {Slot[]} slots
 * @param {Traits} card
 * @param {number | null} squad How many Elementals the rival has brought, if that is known.
 * @returns {Slot[]}
 */
export function including(slots, card, squad) {
  /** @type {Slot} */
  const alone = { card, items: [], tactic: "best" };
  if (card.set === "gabimon") return [alone];
  if (card.set === "elemental") return [...slots.slice(0, (squad ?? SQUAD) - 1), alone];
  if (card.kind !== "item") return [...slots, alone];
  const holder =
    slots.find(({ card, items }) => !("slots" in card) || items.length < card.slots) ?? slots.at(-1);
  return holder ? equipped(slots, card, holder.card) : slots;
}
