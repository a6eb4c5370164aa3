// A deck while it is being built. It may be illegal.

import { type Draft, type Terms, readDeck, writeDeck } from "#play";
import { attempt } from "../lib";
import type { Slot, Traits } from "../server";

/** How many Elementals make a squad. */
export const SQUAD = 3;

export const isItem = (card: Traits): boolean => card.set === "natomon" && card.kind === "item";
export const cardsIn = (slots: Slot[]): Traits[] => slots.flatMap(({ card, items }) => [card, ...items]);

export function draftOf(slots: Slot[], terms: Terms): Draft {
  return { deck: deckText(slots), cards: cardsIn(slots), terms };
}

/** `numberOf` is what a card is written as. */
export function deckText(slots: Slot[], numberOf = ({ id }: Traits) => id): string {
  return writeDeck(
    slots.map((slot) => ({ ...slot, card: numberOf(slot.card), items: slot.items.map(numberOf) })),
  );
}

/** The inverse of `deckText`, less any card that is not among `owned`. */
export function slotsOf(text: string, owned: Traits[]): Slot[] {
  const find = (id: number) => owned.filter((card) => card.id === id);
  return (attempt(() => readDeck(text)).value ?? []).flatMap(({ card, items, tactic }) =>
    find(card).map((fighter) => ({ card: fighter, items: items.flatMap(find), tactic })),
  );
}

/** A monster takes its items with it. */
export function without(slots: Slot[], unwanted: Traits): Slot[] {
  const isKept = ({ id }: Traits) => id !== unwanted.id;
  return slots
    .filter(({ card }) => isKept(card))
    .map((slot) => ({ ...slot, items: slot.items.filter(isKept) }));
}

export function equipped(slots: Slot[], item: Traits, holder: number): Slot[] {
  const bare = without(slots, item);
  return bare.with(holder, { ...bare[holder], items: [...bare[holder].items, item] });
}

/**
 * An item goes to the first monster with room for it, or else to the last. An Elemental for which there
 * is no room takes the last one's place.
 */
export function including(slots: Slot[], card: Traits, { squad }: Terms): Slot[] {
  const alone: Slot = { card, items: [], tactic: "best" };
  if (card.set === "gabimon") return [alone];
  if (card.set === "elemental") return [...slots.slice(0, (squad ?? SQUAD) - 1), alone];
  if (!isItem(card)) return [...slots, alone];
  const roomy = slots.findIndex(({ card, items }) => "slots" in card && items.length < card.slots);
  return equipped(slots, card, roomy < 0 ? slots.length - 1 : roomy);
}
